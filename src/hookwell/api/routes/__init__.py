"""The API's routes, with one module for each group.

The docstrings of routes and models are published in /docs and in the TypeScript types.

To add a route:
- Write an action that checks the caller, and that calls `audit.add` in the transaction that makes a
  change.
- Add a row to `tests/actions/access/test_scopes.py`. Unless the route is a GET, also add one to
  `test_audit_entries.py`. Add any new body or kind of id to `tests/support/examples.py`.
- Add a method to the Python and TypeScript clients.
- Run `python -m tests.languages.generate`.
"""
