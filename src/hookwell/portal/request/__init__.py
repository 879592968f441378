"""Reads a page request: its cookies, query, form fields and typed times."""
