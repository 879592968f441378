"""`hookwell demo`: a real server, sample receivers, and a report of what happens."""
