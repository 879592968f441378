"""Customers' filters and templates. Only the evaluator's processes may parse or run one."""
