"""The evaluator: the child processes that run filters and templates, and render chat formats.

Customers write filters and templates, so these are parsed and run only here, never in the node.
Limits on CPU time and memory stop a runaway source (`__main__.py`), and an account with expensive
sources is moved to a separate process (`client.py`). The language itself is in `domain/jinja`.

`client.py`, `task_queue.py` and `costs.py` run in the node. `__main__.py` and `tasks.py` run in the
children.
"""
