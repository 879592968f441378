"""Resolves host names with c-ares, and removes the addresses that webhooks must not reach.

Hookwell resolves names itself, and not through libcurl, so that the address it has checked is the
address it connects to. `resolver.py` is the entry point.
"""
