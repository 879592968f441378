"""Removes old and erased data in the background, in short transactions."""
