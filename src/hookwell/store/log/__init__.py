"""The log of deliveries and attempts, each webhook's history, and the counts for charts.

A pending delivery has a row in the log and a small row in `queue`. Workers read only the queue to
find work, so they do not slow down as the log grows.
"""
