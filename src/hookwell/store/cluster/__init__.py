"""What nodes tell each other through the database."""
