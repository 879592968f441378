"""What nodes share through the database: leases, wake-ups and a few named numbers."""
