"""Runs transfers, each on a handle from a pool and under its deadline."""

import time
from collections.abc import Callable
from functools import partial

import pycurl

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.outbound.curl.deadlines import Deadlines
from hookwell.outbound.curl.handles import Handle, IdleHandles
from hookwell.outbound.curl.multi import Multi
from hookwell.outbound.curl.routes import Options, Route
from hookwell.outbound.curl.transfer import Post, Transfer

_MAX_ORIGINS = 20_000
_MAX_KEPT_BODY_BYTES = 16 * 1024
_HTTP2: Options = ((pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE),)

OnEnd = Callable[[Transfer], None]
_Origin = tuple[str, int, str | None]  # host, port, and the webhook if it has TLS settings


class HttpClient:
    def __init__(self, ca_bundle: str, max_connections: int) -> None:
        self.multi = Multi(max_connections)
        self._ca_bundle = ca_bundle
        self._deadlines = Deadlines(self.multi.catch_up)
        self._idle = IdleHandles()
        self._caches = Caches()
        self._answering = BoundedCache[_Origin, bool](_MAX_ORIGINS)
        self._only_http2 = BoundedCache[_Origin, bool](_MAX_ORIGINS)

    def start(self, post: Post, route: Route, extra: Options, on_end: OnEnd) -> Transfer:
        """`on_end` may be called before this returns, and must not raise."""
        tls = post.tls
        handle = self._idle.take(tls) or Handle(self._ca_bundle, self.multi, tls)
        # Only libcurl's trace shows a request for a client certificate. It is too dear to leave
        # on for an endpoint that answers.
        origin = (post.endpoint.host, post.endpoint.port, tls.webhook_id if tls else None)
        traced = post.ping or not self._answering.get(origin)
        if http2 := self._only_http2.get(origin, False):
            extra += _HTTP2
        handle.prepare(post, route, self._caches.of(post.account), extra, traced)
        transfer = handle.transfer
        transfer.http2 = http2
        self._deadlines.begin(transfer)
        # A handle holds on to its body, its options and its errors. Connections outlive it.
        reusable = not extra and len(post.body) <= _MAX_KEPT_BODY_BYTES
        ended = partial(self._ended, handle, origin, reusable, on_end)
        self.multi.add(handle.curl, post.priority, ended)
        return transfer

    def close(self) -> None:
        self._deadlines.close()
        self.multi.close()
        self._idle.close()

    def _ended(
        self,
        handle: Handle,
        origin: _Origin,
        reusable: bool,
        on_end: OnEnd,
        error_code: int,
        error_text: str,
    ) -> None:
        transfer = handle.transfer
        self._deadlines.end(transfer)
        transfer.error_code, transfer.error_text = error_code, error_text
        transfer.read_facts()
        if transfer.status_code is None:
            self._answering.discard(origin)
            # A server that has gone back to HTTP/1.1 may also just wait for more.
            if transfer.http2 and (transfer.spoke_the_wrong_version or transfer.timed_out):
                self._only_http2.discard(origin)
            elif transfer.spoke_the_wrong_version:
                self._only_http2.put(origin, True)
        elif handle.traced:
            self._answering.put(origin, True)
        handle.heads.clear()
        plain = transfer.status_code and not error_code
        if reusable and plain:
            self._idle.keep(handle, transfer.tls)
        else:
            handle.curl.close()
        on_end(transfer)


_CACHE_COUNT = 192
# A resumed session stands for the certificate of its first handshake, however often it is renewed.
_CACHE_SECONDS = 600


class Caches:
    def __init__(self) -> None:
        self._caches: dict[int, tuple[float, pycurl.CurlShare]] = {}  # each with when it ends

    def of(self, account: str) -> pycurl.CurlShare:
        place, now = hash(account) % _CACHE_COUNT, time.monotonic()
        entry = self._caches.get(place)
        if entry is None or entry[0] <= now:
            cache = pycurl.CurlShare()
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_SSL_SESSION)
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_DNS)
            entry = self._caches[place] = (now + _CACHE_SECONDS, cache)
        return entry[1]
