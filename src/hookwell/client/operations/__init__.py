"""The methods of both clients, grouped by subject."""
