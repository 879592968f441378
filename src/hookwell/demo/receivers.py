"""Three sample endpoints on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ALWAYS_ACCEPTED = b'"status":"settled"'  # even the endpoint that recovers takes these at once

_ATTEMPTS_UNTIL_RECOVERY = 3


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        attempt = int(self.headers.get("X-Hookwell-Attempt", 1))
        if self.path == "/gone":
            status, answer = 410, b"This endpoint has been retired."
        elif (
            self.path == "/recovers"
            and attempt < _ATTEMPTS_UNTIL_RECOVERY
            and ALWAYS_ACCEPTED not in body
        ):
            status, answer = 503, b"Deploying, back in a moment."
        else:
            status, answer = 200, b"Thanks."
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def sample_receivers() -> Iterator[str]:
    """Yields the base URL, under which /healthy, /recovers and /gone answer."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
