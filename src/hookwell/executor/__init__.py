"""The executor: the child process that makes a node's HTTP requests.

Sending has its own process so that it gets its own CPU core, and so that a busy API cannot delay a
deadline. The executor has no database, admin key, encryption key or settings.

The node gives the executor *send requests*, and gets exactly one result for each: an `Outcome`, or
`NotSent`, which does not count as an attempt. Pings are send requests too, so a node with
`--role api` starts an executor for its first ping.

The executor never outlives its node, because it could then send the same deliveries as the node's
successor (see `children/lifetime.py`).

`executors.py`, `client.py` and `supervisor.py` run in the node. `__main__.py` and `service.py` run
in the child, which makes the requests with the `outbound` package.
"""
