"""The operations that the API and the portal offer. Each checks the caller's permissions.

An action takes a `Context` and a `Caller`, and raises a `RequestError` if it rejects the request.
It never does work in proportion to a backlog: that is left to background jobs and loops.
"""
