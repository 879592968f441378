"""The state that nodes share through the database, such as leases and wake-ups."""
