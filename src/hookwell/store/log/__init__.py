"""Reading what happened: events, deliveries, attempts and counts."""
