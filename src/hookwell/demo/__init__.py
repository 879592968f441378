"""`hookwell demo`: a real server, sample receivers, and a running account of what happens."""
