"""Everything that dials out: name lookups, webhook requests and email."""
