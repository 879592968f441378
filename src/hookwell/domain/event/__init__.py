"""Events: parsing and checking them, subscriptions, the catalogue and feed cursors."""
