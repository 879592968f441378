"""The log of deliveries and attempts, the history of webhooks, and the counts for charts."""
