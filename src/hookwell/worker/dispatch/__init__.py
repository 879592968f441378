"""The delivery loop, which connects the scheduler to the database, the executor and the clocks.

- `dispatcher` runs the loop and does its I/O.
- `cycle_steps` has the steps before and after each transaction, which need no I/O.
- `completer` keeps results until they are stored.
- `preparer` turns the scheduler's starts into send requests for the executor.
- `attempt_log`, `tracing` and `attempt_spans` log and trace attempts.
"""
