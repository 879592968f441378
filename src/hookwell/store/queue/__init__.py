"""The SQL for pending deliveries: which are due, which worker sends them, and their results.

Start at `cycles.py`, which runs the worker's transactions. It uses these modules:

| Module     | Job                                                          |
|------------|--------------------------------------------------------------|
| `lanes`    | Wakes, acquires and releases rows of the `lanes` table       |
| `pending`  | Adds, claims and removes rows of the `queue` table           |
| `claiming` | Divides a cycle's budget between accounts, lanes and tiers   |
| `results`  | Stores attempts, and applies the retry and pause rules       |

Each other module implements one feature of the queue, such as holds, chains or takeovers. Two rules
apply throughout:

- Locks are taken on accounts first, then webhooks, then lanes, each in order of primary key. No
  transaction stays open during an attempt.
- A statement reaches the `queue` table only by key or through a correlated subquery, and never
  through a join. PostgreSQL's statistics usually describe the queue as empty, so with a join it
  would scan the whole of a sudden backlog. `tests/store/test_query_plans.py` counts the rows that
  are read under wrong statistics.
"""
