"""Turns data into HTML: the Jinja environment, its filters, and the operator's branding."""
