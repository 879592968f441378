"""Configures libcurl's easy handles, and keeps idle handles for reuse."""

import math
import socket
import time
from collections import OrderedDict
from typing import Any

import pycurl

from hookwell.domain.endpoints.request import Headers
from hookwell.domain.http.urls import Endpoint
from hookwell.outbound.curl.multi import Multi
from hookwell.outbound.curl.routes import Options, Route
from hookwell.outbound.curl.transfer import Post, Transfer
from hookwell.outbound.curl.webhook_tls import WebhookTls

# A route's addresses are set again after this time, because libcurl forgets them after a minute.
_ROUTE_SECONDS = 10
_MAX_HANDLES = 512  # for handles with TLS settings, and again for those without


class Handle:
    """An easy handle. When it is reused, only the options that differ are set again.

    Its TLS settings never change. A handle that was made for a webhook with its own TLS settings
    serves only that webhook.
    """

    transfer: Transfer  # the current transfer, which receives libcurl's callbacks

    def __init__(self, ca_bundle: str, multi: Multi, tls: WebhookTls | None) -> None:
        self.curl = curl = pycurl.Curl()
        self.traced = False
        self._multi = multi
        self._cache: pycurl.CurlShare | None = None
        self._route: Route | None = None
        self._routed_at = -math.inf
        self._endpoint: Endpoint | None = None
        # Hookwell reads the response headers itself. pycurl cannot return a header after the
        # transfer, and libcurl reads "Retry-After: 5000ms" as 5,000 seconds. Using a built-in
        # method as the callback collects the headers without running Python code.
        self.heads = bytearray()
        curl.setopt(pycurl.HEADERFUNCTION, self.heads.extend)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self._open_socket)
        curl.setopt(pycurl.PREREQFUNCTION, self._begin_request)
        curl.setopt(pycurl.WRITEFUNCTION, self._receive)
        curl.setopt(pycurl.DEBUGFUNCTION, self._trace)
        curl.setopt(pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_1_1)
        curl.setopt(pycurl.CAINFO, ca_bundle)
        curl.setopt(pycurl.PROXY_CAINFO, ca_bundle)
        curl.setopt(pycurl.NOSIGNAL, 1)
        curl.setopt(pycurl.UPLOAD_BUFFERSIZE, 16 * 1024)
        if tls:
            tls.apply(curl)

    def prepare(
        self, post: Post, route: Route, cache: pycurl.CurlShare, extra: Options, traced: bool
    ) -> None:
        self.transfer = Transfer(post, route, self._multi, self.curl, self.heads)
        setopt, now, options = self.curl.setopt, time.monotonic(), extra
        if cache is not self._cache:
            self.curl.unsetopt(pycurl.SHARE)
            setopt(pycurl.SHARE, cache)
            self._cache, self._route = cache, None
        if route is not self._route or self._routed_at < now - _ROUTE_SECONDS:
            self._route, self._routed_at = route, now
            options += route.options
        for option, value in options:
            setopt(option, value)
        if post.endpoint is not self._endpoint:
            self._endpoint = post.endpoint
            # When the path and query are set separately from the URL, libcurl does not normalise
            # them, and does not quote them in an error.
            setopt(pycurl.URL, post.endpoint.origin)
            setopt(pycurl.REQUEST_TARGET, post.endpoint.target)
        if traced != self.traced:
            self.traced = traced
            setopt(pycurl.VERBOSE, traced)
        setopt(pycurl.HTTPHEADER, post.header_lines)
        setopt(pycurl.POSTFIELDS, post.body)

    def _open_socket(self, purpose: int, target: Any) -> socket.socket | int:
        return self.transfer.open_socket(target)

    def _begin_request(self, *_: object) -> int:
        return self.transfer.begin_request()

    def _receive(self, chunk: bytes) -> int | None:
        return self.transfer.receive(chunk)

    def _trace(self, kind: int, data: bytes) -> None:
        self.transfer.trace(kind, data)


def header_lines(headers: Headers) -> list[str]:
    """Formats headers for libcurl, and turns off its "Expect: 100-continue"."""
    # For libcurl, "Name:" removes one of its own headers, and "Name;" sends an empty header.
    lines = [f"{name}: {value}" if value else f"{name};" for name, value in headers]
    lines.append("Expect:")
    return lines


class IdleHandles:
    """The handles that wait to be reused, grouped by their TLS settings."""

    def __init__(self) -> None:
        self._plain: list[Handle] = []
        self._by_tls = OrderedDict[WebhookTls, list[Handle]]()  # least recently used first
        self._count_by_tls = 0

    def pop(self, tls: WebhookTls | None) -> Handle | None:
        if tls is None:
            return self._plain.pop() if self._plain else None
        if (handles := self._by_tls.get(tls)) is None:
            return None
        if len(handles) == 1:
            del self._by_tls[tls]
        self._count_by_tls -= 1
        return handles.pop()

    def keep(self, handle: Handle, tls: WebhookTls | None) -> None:
        if tls is None:
            self._plain.append(handle)
            surplus = self._plain.pop() if len(self._plain) > _MAX_HANDLES else None
        else:
            self._by_tls.setdefault(tls, []).append(handle)
            self._by_tls.move_to_end(tls)
            self._count_by_tls += 1
            is_full = self._count_by_tls > _MAX_HANDLES
            surplus = self.pop(next(iter(self._by_tls))) if is_full else None
        if surplus:
            surplus.curl.close()

    def close(self) -> None:
        for tls in (None, *self._by_tls):
            while handle := self.pop(tls):
                handle.curl.close()
