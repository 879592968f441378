"""Makes the HTTP requests to customers' endpoints. This code runs in the executor process.

A send request passes through these steps:

- `sender.py` queues send requests, and starts the most urgent ones first.
- `attempt.py` takes one send request from its DNS lookup (`dns/`) and its OAuth2 token
  (`oauth2_tokens.py`) to its outcome.
- `exchange.py` makes each POST of the attempt, to the endpoint or to a token endpoint, using
  libcurl (`curl/`).
- `gate.py` checks that each request is still wanted, just before its first byte is written.
- `failures.py` decides whose fault a failure is, and words the error for the customer.

The node also uses `dns/` directly, to check a URL when it is saved.
"""
