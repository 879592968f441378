"""The transactions of a worker: claiming deliveries, and storing their results.

Start at `cycles.py`, which runs a dispatch cycle. `claiming.py` divides the cycle's budget between
accounts, lanes and tiers. `results.py` stores attempts, and applies the retry and pause rules.
The rules in `store/queue/__init__.py` apply here too.
"""
