"""Stores the rows that `formats/` has read, with one module for each kind of item.

Each importer is a generator that yields after each item, so `report.run` can show progress.
"""
