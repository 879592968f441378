"""The HTTP API. Each route reads a request, calls an action in `actions/` and returns JSON."""
