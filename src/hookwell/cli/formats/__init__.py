"""Reads and writes the file formats of the publish, import and export commands."""
