"""One attempt: lookup, token, connection, request and answer, within one timeout.

It goes on by callbacks, since a task for each attempt would cost a quarter more.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from types import MappingProxyType

from hookwell.domain.http.echoes import hide
from hookwell.domain.http.oauth2 import NO_TOKEN, Token
from hookwell.domain.http.outcomes import Outcome, OwnFault, no_response, outcome_of_status
from hookwell.domain.http.responses import Response
from hookwell.domain.http.send_requests import NotSent, SendRequest
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import SECOND, system_clock
from hookwell.outbound import failures
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.curl.handles import header_lines
from hookwell.outbound.curl.transfer import Post
from hookwell.outbound.destination import Destination
from hookwell.outbound.dns.lookups import NoAddress
from hookwell.outbound.dns.resolver import Lookup, LookupTimedOut, Resolver
from hookwell.outbound.exchange import Connections, Exchange
from hookwell.outbound.gate import Gate, Gated, Refused
from hookwell.outbound.oauth2_tokens import Fetched, OAuth2Client, TokenFetch, no_token_in_time
from hookwell.outbound.timing import FreezeDetector

_NEW_TOKEN_REFUSED = "A new OAuth2 token did not help: check the scope and the audience."


@dataclass(frozen=True, slots=True)
class Shared:
    """What all attempts work with."""

    config: SenderConfig
    resolver: Resolver
    connections: Connections
    freezes: FreezeDetector
    gate: Gate
    enqueue: Callable[[SendRequest, "Attempt"], None]
    report: Callable[[int, Outcome | NotSent], None]
    report_bug: Callable[[Exception], NotSent]


class Attempt(Gated):
    """Waits in the queue, and again after each lookup or fetch of a token, as a whole backlog may
    have waited for that and must not start all at once. Before each request it may also wait at
    the gate. Neither wait counts toward its timeout.
    """

    _first_started_at = 0.0
    _started_at = 0.0  # as if it had never gone back to the queue
    _timer: asyncio.TimerHandle | None = None  # while it waits for something that others share
    _found: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # by its own lookups
    _addresses: tuple[str, ...] | None = None  # the endpoint's
    _request: tuple[list[str], bytes] | None = None  # without a token
    _token: Token | None = None
    _refused_token: Token | None = None
    _exchange: Exchange | None = None  # while one is running
    _lost_connection = False  # its next request repeats one whose pooled connection was closed
    _ended = False

    def __init__(self, shared: Shared, send_request: SendRequest, destination: Destination) -> None:
        self._shared = shared
        self.send_request = send_request
        self._destination = destination
        shared.gate.enter(self)

    def end_if_unwanted(self, now: float) -> bool:
        """For one that is waiting in the queue. Returns whether it has ended."""
        if self.recalled or self.is_too_late(now):
            self._end(NotSent())
        return self._ended

    def resume(self) -> None:
        self._shared.enqueue(self.send_request, self)

    def withdraw(self) -> None:
        if self._exchange:
            self._exchange.withdraw()
        else:
            self._end(NotSent())

    def start(self) -> None:
        now, destination = time.monotonic(), self._destination
        if self.end_if_unwanted(now):
            return
        self.started = True
        self._started_at = now - self.seconds_used
        self._first_started_at = self._first_started_at or now
        try:
            if (expiry := destination.expiry) and self.send_request.now >= expiry.at:
                self._fail(no_response(failures.describe_expiry(expiry), 0))
            elif addresses := self._addresses or self._addresses_of(destination.endpoint):
                self._addresses, client = addresses, destination.oauth2
                if client is None or self._token or self._take_token(client):
                    self._send(addresses)
        except Exception as error:
            self._abandon(error)

    # Lookups

    def _addresses_of(self, endpoint: Endpoint) -> tuple[str, ...] | None:
        """None if a lookup has begun, after which the attempt starts again."""
        shared, host, ping = self._shared, endpoint.host, self.send_request.ping
        if endpoint.scheme == "http" and not shared.config.allow_http:
            raise NoAddress("The URL is http://, and this server only sends to https://.")
        if addresses := self._found.get(host) or shared.resolver.known(endpoint, fresh=ping):
            return addresses
        lookup = shared.resolver.lookup(host, fresh=ping)
        self._at_deadline(lambda: self._abandon(shared.resolver.timeout_error(host, lookup)))
        lookup.add_done_callback(partial(self._on_lookup, host))
        return None

    def _on_lookup(self, host: str, lookup: Lookup) -> None:
        if self._ended or lookup.cancelled():
            return
        if isinstance(error := lookup.exception(), Exception):
            self._abandon(error)
        elif found := lookup.result():
            self._found = {**self._found, host: found}
            self._go_back_to_queue()
        else:
            self._shared.resolver.lookup(host).add_done_callback(partial(self._on_lookup, host))

    # The OAuth2 token

    def _take_token(self, client: OAuth2Client) -> bool:
        """Whether it has one now. If not, it has ended or will start again."""
        grant, send_request = client.grant, self.send_request
        if not send_request.ping:  # which tries the credentials afresh
            if token := grant.current(self._now()):
                self._token = token
                return True
            if failure := grant.recent_failure():
                return self._do_without_new_token(client, failure)
        permits = partial(self._shared.gate.permits, self)
        if fetch := grant.fetch:
            grant.permits.append(permits)
            if self._deadline() < grant.fetch_deadline:
                self._at_deadline(partial(self._fail_as, no_token_in_time(send_request.timeout)))
        elif addresses := self._addresses_of(client.token_endpoint):
            grant.permits.append(permits)
            connections = self._shared.connections
            fetch = TokenFetch(
                connections, client, addresses, send_request, self._deadline()
            ).start()
        else:
            return False
        fetch.add_done_callback(partial(self._on_fetch, client))
        return False

    def _on_fetch(self, client: OAuth2Client, fetch: asyncio.Future[Fetched]) -> None:
        if self._ended:
            return
        if isinstance(fetched := fetch.result(), Exception):
            self._abandon(fetched)
        elif isinstance(fetched, Token):
            self._token = fetched
            self._go_back_to_queue()
        elif fetched.timed_out and self._duration() < self.send_request.timeout / 2:
            self._go_back_to_queue()  # the deadline was another attempt's
        elif self._do_without_new_token(client, fetched):
            self._go_back_to_queue()

    def _do_without_new_token(self, client: OAuth2Client, failure: Outcome) -> bool:
        """Takes the old token if that has time left, and otherwise fails."""
        if not (self.send_request.ping or failure.timed_out):
            self._token = client.grant.unexpired(self._now())
        if self._token is None:
            self._fail_as(failure)
        return self._token is not None

    def _renews_token(self, client: OAuth2Client, token: Token) -> bool:
        """After a 401."""
        if self._refused_token:
            token.refused_when_new_at = self.send_request.now
        elif client.grant.drop(token, self.send_request.now) or self.send_request.ping:
            self._token, self._refused_token = None, token
            self._go_back_to_queue()
            return True
        return False

    # The request

    def _send(self, addresses: tuple[str, ...]) -> None:
        send_request, destination, gate = self.send_request, self._destination, self._shared.gate
        if not gate.admit(self):
            return
        if self._request is None:
            headers, body = destination.builder.build(send_request.message, send_request.now)
            send_request.message.drop_content()  # the request has it, and it may be a megabyte
            self._request = header_lines(headers), body
        lines, body = self._request
        if self._token:
            lines = [*lines, f"Authorization: Bearer {self._token.text}"]
        post = Post(
            destination.account,
            destination.endpoint,
            lines,
            body,
            send_request.ping,
            send_request.priority,
            self._deadline(),
            partial(gate.let_through, self),
            destination.tls,
            destination.kind.reports_errors_in_2xx,
        )
        repeat, self._lost_connection = self._lost_connection, False
        exchange = self._exchange = Exchange(
            self._shared.connections, post, self._on_exchange, self._abandon, self._repeat
        )
        exchange.start(addresses, repeat=repeat)

    def _repeat(self) -> None:
        self._exchange, self._lost_connection = None, True
        self._go_back_to_queue()

    def _on_exchange(self, exchange: Exchange) -> None:
        self._exchange = None
        status, answer = exchange.transfer.status_code, exchange.transfer.answer
        if status is None:
            failure = exchange.failure(self.send_request.timeout, self._duration())
            self._fail(failure, written=exchange.transfer.requests_begun > 0)
        elif answer is None:
            self._end(outcome_of_status(status, self._duration()))
        else:
            client, token = self._destination.oauth2, self._token
            if status == HTTPStatus.FORBIDDEN and client and token:
                client.grant.renew_soon(token, self.send_request.now)
            refused = status == HTTPStatus.UNAUTHORIZED
            if not (refused and client and token and self._renews_token(client, token)):
                self._end(self._outcome_of_answer(status, answer))

    def _outcome_of_answer(self, status: int, answer: Response) -> Outcome:
        tokens = [token.text for token in (self._token, self._refused_token) if token]
        text = hide(answer.text_for_log(), tokens + self._destination.password_spellings)
        outcome = self._destination.kind.read_response(
            answer, self._destination.endpoint, system_clock()
        )
        outcome.duration_ms = self._duration()
        if about_tls := failures.in_answer(status, text, self._destination.tls):
            outcome.error = f"{outcome.error} {about_tls}"
        elif status == HTTPStatus.UNAUTHORIZED and tokens:
            outcome.error = f"{outcome.error} {_NEW_TOKEN_REFUSED}"
        if outcome.error or self.send_request.ping:
            outcome.response = text
        return outcome

    # Waiting and ending

    def _at_deadline(self, end: Callable[[], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            self._deadline() - time.monotonic(), end
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _go_back_to_queue(self) -> None:
        self._stop_timer()
        self.seconds_used = time.monotonic() - self._started_at
        self.resume()

    def _abandon(self, error: Exception) -> None:
        if isinstance(error, NoAddress):
            # With the endpoint's addresses known, it can only be about the token URL.
            reason = f"{NO_TOKEN} {error}" if self._addresses else str(error)
            self._fail_as(no_response(reason, 0, timed_out=isinstance(error, LookupTimedOut)))
        elif isinstance(error, Refused):
            self._end(NotSent())
        elif isinstance(error, OwnFault):
            self._end(NotSent(str(error)))
        else:
            self._end(self._shared.report_bug(error))

    def _fail_as(self, pattern: Outcome) -> None:
        self._fail(replace(pattern, duration_ms=self._duration()))

    def _fail(self, outcome: Outcome, *, written: bool = False) -> None:
        # A process that was frozen has used up the endpoint's time, or missed its answer.
        if self._shared.freezes.any_since(self._first_started_at):
            self._end(NotSent("the executor stood still during an attempt"))
        elif written or self.send_request.ping or self._shared.gate.permits(self):
            self._end(outcome)
        else:  # its delivery may be on hold by now, which must cost it no attempt
            self._end(NotSent())

    def _end(self, result: Outcome | NotSent) -> None:
        if self._ended:
            return
        self._ended = True
        self._shared.gate.leave(self)
        if self._timer:
            self._stop_timer()
        # A lookup or a fetch that hangs still refers to this attempt.
        self.send_request.message.drop_content()
        self._request = self._exchange = None
        self._shared.report(self.send_request.id, result)

    def _deadline(self) -> float:
        return self._started_at + self.send_request.timeout / SECOND

    def _duration(self) -> int:
        return round((time.monotonic() - self._started_at) * SECOND)

    def _now(self) -> int:
        return self.send_request.now + self._duration()
