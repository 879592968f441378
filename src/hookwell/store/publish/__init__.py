"""Storing events, and making their deliveries."""
