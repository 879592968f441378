"""Alembic migrations. They run inside the transaction that `store.migrate` opens."""
