"""Pending deliveries: who may send them, in which order, and what came of it."""
