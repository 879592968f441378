"""The HTTP server, which stands between clients' sockets and the routes.

It passes a request to its route only after all of it has arrived, so no route or page can act on
part of a request. It also enforces timeouts and limits on connections and memory.

`server.py` accepts connections, and `connection.py` reads requests from each, with `parsing.py`. A
request and its response are an `Exchange`. `handlers.py` gives that to a direct handler if it is a
publish, and otherwise to the ASGI application, through `asgi.py`.
"""
