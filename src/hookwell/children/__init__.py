"""Starts, talks to, watches and replaces a node's child processes.

The executor, the evaluator and the schema checkers all run in child processes, and all use this
package. Each kind has its own processes, so that one kind of work cannot delay another.

A child's standard input is a socket to its node, which carries frames of MessagePack in both
directions (`frames.py`). A child has no access to the database, the node's keys or its settings,
and never outlives its node (`lifetime.py`). `child.py` is the node's side.
"""
