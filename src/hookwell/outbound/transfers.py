"""One POST through libcurl, whose defaults were chosen for a download tool."""

import math
import os
import socket
import time
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import pycurl

from hookwell.domain.http.answers import MAX_RESPONSE_BYTES, Answer
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.deadlines import Deadlines
from hookwell.outbound.multi import Multi
from hookwell.outbound.routes import Options, Route

# An answer is read to its end only to save the connection, which is not worth more than this.
_MAX_DRAINED_BYTES = 64 * 1024
_MAX_ANSWER_BYTES = 2 * MAX_RESPONSE_BYTES  # with room for the overhead of compression
_MAX_ANSWERING_ORIGINS = 20_000
_MAX_IDLE_HANDLES = 256
_MAX_KEPT_BODY_BYTES = 16 * 1024
_ROUTE_SECONDS = 10  # libcurl forgets a route's addresses a minute after it was given them
_FAILURE_BODY_SECONDS = 0.25
_PING_BODY_SECONDS = 2


@dataclass(slots=True)
class Post:
    endpoint: Endpoint
    header_lines: list[str]
    body: bytes
    ping: bool

    def keeps_answer(self, status: int) -> bool:
        return self.ping or status >= 300


class Transfer:
    """What happened on the wire. libcurl calls its methods, and none of them may raise."""

    status_code: int | None = None  # a final one
    answer: Answer | None = None  # if it is to be kept
    timed_out = False
    error_code = 0
    error_text = ""
    os_error = 0
    proxy_status = 0
    connected = False  # a new TCP connection came about, to the endpoint or the proxy
    requests_begun = 0
    certificate_requested = False  # known only if the transfer was traced
    socket_error: OSError | None = None  # this process could not get a socket
    _body = b""
    _received = 0

    def __init__(
        self, post: Post, route: Route, deadline: float, multi: Multi, handle: "_Handle"
    ) -> None:
        self.route = route
        self.deadline = deadline
        self._multi = multi
        self._post = post
        self._curl, self._heads = handle.curl, handle.heads

    @property
    def lost_pooled_connection(self) -> bool:
        # libcurl may already have connected anew for the repeat that `begin_request` stops.
        reused = self.requests_begun > 1 or (self.requests_begun == 1 and not self.connected)
        return reused and self.status_code is None and not self.timed_out

    def open_socket(self, purpose: int, target: Any) -> socket.socket | int:
        try:
            if not self.route.proxied and ip_address(target.addr[0]) not in self.route.addresses:
                return pycurl.SOCKET_BAD
            opened = socket.socket(target.family, target.socktype, target.protocol)
            # pycurl needs a second descriptor for a moment, and cannot say when it gets none.
            os.close(os.dup(opened.fileno()))
        except OSError as error:
            self.socket_error = error.with_traceback(None)
            return pycurl.SOCKET_BAD
        except ValueError:
            return pycurl.SOCKET_BAD
        return opened

    def begin_request(self, *_: object) -> int:
        self._heads.clear()  # of the proxy's answer to CONNECT
        # When a pooled connection dies, libcurl would repeat the POST on each of the others.
        self.requests_begun += 1
        return pycurl.PREREQFUNC_OK if self.requests_begun == 1 else pycurl.PREREQFUNC_ABORT

    def receive(self, chunk: bytes) -> int | None:
        if self._received < _MAX_ANSWER_BYTES:
            self._body += chunk[:_MAX_ANSWER_BYTES]
        self._received += len(chunk)
        return 0 if self._received > _MAX_DRAINED_BYTES else None

    def trace(self, kind: int, data: bytes) -> None:
        if kind == pycurl.INFOTYPE_TEXT and b"(IN), TLS handshake, Request CERT" in data:
            self.certificate_requested = True
        elif kind == pycurl.INFOTYPE_HEADER_IN:
            self.certificate_requested = False  # whoever asked, perhaps the proxy, did not insist

    def status_so_far(self) -> int | None:
        """Known as soon as the status line is in, even if the transfer then ends in an error."""
        # Until a request begins, the handle may still tell the status of its last one.
        status: int = self._curl.getinfo(pycurl.RESPONSE_CODE) if self.requests_begun else 0
        return status if status >= 200 or status == 101 else None

    def patience(self, status: int) -> float:
        if not self._post.keeps_answer(status) or self._received >= _MAX_ANSWER_BYTES:
            return 0
        return _PING_BODY_SECONDS if self._post.ping else _FAILURE_BODY_SECONDS

    def cut_short(self) -> None:
        self._multi.end(self._curl)

    def read_facts(self) -> None:
        curl, self.status_code = self._curl, self.status_so_far()
        if self.status_code is None:
            self.os_error = curl.getinfo(pycurl.OS_ERRNO)
            self.proxy_status = curl.getinfo(pycurl.HTTP_CONNECTCODE)
            self.connected = curl.getinfo(pycurl.NUM_CONNECTS) > 0
        elif self._post.keeps_answer(self.status_code):
            self.answer = Answer(bytes(self._heads), self._body)


class _Handle:
    """Used again after a transfer without error, with only what differs set anew."""

    def __init__(self, authorities: Path) -> None:
        self.curl = curl = pycurl.Curl()
        self._route: Route | None = None
        self._routed_at = -math.inf
        self._endpoint: Endpoint | None = None
        self._traced = False
        # pycurl cannot be asked for a header afterwards, and libcurl's own reading of Retry-After
        # takes "5000ms" for 5,000 seconds. A built-in method collects them without running Python.
        self.heads = bytearray()
        curl.setopt(pycurl.HEADERFUNCTION, self.heads.extend)
        curl.setopt(pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_1_1)
        curl.setopt(pycurl.CAINFO, str(authorities))
        curl.setopt(pycurl.PROXY_CAINFO, str(authorities))
        curl.setopt(pycurl.NOSIGNAL, 1)
        curl.setopt(pycurl.UPLOAD_BUFFERSIZE, 16 * 1024)

    def prepare(self, post: Post, transfer: Transfer, extra: Options, multi: Multi) -> None:
        setopt, route, now = self.curl.setopt, transfer.route, time.monotonic()
        options = extra
        if route is not self._route or self._routed_at < max(now - _ROUTE_SECONDS, multi.made_at):
            self._route, self._routed_at = route, now
            options += route.options
        for option, value in options:
            setopt(option, value)
        if post.endpoint is not self._endpoint:
            self._endpoint = post.endpoint
            # Given apart from the URL, the target is neither normalised nor quoted in an error.
            setopt(pycurl.URL, post.endpoint.origin)
            setopt(pycurl.REQUEST_TARGET, post.endpoint.target)
        setopt(pycurl.HTTPHEADER, post.header_lines)
        setopt(pycurl.POSTFIELDS, post.body)
        setopt(pycurl.OPENSOCKETFUNCTION, transfer.open_socket)
        setopt(pycurl.PREREQFUNCTION, transfer.begin_request)
        setopt(pycurl.WRITEFUNCTION, transfer.receive)

    def trace(self, transfer: Transfer | None) -> None:
        if transfer or self._traced:
            self._traced = transfer is not None
            self.curl.setopt(pycurl.DEBUGFUNCTION, transfer and transfer.trace)
            self.curl.setopt(pycurl.VERBOSE, self._traced)


class Transfers:
    """A pool of connections, and the transfers that run on it."""

    def __init__(self, authorities: Path, max_connections: int) -> None:
        self._authorities = authorities
        self._multi = Multi(max_connections)
        self._watch = Deadlines()
        self._idle: list[_Handle] = []
        self._answering: set[tuple[str, int]] = set()  # hosts and ports, by their last transfer

    async def run(self, post: Post, route: Route, deadline: float, extra: Options = ()) -> Transfer:
        handle = self._idle.pop() if self._idle else _Handle(self._authorities)
        transfer = Transfer(post, route, deadline, self._multi, handle)
        handle.prepare(post, transfer, extra, self._multi)
        # Only libcurl's trace shows a request for a client certificate. It is too dear to leave
        # on for an endpoint that answers.
        origin = (post.endpoint.host, post.endpoint.port)
        traced = post.ping or origin not in self._answering
        handle.trace(transfer if traced else None)
        self._watch.begin(transfer)
        try:
            transfer.error_code, transfer.error_text = await self._multi.start(handle.curl)
            transfer.read_facts()
            if transfer.status_code is None:
                self._answering.discard(origin)
            elif traced:
                if len(self._answering) >= _MAX_ANSWERING_ORIGINS:
                    self._answering.clear()
                self._answering.add(origin)
        finally:
            self._watch.end(transfer)
            transfer.cut_short()  # if this task was cancelled
            # A handle holds on to its body, its options and its errors. Connections outlive it.
            plain = transfer.status_code and not (transfer.error_code or extra)
            small = len(post.body) <= _MAX_KEPT_BODY_BYTES
            if plain and small and len(self._idle) < _MAX_IDLE_HANDLES:
                handle.heads.clear()
                self._idle.append(handle)
            else:
                handle.curl.close()
        return transfer

    def close(self) -> None:
        self._multi.close()
        while self._idle:
            self._idle.pop().curl.close()


def header_lines(headers: list[tuple[str, str]]) -> list[str]:
    # To libcurl "Name:" removes one of its own headers, and "Name;" sends an empty one.
    lines = [f"{name}: {value}" if value else f"{name};" for name, value in headers]
    return [*lines, "Expect:"]
