"""The executor: a child process that turns orders into outcomes. It has no database."""
