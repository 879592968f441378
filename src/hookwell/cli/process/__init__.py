"""The server as a process: its start, its signals and its children."""
