"""Starts transfers on pooled libcurl handles, and remembers how each origin behaves.

Requests use HTTP/1.1. If a server rejects that in the TLS handshake, or responds with an HTTP/2
frame, its origin is remembered, and the repeat and later requests use HTTP/2.
"""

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
from hookwell.outbound.timing import Alarm

# libcurl closes a connection that has been idle for about this long, but only when a transfer
# starts. So the client closes them itself if it has no transfers.
_IDLE_SECONDS = 120
_CACHE_COUNT = 192
# A resumed TLS session skips the certificate check, however often it is renewed. So each cache is
# replaced after this time.
_CACHE_SECONDS = 600
_MAX_ORIGINS = 20_000
_MAX_KEPT_BODY_BYTES = 16 * 1024
_HTTP2: Options = ((pycurl.HTTP_VERSION, pycurl.CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE),)

OnEnd = Callable[[Transfer], None]
_Origin = tuple[str, int, str | None]  # host, port, and the webhook if it has TLS settings


class HttpClient:
    def __init__(self, ca_bundle: str, max_connections: int, max_kept: int) -> None:
        self.multi = Multi(max_connections, max_kept)
        self._ca_bundle = ca_bundle
        self._deadlines = Deadlines(self.multi.catch_up)
        self._idle = IdleHandles()
        self._caches = SessionCaches()
        self._active_at, self._idle_alarm = time.monotonic(), Alarm(self._free_all_if_idle)
        # The origins that responded to their last request, and those that rejected HTTP/1.1.
        self._responding = BoundedCache[_Origin, bool](_MAX_ORIGINS)
        self._only_http2 = BoundedCache[_Origin, bool](_MAX_ORIGINS)

    def start(self, post: Post, route: Route, extra: Options, on_end: OnEnd) -> Transfer:
        """Starts a transfer. `on_end` may be called before this returns, and must not raise."""
        tls = post.tls
        handle = self._idle.pop(tls) or Handle(self._ca_bundle, self.multi, tls)
        # Only libcurl's trace shows that a server asked for a client certificate. Tracing is
        # expensive, so it is on only for pings, and for origins that are new or did not respond
        # last time.
        origin = (post.endpoint.host, post.endpoint.port, tls.webhook_id if tls else None)
        traced = post.ping or not self._responding.get(origin)
        if http2 := self._only_http2.get(origin, False):
            extra += _HTTP2
        handle.prepare(post, route, self._caches.of(post.account), extra, traced)
        transfer = handle.transfer
        transfer.http2 = http2
        self._deadlines.begin(transfer)
        # A handle keeps its request body, its options and its errors. So it is reused only after a
        # transfer with a small body, no extra options and no error. Closing a handle does not close
        # its connection.
        reusable = not extra and len(post.body) <= _MAX_KEPT_BODY_BYTES
        ended = partial(self._ended, handle, origin, reusable, on_end)
        self.multi.add(handle.curl, post.priority, ended)
        return transfer

    def close(self) -> None:
        self._idle_alarm.cancel()
        self._deadlines.close()
        self.multi.close()
        self._idle.close()

    def _free_all_if_idle(self) -> None:
        if time.monotonic() < self._active_at + _IDLE_SECONDS:
            self._idle_alarm.fire_by(self._active_at + _IDLE_SECONDS)
        elif self.multi.disconnect_if_idle():
            self._idle.close()
            self._caches = SessionCaches()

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
        self._active_at = time.monotonic()
        self._idle_alarm.fire_by(self._active_at + _IDLE_SECONDS)
        transfer.error_code, transfer.error_text = error_code, error_text
        transfer.read_results()
        if transfer.status_code is None:
            self._responding.discard(origin)
            # A server that has gone back to HTTP/1.1 may just wait for more data, so a timeout
            # counts too.
            if transfer.http2 and (transfer.spoke_the_wrong_version or transfer.timed_out):
                self._only_http2.discard(origin)
            elif transfer.spoke_the_wrong_version:
                self._only_http2.put(origin, True)
        elif handle.traced:
            self._responding.put(origin, True)
        handle.heads.clear()
        succeeded = transfer.status_code and not error_code
        if reusable and succeeded:
            self._idle.keep(handle, transfer.tls)
        else:
            handle.curl.close()
        on_end(transfer)


class SessionCaches:
    """libcurl's caches of TLS sessions and addresses. Each account uses one of many caches.

    A cached session makes the next handshake with a host cheaper. A single cache would contain the
    sessions of only 25 hosts, and libcurl scans all of a cache's addresses after every request.
    Choosing the cache by account also limits how much one customer's hosts can store here.
    """

    def __init__(self) -> None:
        self._caches: dict[int, tuple[float, pycurl.CurlShare]] = {}  # with their expiry times

    def of(self, account: str) -> pycurl.CurlShare:
        index, now = hash(account) % _CACHE_COUNT, time.monotonic()
        entry = self._caches.get(index)
        if entry is None or entry[0] <= now:
            cache = pycurl.CurlShare()
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_SSL_SESSION)
            cache.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_DNS)
            entry = self._caches[index] = (now + _CACHE_SECONDS, cache)
        return entry[1]
