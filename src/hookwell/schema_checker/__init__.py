"""The schema checkers: child processes that validate large event data against JSON Schemas.

The validator keeps Python's global interpreter lock (GIL) until it is done. On a thread of the
node, validating large data would therefore block the whole server.
"""
