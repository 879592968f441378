"""The pages under /console, where the operator's staff manage the whole installation."""
