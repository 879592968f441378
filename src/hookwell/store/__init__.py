"""All SQL. Functions here are synchronous, and take a connection inside a transaction."""

from sqlalchemy import Connection

__all__ = ["Connection"]
