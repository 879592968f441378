"""The language of customers' filters and templates, which is a subset of Jinja.

Only the evaluator's processes may parse or run a filter or template (a *source*). `engine.py` is
the entry point. Jinja2's parser builds the tree (`lexer.py`, `syntax.py`), and `interpreter.py`
runs it on plain JSON values. No code is generated and no Python attribute is read, so a source can
reach nothing except its event.

Hookwell runs the tree itself because no Jinja engine lets it replace comparisons, and one rule
(`comparison.py`) must apply to operators, tests and sorting.
"""
