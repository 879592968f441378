"""The Python client. It does not import any server code.

`clients.py` defines `Client` and `AsyncClient`, whose methods are in `operations/`. Each method
describes a request with the types in `calls.py`, and `exchange.py` decides how to retry it.
`connections.py` and `batching.py` make concurrent calls of `AsyncClient` cheap.
`verification.py` is for receivers, and needs no client.
"""
