"""Background jobs: recoveries, bulk recoveries and cancellations.

A job can cover millions of deliveries, so no request does the work itself. The request stores a
row with a selection and a cursor (`job_table.py`), and `worker/job_runner.py` then takes one step
after another. Each step is one short transaction that changes the next few rows and moves the
cursor. A job therefore survives a restart, and any node can take its next step.
Recoveries of many webhooks share a step, and so share its transaction and its statements.

Every step takes the `Exclusive.SWEEP` lock, so that neither retention nor another job works on
the same deliveries at the same time.
"""
