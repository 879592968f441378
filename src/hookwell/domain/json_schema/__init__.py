"""Validates events' data against the JSON Schemas of their types. Start at `schema.py`."""
