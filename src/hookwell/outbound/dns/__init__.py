"""Resolves host names."""
