"""Stores published events and creates their deliveries.

`events.publish` is the transaction behind every publish. It uses the other modules in this order:

- `audiences.py` finds the webhooks that get each event.
- `tags_and_skips.py` stores the events' tags, and records the paused webhooks that missed them.
- `fan_outs.py` defers rows that would make the transaction too long.
- `new_deliveries.py` creates and queues the deliveries.
- `handoffs.py` claims some of them for this node's worker.

`kept_filters.py` remembers the filters that are applied after publishing, and `filtered.py` handles
the events that a filter left out.
"""
