"""Takes one attempt through its DNS lookup, OAuth2 token, request and response.

All of these steps share one timeout. The attempt is driven by callbacks, because an asyncio task
for each attempt would cost a quarter more CPU time.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from types import MappingProxyType

from hookwell.domain.http.echoes import hide
from hookwell.domain.http.oauth2 import NO_TOKEN, AccessToken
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
from hookwell.outbound.gate import Gate, GatedAttempt, StoppedByGate
from hookwell.outbound.oauth2_tokens import Fetched, OAuth2Client, TokenFetch, no_token_in_time
from hookwell.outbound.timing import FreezeDetector

_NEW_TOKEN_REJECTED = "A new OAuth2 token did not help: check the scope and the audience."


@dataclass(frozen=True, slots=True)
class AttemptContext:
    """The services that all attempts of one sender share."""

    config: SenderConfig
    resolver: Resolver
    connections: Connections
    freezes: FreezeDetector
    gate: Gate
    enqueue: Callable[[SendRequest, "RunningAttempt"], None]
    report: Callable[[int, Outcome | NotSent], None]
    report_bug: Callable[[Exception], NotSent]


class RunningAttempt(GatedAttempt):
    """One send request, from its arrival in the executor until its result is reported.

    The sender calls `start` when the attempt reaches the front of the queue. After a DNS lookup or
    a token fetch, the attempt goes back into the queue and `start` is called again. A whole backlog
    may have waited for the same lookup, and must not start all at once. The attempt may also wait
    at the gate before each request. Time in the queue or at the gate is not the endpoint's fault,
    so it counts toward neither the timeout nor the duration.
    """

    _first_started_at = 0.0
    _started_at = 0.0  # moved forward by the time spent in the queue or at the gate
    # Set while waiting for a shared lookup or token fetch.
    _timer: asyncio.TimerHandle | None = None
    _found: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # lookup results, by host
    _addresses: tuple[str, ...] | None = None  # the endpoint's
    _request: tuple[list[str], bytes] | None = None  # header lines and body, without a token
    _token: AccessToken | None = None
    _rejected_token: AccessToken | None = None
    _exchange: Exchange | None = None  # set while a POST is running
    _lost_connection = False  # the next request repeats one whose pooled connection was closed
    _ended = False

    def __init__(
        self, context: AttemptContext, send_request: SendRequest, destination: Destination
    ) -> None:
        self._context = context
        self.send_request = send_request
        self._destination = destination
        context.gate.enter(self)

    def end_if_unwanted(self, now: float) -> bool:
        """Ends a queued attempt if it is recalled or too late. Returns whether it has ended."""
        if self.recalled or self.is_too_late(now):
            self._end(NotSent())
        return self._ended

    def resume(self) -> None:
        self._context.enqueue(self.send_request, self)

    def withdraw(self) -> None:
        if self._exchange:
            self._exchange.withdraw()
        else:
            self._end(NotSent())

    def start(self) -> None:
        """Runs the next step: a DNS lookup, a token fetch, or the request itself."""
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
                if client is None or self._token or self._get_token(client):
                    self._send(addresses)
        except Exception as error:
            self._abandon(error)

    # Lookups

    def _addresses_of(self, endpoint: Endpoint) -> tuple[str, ...] | None:
        """Returns the addresses. If a lookup is needed, starts it and returns None."""
        context, host, ping = self._context, endpoint.host, self.send_request.ping
        if endpoint.scheme == "http" and not context.config.allow_http:
            raise NoAddress("The URL is http://, and this server only sends to https://.")
        if addresses := self._found.get(host) or context.resolver.known(endpoint, fresh=ping):
            return addresses
        lookup = context.resolver.lookup(host, fresh=ping)
        self._at_deadline(lambda: self._abandon(context.resolver.timeout_error(host, lookup)))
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
            self._context.resolver.lookup(host).add_done_callback(partial(self._on_lookup, host))

    # The OAuth2 token

    def _get_token(self, client: OAuth2Client) -> bool:
        """Returns whether the attempt has a token. If not, it has ended or will start again."""
        grant, send_request = client.grant, self.send_request
        if not send_request.ping:  # a ping always fetches a new token, to test the credentials
            if token := grant.current(self._now()):
                self._token = token
                return True
            if failure := grant.recent_failure():
                return self._fall_back_to_old_token(client, failure)
        permits = partial(self._context.gate.permits, self)
        if fetch := grant.fetch:
            grant.permits.append(permits)
            if self._deadline() < grant.fetch_deadline:
                self._at_deadline(partial(self._fail_like, no_token_in_time(send_request.timeout)))
        elif addresses := self._addresses_of(client.token_endpoint):
            grant.permits.append(permits)
            connections = self._context.connections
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
        elif isinstance(fetched, AccessToken):
            self._token = fetched
            self._go_back_to_queue()
        elif fetched.timed_out and self._duration() < self.send_request.timeout / 2:
            self._go_back_to_queue()  # the fetch ran out of another attempt's time, so try again
        elif self._fall_back_to_old_token(client, fetched):
            self._go_back_to_queue()

    def _fall_back_to_old_token(self, client: OAuth2Client, failure: Outcome) -> bool:
        """Returns True if the old token is still usable. Otherwise fails the attempt."""
        if not (self.send_request.ping or failure.timed_out):
            self._token = client.grant.unexpired(self._now())
        if self._token is None:
            self._fail_like(failure)
        return self._token is not None

    def _renews_token(self, client: OAuth2Client, token: AccessToken) -> bool:
        """Handles a 401. Returns whether the request will be repeated with a new token."""
        if self._rejected_token:
            token.rejected_when_new_at = self.send_request.now
        elif client.grant.drop(token, self.send_request.now) or self.send_request.ping:
            self._token, self._rejected_token = None, token
            self._go_back_to_queue()
            return True
        return False

    # The request

    def _send(self, addresses: tuple[str, ...]) -> None:
        send_request, destination, gate = self.send_request, self._destination, self._context.gate
        if not gate.admit(self):
            return
        if self._request is None:
            headers, body = destination.builder.build(send_request.message, send_request.now)
            # The body contains the data, which may be a megabyte, so free the message's copy.
            send_request.message.drop_content()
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
            self._context.connections, post, self._on_exchange, self._abandon, self._repeat
        )
        exchange.start(addresses, repeat=repeat)

    def _repeat(self) -> None:
        self._exchange, self._lost_connection = None, True
        self._go_back_to_queue()

    def _on_exchange(self, exchange: Exchange) -> None:
        self._exchange = None
        status, response = exchange.transfer.status_code, exchange.transfer.response
        if status is None:
            failure = exchange.failure(self.send_request.timeout, self._duration())
            self._fail(failure, written=exchange.transfer.requests_begun > 0)
        elif response is None:
            self._end(outcome_of_status(status, self._duration()))
        else:
            client, token = self._destination.oauth2, self._token
            if status == HTTPStatus.FORBIDDEN and client and token:
                client.grant.renew_soon(token, self.send_request.now)
            rejected = status == HTTPStatus.UNAUTHORIZED
            if not (rejected and client and token and self._renews_token(client, token)):
                self._end(self._outcome_of_response(status, response))

    def _outcome_of_response(self, status: int, response: Response) -> Outcome:
        tokens = [token.text for token in (self._token, self._rejected_token) if token]
        text = hide(response.text_for_log(), tokens + self._destination.password_spellings)
        outcome = self._destination.kind.read_response(
            response, self._destination.endpoint, system_clock()
        )
        outcome.duration_ms = self._duration()
        if about_tls := failures.client_certificate_problem(status, text, self._destination.tls):
            outcome.error = f"{outcome.error} {about_tls}"
        elif status == HTTPStatus.UNAUTHORIZED and tokens:
            outcome.error = f"{outcome.error} {_NEW_TOKEN_REJECTED}"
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
        """Ends the attempt with the result that an exception calls for."""
        if isinstance(error, NoAddress):
            # If the endpoint's addresses are known, the failed lookup was for the token URL.
            reason = f"{NO_TOKEN} {error}" if self._addresses else str(error)
            self._fail_like(no_response(reason, 0, timed_out=isinstance(error, LookupTimedOut)))
        elif isinstance(error, StoppedByGate):
            self._end(NotSent())
        elif isinstance(error, OwnFault):
            self._end(NotSent(str(error)))
        else:
            self._end(self._context.report_bug(error))

    def _fail_like(self, pattern: Outcome) -> None:
        """Fails with a copy of a shared outcome, and this attempt's own duration."""
        self._fail(replace(pattern, duration_ms=self._duration()))

    def _fail(self, outcome: Outcome, *, written: bool = False) -> None:
        # If this process was frozen, it may have used up the endpoint's time or missed the
        # response. That must not count against the endpoint.
        if self._context.freezes.any_since(self._first_started_at):
            self._end(NotSent("the executor was frozen during an attempt"))
        elif written or self.send_request.ping or self._context.gate.permits(self):
            self._end(outcome)
        else:  # without a permit, the delivery may be on hold, so this must not count as an attempt
            self._end(NotSent())

    def _end(self, result: Outcome | NotSent) -> None:
        if self._ended:
            return
        self._ended = True
        self._context.gate.leave(self)
        if self._timer:
            self._stop_timer()
        # Free the large data, because a lookup or token fetch that hangs still refers to this
        # attempt.
        self.send_request.message.drop_content()
        self._request = self._exchange = None
        self._context.report(self.send_request.id, result)

    def _deadline(self) -> float:
        return self._started_at + self.send_request.timeout / SECOND

    def _duration(self) -> int:
        return round((time.monotonic() - self._started_at) * SECOND)

    def _now(self) -> int:
        return self.send_request.now + self._duration()
