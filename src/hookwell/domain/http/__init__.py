"""The request that an endpoint gets, where it may go, and how its answer is read."""
