"""The loops that let several nodes share one PostgreSQL database.

`heartbeat` renews this node's lease and takes over from dead nodes. `notify_bridge` wakes other
nodes when there is new work. `scheduler/ownership.py` spreads the lanes over the workers.
"""
