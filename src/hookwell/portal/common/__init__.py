"""Features that have pages in both the portal and the console."""
