"""Makes one attempt: lookup, connection, request and answer, under one deadline."""

import time
from pathlib import Path

import pycurl

from hookwell.domain.http.outcomes import Outcome, OwnFault, answered, unanswered
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import SECOND, format_duration
from hookwell.outbound import failures
from hookwell.outbound.connection_shards import ConnectionShards
from hookwell.outbound.freeze_detector import FreezeDetector
from hookwell.outbound.lookups import NoAddress
from hookwell.outbound.resolver import Resolver
from hookwell.outbound.routes import Options, Route, routes_to
from hookwell.outbound.transfers import Post, Transfer, Transfers, header_lines
from hookwell.settings import Settings


class Sender:
    def __init__(
        self, settings: Settings, resolver: Resolver, authorities: Path, max_connections: int
    ) -> None:
        self._settings = settings
        self._timeout = settings.timeout / SECOND
        self._resolver = resolver
        self._freezes = FreezeDetector(tolerance=min(max(self._timeout / 4, 1.0), 2.0))
        self._shards = ConnectionShards()
        self._transfers = Transfers(authorities, max_connections)

    async def send(
        self, endpoint: Endpoint, headers: list[tuple[str, str]], body: bytes, ping: bool = False
    ) -> Outcome:
        """Raises OwnFault where the endpoint is not to blame.

        A ping looks the host up afresh, and keeps the answer of a success too.
        """
        started = time.monotonic()
        outcome = await self._send(Post(endpoint, header_lines(headers), body, ping), started)
        # A process that was frozen has used up the endpoint's time, or missed its answer.
        if outcome.status_code is None and self._freezes.any_since(started):
            raise OwnFault("this process stood still during an attempt")
        return outcome

    def close(self) -> None:
        self._freezes.close()
        self._transfers.close()

    async def _send(self, post: Post, started: float) -> Outcome:
        endpoint = post.endpoint
        if endpoint.scheme == "http" and not self._settings.allow_http:
            return unanswered("The URL is http://, and this server only sends to https://.", 0)
        try:
            addresses = await self._resolver.allowed_addresses(endpoint, fresh=post.ping)
        except NoAddress as error:
            return unanswered(str(error), _since(started), timed_out=error.timed_out)

        pool = self._shards.join(addresses)
        try:
            routes = routes_to(addresses, endpoint.port, self._settings.proxy_url, pool)
            tried = await self._post(post, routes, started + self._timeout)
        finally:
            self._shards.leave(addresses, pool)
        last = tried[-1]
        if last.status_code is not None:
            if last.answer is None:
                return answered(last.status_code, None, _since(started))
            wait = last.answer.retry_after(now=round(time.time() * SECOND))
            return answered(last.status_code, last.answer.text(), _since(started), wait)
        transfer = max(tried, key=failures.progress)
        if fault := failures.own_fault(transfer):
            raise OwnFault(fault)
        reason = failures.describe(transfer, endpoint, format_duration(self._settings.timeout))
        return unanswered(reason, _since(started), timed_out=failures.ran_out_of_time(last))

    async def _post(self, post: Post, routes: tuple[Route, ...], deadline: float) -> list[Transfer]:
        """A transfer for each route that was tried."""
        tried: list[Transfer] = []
        for route in routes:
            options: Options = ()
            if (left := len(routes) - len(tried)) > 1:
                share = max(1, int((deadline - time.monotonic()) * SECOND / left))
                options = ((pycurl.CONNECTTIMEOUT_MS, share),)
            transfer = await self._transfers.run(post, route, deadline, options)
            if transfer.lost_pooled_connection:
                # The peer had closed the pooled connection, which is its right.
                options += ((pycurl.FRESH_CONNECT, 1),)
                transfer = await self._transfers.run(post, route, deadline, options)
            tried.append(transfer)
            if transfer.requests_begun or transfer.timed_out:
                break
        return tried


def _since(started: float) -> int:
    return round((time.monotonic() - started) * SECOND)
