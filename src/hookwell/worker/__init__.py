"""The background services of a node. `services.py` starts them, and `loops.py` runs each one."""
