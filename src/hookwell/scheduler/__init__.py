"""Decides which deliveries a worker sends, and when.

The scheduler does no I/O and reads no clock. The dispatcher (`worker/dispatch/`) tells it what has
happened and what time it is, and then carries out its decisions. This lets `tests/simulation` run
the real scheduler on a virtual clock.

A delivery passes through the scheduler in five steps:

1. The worker *acquires* the delivery's lane. Each webhook has one lane, and at most one worker owns
   a lane at a time.
2. A *dispatch cycle*, which is one database transaction, *polls* the lane and claims its due
   deliveries. Each becomes a `Claim` in memory. If the worker already owns the lane, the publish
   can claim its new deliveries itself, which is called a *handoff*.
3. The lane waits until the webhook's concurrency and rate limit allow another attempt.
4. The lane waits for a *slot*, which is the right to have one request open. Accounts share the
   worker's slots fairly.
5. The attempt starts. When it ends, its outcome frees the slot and adjusts the lane's limits, and a
   later cycle stores the result.

Start reading at `core.py`. Its `Scheduler` is the entry point, and no code outside this package
sees a `Lane`. The other modules are its parts:

| Module        | Question that it answers                                              |
|---------------|-----------------------------------------------------------------------|
| `ownership`   | Which lanes should this worker acquire, and which should it give up?  |
| `owned_lanes` | Which lanes are waiting for a slot, a poll or a timer?                |
| `lane`        | What is one lane waiting for, and how many claims does it need?       |
| `lane_limits` | How many attempts may a lane have open, and how fast may they start?  |
| `slots`       | Which account gets the next free slot?                                |
| `in_flight`   | What changes when an attempt starts or ends?                          |
| `permit`      | How long may the worker send before it must check for changes again?  |
| `own_outage`  | Is a failure caused by the endpoint, or by Hookwell's own network?    |

The messages between the scheduler and the database are in `domain/delivery/cycles.py`, and
`store/dispatch/cycles.py` runs the transactions.
"""
