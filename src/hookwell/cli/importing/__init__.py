"""What the import commands share: each kind of thing is imported in one place."""
