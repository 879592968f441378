"""The evaluator: child processes that run filters and templates, and make ready-made bodies."""
