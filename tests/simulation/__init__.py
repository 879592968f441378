"""Runs the real scheduler, completer and store on a virtual clock, with simulated I/O.

`episode` generates load and injects `faults` into a `world`, and `checks` then tests the
guarantees. All randomness comes from one seed, so the same seed replays a run exactly.
"""
