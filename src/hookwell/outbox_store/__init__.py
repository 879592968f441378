"""Reads and changes the outbox table, which is in the application's database.

`worker/outbox_relay.py` publishes its rows. The relay keeps no lock and no cursor: it reads from
the front of the table, publishes, and removes what it published. Each row's id makes a repeat
harmless.
"""
