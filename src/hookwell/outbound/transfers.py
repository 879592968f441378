"""One POST through libcurl, whose defaults were chosen for a download tool."""

import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import pycurl

from hookwell.domain.outcomes import MAX_RESPONSE_BYTES
from hookwell.domain.urls import Endpoint
from hookwell.outbound.routes import Options, Route
from hookwell.outbound.watch import MULTI_FAILED, Watch, final_status

# An answer is read to its end only to save the connection, which is not worth more than this.
_MAX_DRAINED_BYTES = 64 * 1024
_MAX_IDLE_HANDLES = 256


@dataclass(slots=True)
class Post:
    endpoint: Endpoint
    header_lines: list[str]
    body: bytes


class Transfer:
    """What happened on the wire. libcurl calls its methods, and none of them may raise."""

    status_code: int | None = None  # a final one
    answer = b""
    retry_after: str | None = None
    timed_out = False
    error_code = 0
    error_text = ""
    os_error = 0
    proxy_status = 0
    connected = False  # a new TCP connection came about, to the endpoint or the proxy
    requests_begun = 0
    socket_error: OSError | None = None  # this process could not get a socket
    _received = 0

    def __init__(self, route: Route) -> None:
        self.route = route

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
        # When a pooled connection dies, libcurl would repeat the POST on each of the others.
        self.requests_begun += 1
        return pycurl.PREREQFUNC_OK if self.requests_begun == 1 else pycurl.PREREQFUNC_ABORT

    def read_header(self, line: bytes) -> None:
        if line[:12].lower() == b"retry-after:":
            self.retry_after = line[12:100].strip().decode("latin-1")

    def receive(self, chunk: bytes) -> int | None:
        if self._received < MAX_RESPONSE_BYTES:
            self.answer += chunk[:MAX_RESPONSE_BYTES]
        self._received += len(chunk)
        return 0 if self._received > _MAX_DRAINED_BYTES else None


class Transfers:
    """A pool of connections, and the transfers that run on it."""

    def __init__(self, authorities: Path, max_connections: int) -> None:
        self._max_connections = max_connections
        self._multi = self._new_multi()
        self._watch = Watch()
        self._idle: list[pycurl.Curl] = []
        self._options: Options = (
            (pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_1_1),
            (pycurl.CAINFO, str(authorities)),
            (pycurl.PROXY_CAINFO, str(authorities)),
            (pycurl.NOSIGNAL, 1),
            (pycurl.UPLOAD_BUFFERSIZE, 16 * 1024),
        )

    async def run(self, post: Post, route: Route, deadline: float, extra: Options = ()) -> Transfer:
        transfer = Transfer(route)
        curl = self._idle.pop() if self._idle else pycurl.Curl()
        self._prepare(curl, post, transfer, extra)
        multi = self._multi
        try:
            transfer.timed_out = await self._watch.run(multi, curl, deadline)
        except pycurl.error as error:
            transfer.error_code, transfer.error_text = tuple[Any, ...](error.args)
        _read_facts(curl, transfer)
        # A handle remembers its headers and even its last status. Connections outlive the reset.
        curl.reset()
        if len(self._idle) < _MAX_IDLE_HANDLES:
            self._idle.append(curl)
        if transfer.error_code == MULTI_FAILED and multi is self._multi:
            self._multi = self._new_multi()
            await multi.aclose()
        return transfer

    async def close(self) -> None:
        await self._multi.aclose()

    def _new_multi(self) -> pycurl.AsyncCurlMulti:
        multi = pycurl.AsyncCurlMulti()
        multi.setopt(pycurl.M_MAXCONNECTS, self._max_connections)
        return multi

    def _prepare(self, curl: pycurl.Curl, post: Post, transfer: Transfer, extra: Options) -> None:
        setopt = curl.setopt
        for option, value in (*self._options, *transfer.route.options, *extra):
            setopt(option, value)
        # Given apart from the URL, the target is neither normalised nor quoted in an error.
        setopt(pycurl.URL, post.endpoint.origin)
        setopt(pycurl.REQUEST_TARGET, post.endpoint.target)
        setopt(pycurl.HTTPHEADER, post.header_lines)
        setopt(pycurl.POSTFIELDS, post.body)
        setopt(pycurl.OPENSOCKETFUNCTION, transfer.open_socket)
        setopt(pycurl.PREREQFUNCTION, transfer.begin_request)
        setopt(pycurl.HEADERFUNCTION, transfer.read_header)
        setopt(pycurl.WRITEFUNCTION, transfer.receive)


def header_lines(headers: list[tuple[str, str]]) -> list[str]:
    # To libcurl "Name:" removes one of its own headers, and "Name;" sends an empty one.
    lines = [f"{name}: {value}" if value else f"{name};" for name, value in headers]
    return [*lines, "Accept:", "Expect:"]


def _read_facts(curl: pycurl.Curl, transfer: Transfer) -> None:
    transfer.status_code = final_status(curl)
    if transfer.status_code is None:
        transfer.os_error = curl.getinfo(pycurl.OS_ERRNO)
        transfer.proxy_status = curl.getinfo(pycurl.HTTP_CONNECTCODE)
        transfer.connected = curl.getinfo(pycurl.NUM_CONNECTS) > 0
