"""A client that sends exactly the bytes that it is given."""

import http.client
import json
import select
import socket
from typing import NamedTuple

from tests.support.api import ADMIN_KEY


def head(target, *headers, version="1.1", token=ADMIN_KEY):
    signed = [f"Authorization: Bearer {token}"] if token else []
    return "\r\n".join([f"{target} HTTP/{version}", "Host: x", *signed, *headers, "", ""]).encode()


def request(target, body=b"", *headers, **options):
    return head(target, f"Content-Length: {len(body)}", *headers, **options) + body


def in_chunks(*pieces):
    return b"".join(b"%x\r\n%b\r\n" % (len(piece), piece) for piece in (*pieces, b""))


def event(event_id="e1", size=0):
    fields = {"account": "acme", "event": "invoice.paid", "id": event_id, "data": "x" * size}
    return json.dumps(fields).encode()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)["data"]

    @property
    def refusal(self):
        return self.status, json.loads(self.body)["error"]["code"]


class RawClient:
    def __init__(self, port, receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(20)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(("127.0.0.1", port))
        self.stream = self.socket.makefile("rb")

    def send(self, data):
        self.socket.sendall(data)
        return self

    def answer(self):
        status = int(self.stream.readline().split()[1])
        headers = http.client.parse_headers(self.stream)
        return Answer(status, headers, self.stream.read(int(headers["Content-Length"] or 0)))

    def ask(self, data):
        return self.send(data).answer()

    def last_answer(self):
        answer = self.answer()
        assert answer.headers["Connection"] == "close"
        assert self.stream.read() == b""
        return answer

    def is_quiet(self):
        """Returns whether the server has neither sent more data nor closed the connection."""
        poll = select.poll()
        poll.register(self.socket, select.POLLIN)
        return not poll.poll(0)

    def close(self):
        self.stream.close()
        self.socket.close()
