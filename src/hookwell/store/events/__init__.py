"""Reads, searches and erases the events that are already stored."""
