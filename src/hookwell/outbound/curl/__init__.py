"""Makes HTTP requests with libcurl.

libcurl uses little CPU time per request, and can read the status of malformed responses that
stricter clients reject. But its defaults suit a download tool, so this package guards against them:

- libcurl never resolves a host name, and connects only to addresses that Hookwell has checked
  (`routes.py`, `Transfer.open_socket`).
- libcurl never repeats a request on its own, or writes one after its deadline or without passing
  the gate (`Transfer.begin_request`).
- Hookwell enforces deadlines with its own timer, and cuts off a response body that is long or slow
  (`deadlines.py`, `Transfer.receive`).
- A handle is reused only after a transfer without an error, because it remembers its last transfer
  (`client.py`).
- A webhook's client certificate and CA are never used for another webhook (`webhook_tls.py`).

In libcurl's terms, a *transfer* is one request and its response, an *easy handle* runs one transfer
at a time, and the *multi handle* runs many easy handles and owns the connections.
"""
