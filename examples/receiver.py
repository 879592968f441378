"""An example receiver that verifies each request's signature and prints the event.

Usage: python3 examples/receiver.py SECRET [PORT]
"""

import hashlib
import hmac
import json
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOLERANCE_SECONDS = 300


def is_authentic(body: bytes, header: str, secret: str) -> bool:
    fields = [part.partition("=") for part in header.split(",")]
    timestamp = next((value for name, _, value in fields if name == "t"), "")
    if not timestamp.isdecimal() or abs(time.time() - float(timestamp)) > TOLERANCE_SECONDS:
        return False
    signed = timestamp.encode() + b"." + body
    expected = hmac.new(secret.encode(), signed, hashlib.sha256).hexdigest().encode()
    signatures = [value.encode() for name, _, value in fields if name == "v1"]
    return any(hmac.compare_digest(signature, expected) for signature in signatures)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        authentic = is_authentic(body, self.headers.get("X-Hookwell-Signature", ""), sys.argv[1])
        if authentic:
            attempt = int(self.headers["X-Hookwell-Attempt"])
            print(f"attempt {attempt}, signature valid: {json.dumps(json.loads(body))}", flush=True)
        else:
            print("refused a request with a wrong signature", flush=True)
        self.send_response(204 if authentic else 401)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    port = int(sys.argv[2]) if len(sys.argv) == 3 else 9000
    ThreadingHTTPServer(("127.0.0.1", port), Handler).serve_forever()
