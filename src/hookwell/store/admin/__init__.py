"""Queries for what people set up and remove: accounts, webhooks, event types and credentials.

It also has the records about those: the audit log, notices, lag and `_system` events.
"""
