"""The outbox table, which is in the application's database and not in Hookwell's."""
