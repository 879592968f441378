"""Clean-up that runs in the background, in short transactions."""
