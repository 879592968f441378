"""Fetches and caches the OAuth2 access tokens of webhooks.

All attempts that need a webhook's token wait for one fetch, and then queue again. A token outlives
the webhook's `Destination`, which the executor forgets when the webhook is recalled or idle. A
token's times come from send requests, so they follow the node's clock.
"""

import asyncio
import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec
import pycurl

from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.endpoints.request import Target
from hookwell.domain.http import oauth2
from hookwell.domain.http.oauth2 import (
    NO_TOKEN,
    AccessToken,
    CredentialsMethod,
    FailedTokenResponse,
)
from hookwell.domain.http.outcomes import Outcome, no_response
from hookwell.domain.http.responses import Response
from hookwell.domain.http.send_requests import SendRequest
from hookwell.domain.http.urls import Endpoint
from hookwell.domain.times import MINUTE, SECOND, format_duration, system_clock
from hookwell.outbound import failures
from hookwell.outbound.curl.handles import header_lines
from hookwell.outbound.curl.transfer import Post
from hookwell.outbound.curl.webhook_tls import WebhookTls
from hookwell.outbound.exchange import Connections, Exchange

_MAX_GRANTS = 10_000  # more than a worker has lanes
_MIN_BACKOFF, _MAX_BACKOFF = SECOND, MINUTE  # after a failed fetch
_RENEWAL_INTERVAL = 5 * SECOND

# An outcome explains why there is no token. An exception is a failure on Hookwell's side.
Fetched = AccessToken | Outcome | Exception


class Grant:
    """The token for one webhook's client credentials, and the state of its renewal."""

    token: AccessToken | None = None
    method = CredentialsMethod.BASIC  # the method that the token endpoint last accepted
    fetch: asyncio.Future[Fetched] | None = None  # set while a fetch is running
    fetch_deadline = 0.0
    _failure: Outcome | None = None
    _backoff_until = 0.0
    _renewed_early_at = -math.inf

    def __init__(self) -> None:
        self.permits: list[Callable[[], bool]] = []  # of the attempts that wait for the fetch

    def may_write(self) -> bool:
        """Returns whether the gate permits any of the attempts that wait for the fetch."""
        return any(permits() for permits in self.permits)

    def current(self, now: int) -> AccessToken | None:
        return self.token if self.token and now < self.token.renew_at else None

    def unexpired(self, now: int) -> AccessToken | None:
        return self.token if self.token and now < self.token.expires_at else None

    def recent_failure(self) -> Outcome | None:
        """Returns the last failure during the backoff after it, when no token is fetched.

        Without the backoff, each delivery of a backlog would ask the token endpoint again.
        """
        return self._failure if time.monotonic() < self._backoff_until else None

    def drop(self, token: AccessToken, now: int) -> bool:
        """Drops a token that got a 401. Returns False if a new token would probably get one too."""
        refused_at = token.rejected_when_new_at
        if refused_at is not None and abs(now - refused_at) < _RENEWAL_INTERVAL:
            return False
        if self.token is token:  # otherwise it has already been replaced
            self.token = None
        return True

    def renew_soon(self, token: AccessToken, now: int) -> None:
        """Schedules an early renewal after a 403.

        A 403 may mean that the token is invalid, but also that no token would help. So these
        renewals are rate limited.
        """
        at = int(max(now, self._renewed_early_at + _RENEWAL_INTERVAL))
        if self.token is token and at < token.renew_at:
            token.renew_at = self._renewed_early_at = at

    def end_fetch(self, fetched: Fetched, asked_to_wait: int = 0) -> None:
        if isinstance(fetched, AccessToken):
            self.token, self._failure = fetched, None
        elif isinstance(fetched, Outcome) and not fetched.timed_out:
            backoff = min(max(asked_to_wait, _MIN_BACKOFF), _MAX_BACKOFF)
            self._failure, self._backoff_until = fetched, time.monotonic() + backoff / SECOND
        if fetch := self.fetch:
            self.fetch, self.permits = None, []
            fetch.set_result(fetched)


class Grants:
    """The grants of all webhooks. The least recently requested grant is forgotten first."""

    def __init__(self) -> None:
        self._grants = BoundedCache[bytes, Grant](_MAX_GRANTS)

    def of(self, target: Target) -> Grant:
        credentials = target.credentials
        owner = (target.webhook_id, target.url, credentials.auth, credentials.tls)
        key = hashlib.sha256(msgspec.json.encode(owner)).digest()
        grant = self._grants.get(key) or Grant()
        self._grants.put(key, grant)
        return grant


_PEER = "token endpoint"


@dataclass(frozen=True, slots=True, repr=False)
class OAuth2Client:
    account: str
    auth: dict[str, str]
    token_endpoint: Endpoint
    shares_host: bool  # whether the token URL has the same host as the webhook's URL
    tls: WebhookTls | None
    user_agent: str
    grant: Grant


def no_token(reason: str, like: Outcome | None = None) -> Outcome:
    """Returns the outcome of an attempt that could not get a token.

    The outcome has no status code. Otherwise a 410 or 429 from the token endpoint would look like a
    response from the webhook's endpoint.
    """
    timed_out, not_connected = (like.timed_out, like.not_connected) if like else (False, False)
    return no_response(f"{NO_TOKEN} {reason}", 0, timed_out=timed_out, not_connected=not_connected)


def no_token_in_time(timeout: int) -> Outcome:
    outcome = no_token(f"Timed out: the {_PEER} did not answer within {format_duration(timeout)}.")
    outcome.timed_out = True
    return outcome


class TokenFetch:
    """One fetch of a token, with the priority and deadline of the attempt that began it."""

    def __init__(
        self,
        connections: Connections,
        client: OAuth2Client,
        addresses: tuple[str, ...],
        send_request: SendRequest,
        deadline: float,
    ) -> None:
        self._connections, self._client, self._addresses = connections, client, addresses
        self._send_request, self._deadline = send_request, deadline
        self._grant = client.grant
        self._method, self._tls = client.grant.method, client.tls
        self._failed: dict[CredentialsMethod, FailedTokenResponse] = {}

    def start(self) -> asyncio.Future[Fetched]:
        fetch = self._grant.fetch = asyncio.get_running_loop().create_future()
        self._grant.fetch_deadline = self._deadline
        try:
            self._ask()
        except Exception as error:
            self._grant.end_fetch(error)
        return fetch

    def _ask(self) -> None:
        client = self._client
        headers, body = oauth2.token_request(client.auth, self._method)
        post = Post(
            client.account,
            client.token_endpoint,
            header_lines([*headers, ("User-Agent", client.user_agent)]),
            body,
            self._send_request.ping,
            self._send_request.priority,
            self._deadline,
            self._grant.may_write,
            self._tls,
            wants_whole_body=True,
        )
        exchange = Exchange(self._connections, post, self._on_exchange, self._grant.end_fetch)
        exchange.start(self._addresses)

    def _on_exchange(self, exchange: Exchange) -> None:
        transfer, tls = exchange.transfer, self._tls
        if transfer.status_code is not None and transfer.response is not None:
            self._on_response(transfer.status_code, transfer.response)
        elif (
            transfer.error_code == pycurl.E_PEER_FAILED_VERIFICATION
            and not self._client.shares_host
            and (tls and tls.ca)
        ):
            # An endpoint with a private CA may have a public token endpoint, so try again with the
            # public CAs. Adding them to `ca` instead would make libcurl parse them all for each
            # connection.
            self._tls = tls.without_ca()
            self._ask()
        else:
            failure = exchange.failure(self._send_request.timeout, 0, _PEER)
            self._grant.end_fetch(no_token(failure.error or "", failure))

    def _on_response(self, status: int, response: Response) -> None:
        grant, auth = self._grant, self._client.auth
        read = oauth2.read_response(auth, status, response, self._send_request.now)
        if isinstance(read, AccessToken):
            grant.method = self._method
            grant.end_fetch(read)
            return
        self._failed[self._method] = read
        if time.monotonic() >= self._deadline:  # the body was cut off
            grant.end_fetch(no_token_in_time(self._send_request.timeout))
        elif about_tls := failures.client_certificate_problem(status, response.text(), self._tls):
            grant.end_fetch(no_token(f"The {_PEER} answered {status}. {about_tls}"))
        elif method := oauth2.next_method(auth, self._failed):
            self._method = method
            self._ask()
        else:
            reason, response_text = oauth2.explain(self._failed)
            wait = response.retry_after(system_clock()) if status in (429, 503) else None
            grant.end_fetch(replace(no_token(reason), response=response_text), wait or 0)
