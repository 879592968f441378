"""The HTTP server, which stands between clients' sockets and uvicorn.

It passes a request to the application only after all of it has arrived, so no route or page can act
on part of a request. It also enforces timeouts and limits on connections and memory.

`connection.py` extends uvicorn's protocol class and uses its internals, which is why uvicorn's
version has an upper bound.
"""
