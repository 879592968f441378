"""What can be done, and by whom: once, for every way in."""
