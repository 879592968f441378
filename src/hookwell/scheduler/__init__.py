"""Decides what a worker claims, takes, starts and releases. It has no I/O, and no clock.

`core.Scheduler` is the only way in. The other modules are its parts.
"""
