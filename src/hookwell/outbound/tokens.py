"""What is remembered of each webhook's OAuth2 token.

It outlives the webhook's `Destination`, which is forgotten after an idle second. A token's times
are those of orders, and so follow the node's clock.
"""

import asyncio
import hashlib
import math
import time
from collections import OrderedDict
from collections.abc import Callable

import msgspec

from hookwell.domain.http.oauth2 import Method, Token
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.request import Target
from hookwell.domain.times import MINUTE, SECOND

_MAX_GRANTS = 10_000  # more than a worker has lanes
_SHORTEST_REST, _LONGEST_REST = SECOND, MINUTE  # after a failed fetch
_FUTILE_FOR = 5 * SECOND

# An outcome says why there is no token. An exception is a fault on this side.
Fetched = Token | Outcome | Exception


class Grant:
    """The state of one webhook's client credentials."""

    token: Token | None = None
    method = Method.BASIC  # how the token endpoint last took the credentials
    fetch: asyncio.Future[Fetched] | None = None  # while one is running
    fetch_deadline = 0.0
    _failure: Outcome | None = None
    _rests_until = 0.0
    _renewed_early_at = -math.inf

    def __init__(self) -> None:
        self.permits: list[Callable[[], bool]] = []  # of the attempts that wait for the fetch

    def may_ask(self) -> bool:
        """The gate's check for a request to the token endpoint, which serves all who wait."""
        return any(permits() for permits in self.permits)

    def current(self, now: int) -> Token | None:
        return self.token if self.token and now < self.token.renew_at else None

    def unexpired(self, now: int) -> Token | None:
        return self.token if self.token and now < self.token.expires_at else None

    def recent_failure(self) -> Outcome | None:
        """While there is one nothing is fetched, or each delivery of a backlog would ask again."""
        return self._failure if time.monotonic() < self._rests_until else None

    def drop(self, token: Token, now: int) -> bool:
        """Drops a token that got a 401, unless another is likely to get the same."""
        refused_at = token.refused_when_new_at
        if refused_at is not None and abs(now - refused_at) < _FUTILE_FOR:
            return False
        if self.token is token:  # or it has been replaced already
            self.token = None
        return True

    def renew_soon(self, token: Token, now: int) -> None:
        """After a 403, which may mean a dead token. It may also mean that no token would help."""
        at = int(max(now, self._renewed_early_at + _FUTILE_FOR))
        if self.token is token and at < token.renew_at:
            token.renew_at = self._renewed_early_at = at

    def end_fetch(self, fetched: Fetched, asked_to_wait: int = 0) -> None:
        if isinstance(fetched, Token):
            self.token, self._failure = fetched, None
        elif isinstance(fetched, Outcome) and not fetched.timed_out:
            rest = min(max(asked_to_wait, _SHORTEST_REST), _LONGEST_REST)
            self._failure, self._rests_until = fetched, time.monotonic() + rest / SECOND
        if fetch := self.fetch:
            self.fetch, self.permits = None, []
            fetch.set_result(fetched)


class Grants:
    """Those that were asked for least recently are forgotten first."""

    def __init__(self) -> None:
        self._grants = OrderedDict[bytes, Grant]()

    def of(self, target: Target) -> Grant:
        credentials = target.credentials
        owner = (target.webhook_id, target.url, credentials.auth, credentials.tls)
        key = hashlib.sha256(msgspec.json.encode(owner)).digest()
        grant = self._grants.setdefault(key, Grant())
        self._grants.move_to_end(key)
        if len(self._grants) > _MAX_GRANTS:
            self._grants.popitem(last=False)
        return grant
