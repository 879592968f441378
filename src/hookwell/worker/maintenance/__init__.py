"""Loops that keep the database tidy."""
