"""Fetches a webhook's OAuth2 token, once for all the attempts that wait for it."""

import asyncio
import time
from dataclasses import replace

import pycurl

from hookwell.domain.http import oauth2
from hookwell.domain.http.answers import Answer
from hookwell.domain.http.oauth2 import NO_TOKEN, Denial, Method, Token
from hookwell.domain.http.outcomes import Outcome, unanswered
from hookwell.domain.http.send_requests import SendRequest
from hookwell.domain.times import format_duration, system_clock
from hookwell.outbound import failures
from hookwell.outbound.destination import OAuth2Client
from hookwell.outbound.exchange import Connections, Exchange
from hookwell.outbound.handles import header_lines
from hookwell.outbound.tokens import Fetched
from hookwell.outbound.transfer import Post

_PEER = "token endpoint"


def no_token(reason: str, like: Outcome | None = None) -> Outcome:
    """It has no status, or the token endpoint's 410 or 429 would be taken for the endpoint's."""
    timed_out, not_connected = (like.timed_out, like.not_connected) if like else (False, False)
    return unanswered(f"{NO_TOKEN} {reason}", 0, timed_out=timed_out, not_connected=not_connected)


def no_token_in_time(timeout: int) -> Outcome:
    outcome = no_token(f"Timed out: the {_PEER} did not answer within {format_duration(timeout)}.")
    outcome.timed_out = True
    return outcome


class TokenFetch:
    """Has the priority and the deadline of the attempt that began it."""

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
        self._denials: dict[Method, Denial] = {}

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
            self._grant.may_ask,
            self._tls,
            wants_whole_answer=True,
        )
        exchange = Exchange(self._connections, post, self._on_exchange, self._grant.end_fetch)
        exchange.start(self._addresses)

    def _on_exchange(self, exchange: Exchange) -> None:
        transfer, tls = exchange.transfer, self._tls
        if transfer.status_code is not None and transfer.answer is not None:
            self._on_answer(transfer.status_code, transfer.answer)
        elif (
            transfer.error_code == pycurl.E_PEER_FAILED_VERIFICATION
            and not self._client.shares_host
            and (tls and tls.ca)
        ):
            # A private endpoint may have a public token endpoint. Adding the public authorities
            # to `ca` would have libcurl read them all for each connection.
            self._tls = tls.without_ca()
            self._ask()
        else:
            failure = exchange.failure(self._send_request.timeout, 0, _PEER)
            self._grant.end_fetch(no_token(failure.error or "", failure))

    def _on_answer(self, status: int, answer: Answer) -> None:
        grant, auth = self._grant, self._client.auth
        read = oauth2.read_answer(auth, status, answer, self._send_request.now)
        if isinstance(read, Token):
            grant.method = self._method
            grant.end_fetch(read)
            return
        self._denials[self._method] = read
        if time.monotonic() >= self._deadline:  # the body was cut off
            grant.end_fetch(no_token_in_time(self._send_request.timeout))
        elif about_tls := failures.in_answer(status, answer.text(), self._tls):
            grant.end_fetch(no_token(f"The {_PEER} answered {status}. {about_tls}"))
        elif method := oauth2.next_method(auth, self._denials):
            self._method = method
            self._ask()
        else:
            reason, said = oauth2.explain(self._denials)
            wait = answer.retry_after(system_clock()) if status in (429, 503) else None
            grant.end_fetch(replace(no_token(reason), response=said), wait or 0)
