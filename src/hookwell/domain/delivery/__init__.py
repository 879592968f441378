"""The rules of a delivery: its retries, its pace, and how attempts are counted."""
