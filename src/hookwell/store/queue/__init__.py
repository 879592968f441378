"""The tables of pending work: which deliveries are due, and which worker sends them.

`lanes.py` wakes, acquires and releases rows of the `lanes` table. `pending.py` adds, claims and
removes rows of the `queue` table. Each other module implements one feature of the queue, such as
holds or chains. The worker's transactions, which use all of them, are in `store/dispatch/`.

Two rules apply to all code that uses the queue:

- Locks are taken on accounts first, then webhooks, then lanes, each in order of primary key. No
  transaction stays open during an attempt.
- A statement reaches the `queue` table only by key or through a correlated subquery, and never
  through a join. PostgreSQL's statistics usually describe the queue as empty, so with a join it
  would scan the whole of a sudden backlog. `tests/store/test_query_plans.py` counts the rows that
  are read under wrong statistics.
"""
