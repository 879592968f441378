"""Handles the libcurl callbacks of one POST on one route, and records what happened."""

import math
import os
import re
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

import pycurl

from hookwell.domain.http.responses import MAX_RESPONSE_BYTES, Response
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.curl.multi import Multi
from hookwell.outbound.curl.routes import Route
from hookwell.outbound.curl.webhook_tls import WebhookTls

# The rest of a response is read only so that the connection can be reused. Beyond this size, a new
# connection is cheaper.
_MAX_DRAINED_BYTES = 64 * 1024
_MAX_KEPT_BYTES = 2 * MAX_RESPONSE_BYTES  # with room for the overhead of compression
_FAILURE_BODY_SECONDS = 0.25
_PING_BODY_SECONDS = 2
_SETTINGS_FRAME = re.compile(rb"\0\0.\x04\0{5}", re.DOTALL)  # an HTTP/2 server's first bytes
_WRONG_VERSION = ("alert no application protocol", "expected SETTINGS frame")


@dataclass(slots=True)
class Post:
    """Everything that is needed to make one POST request."""

    account: str
    endpoint: Endpoint
    header_lines: list[str]
    body: bytes
    ping: bool
    priority: float
    deadline: float  # on the monotonic clock
    may_write: Callable[[], bool]  # the gate's last check
    tls: WebhookTls | None = None
    wants_whole_body: bool = False  # for any status, and not only the start of the body


class _SocketToCopy(socket.socket):
    """A socket that closes without a ResourceWarning. pycurl copies it and drops the original."""

    def __del__(self) -> None:
        socket.SocketType.close(self)  # unlike `close`, this works if `__init__` failed


class Transfer:
    """The state of one transfer. libcurl calls its methods, so none of them may raise."""

    status_code: int | None = None  # a final status, not an interim 1xx
    response: Response | None = None  # set only if the response is needed
    timed_out = False
    stopped_by_gate = False
    http2 = False  # whether it uses HTTP/2 instead of HTTP/1.1
    error_code = 0
    error_text = ""
    os_error = 0
    proxy_status = 0
    connected = False  # a new TCP connection was made, to the endpoint or the proxy
    requests_begun = 0
    certificate_requested = False  # known only if the transfer was traced
    socket_error: OSError | None = None  # this process could not get a socket
    _got_http2_frame = False  # known only if the transfer was traced
    _was_cut = False
    _body = b""
    _received = 0

    def __init__(
        self, post: Post, route: Route, multi: Multi, curl: pycurl.Curl, heads: bytearray
    ) -> None:
        self.route = route
        self.deadline = post.deadline
        self.tls = post.tls
        self._ping, self._wants_whole_body = post.ping, post.wants_whole_body
        self._may_write = post.may_write
        self._multi = multi
        self._curl, self._heads = curl, heads

    @property
    def lost_pooled_connection(self) -> bool:
        # libcurl may already have made a new connection for its own repeat, which `begin_request`
        # stops.
        reused = self.requests_begun > 1 or (self.requests_begun == 1 and not self.connected)
        return reused and self.status_code is None and not self.timed_out

    @property
    def spoke_the_wrong_version(self) -> bool:
        """Whether the server rejected this HTTP version, and so has not acted on the request."""
        return self._got_http2_frame or any(phrase in self.error_text for phrase in _WRONG_VERSION)

    def open_socket(self, target: Any) -> socket.socket | int:
        """Opens a socket for libcurl, after checking again that the address is on the route."""
        try:
            if not self.route.proxied and ip_address(target.addr[0]) not in self.route.addresses:
                return pycurl.SOCKET_BAD
            opened = _SocketToCopy(target.family, target.socktype, target.protocol)
            # Check that there is a second descriptor. pycurl needs one briefly, and cannot report
            # that it got none.
            os.close(os.dup(opened.fileno()))
        except OSError as error:
            self.socket_error = error.with_traceback(None)
            return pycurl.SOCKET_BAD
        except ValueError:
            return pycurl.SOCKET_BAD
        return opened

    def begin_request(self) -> int:
        """Decides whether libcurl may write the request, just before its first byte."""
        # After a freeze, this can run before the deadline timer does. By then, another node may be
        # sending the same delivery.
        if time.monotonic() >= self.deadline:
            self.timed_out = True
            return pycurl.PREREQFUNC_ABORT
        if not (self.requests_begun or self._may_write()):
            self.stopped_by_gate = True
            return pycurl.PREREQFUNC_ABORT
        self._heads.clear()  # discard the proxy's response to CONNECT
        # Only one request is allowed. When a pooled connection is closed, libcurl would otherwise
        # repeat the POST on each of the other pooled connections.
        self.requests_begun += 1
        return pycurl.PREREQFUNC_OK if self.requests_begun == 1 else pycurl.PREREQFUNC_ABORT

    def receive(self, chunk: bytes) -> int | None:
        """Keeps the start of the response body. Returning 0 makes libcurl stop reading."""
        if self._wants_whole_body:
            self._body += chunk
        elif self._received < _MAX_KEPT_BYTES:
            self._body += chunk[:_MAX_KEPT_BYTES]
        self._received += len(chunk)
        return 0 if self._received > _MAX_DRAINED_BYTES else None

    def trace(self, kind: int, data: bytes) -> None:
        if kind == pycurl.INFOTYPE_TEXT and b"(IN), TLS handshake, Request CERT" in data:
            self.certificate_requested = True
        elif kind == pycurl.INFOTYPE_HEADER_IN:
            self.certificate_requested = False  # the server or proxy did not insist on one
            self._got_http2_frame |= not self.http2 and bool(_SETTINGS_FRAME.match(data))

    def status_so_far(self) -> int | None:
        """Returns the final status once it has arrived, even if the transfer fails afterwards."""
        # Until a request begins, a reused handle may still report the status of its last transfer.
        status: int = self._curl.getinfo(pycurl.RESPONSE_CODE) if self.requests_begun else 0
        return status if status >= 200 or status == 101 else None

    def body_wait_seconds(self, status: int) -> float:
        if self._wants_whole_body:
            return math.inf
        if not self._keeps_response(status) or self._received >= _MAX_KEPT_BYTES:
            return 0
        return _PING_BODY_SECONDS if self._ping else _FAILURE_BODY_SECONDS

    def cut_short(self) -> None:
        self._was_cut = True
        self._multi.end(self._curl)

    def withdraw(self) -> None:
        """Stops connecting. Does nothing once the request has begun."""
        if not self.requests_begun:
            self.stopped_by_gate = True
            self.cut_short()

    def read_results(self) -> None:
        """Copies what is needed from the handle when the transfer has ended."""
        curl, self.status_code = self._curl, self.status_so_far()
        if self.status_code is None:
            self.os_error = curl.getinfo(pycurl.OS_ERRNO)
            self.proxy_status = curl.getinfo(pycurl.HTTP_CONNECTCODE)
            self.connected = curl.getinfo(pycurl.NUM_CONNECTS) > 0
        elif self._keeps_response(self.status_code):
            failed = bool(self.error_code) and self._received <= _MAX_DRAINED_BYTES
            self.response = Response(
                self.status_code, bytes(self._heads), self._body, incomplete=failed or self._was_cut
            )

    def _keeps_response(self, status: int) -> bool:
        return self._ping or status >= 300 or self._wants_whole_body
