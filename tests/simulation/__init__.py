"""The real scheduler, completer and store on a virtual clock, with simulated nodes and endpoints.

All chance comes from one seed, so a seed replays a run exactly.
"""
