"""Identifies the caller from a bearer token, and records when each token was last used."""

import asyncio
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from hookwell.domain.access import ADMIN, TOKEN_CREDENTIAL, Caller, hash_token
from hookwell.domain.bounded_cache import BoundedCache
from hookwell.domain.errors import Unauthorized, Unavailable
from hookwell.domain.records import Token
from hookwell.domain.times import MINUTE, Clock
from hookwell.domain.vault import Vault
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.store.admin import tokens
from hookwell.store.db.database import Database

_STORED_EVERY = MINUTE
_MOST_AT_ONCE = 200  # keeps the transaction short, so that publishing is not delayed


class TokenUses:
    """Collects the times at which tokens are used, so that a request needs no write for this."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._unstored: dict[str, int] = {}  # by token id
        self._stored_at: dict[str, int] = {}  # for the tokens stored within the last minute
        # The uses that were stored within the last minute. A request may have read its token's row
        # just before the use was stored.
        self._stored: dict[str, int] = {}

    def note(self, token: Token) -> None:
        self._unstored[token.id] = self._clock()

    def up_to_date(self, token: Token) -> Token:
        """Returns the token with its latest use on this node, even if that is not stored yet."""
        times = (token.last_used_at, self._stored.get(token.id), self._unstored.get(token.id))
        return replace(token, last_used_at=max(filter(None, times), default=None))

    async def store_due(self) -> None:
        """Stores each token's first use at once, and then its latest use once a minute."""
        now = self._clock()
        self._stored_at = {
            one: at for one, at in self._stored_at.items() if abs(now - at) < _STORED_EVERY
        }
        self._stored = {one: at for one, at in self._stored.items() if one in self._stored_at}
        due = [one for one in self._unstored if one not in self._stored_at]
        await self._store(due)
        self._stored_at |= dict.fromkeys(due, now)

    async def store_all(self) -> None:
        await self._store(list(self._unstored))

    async def _store(self, ids: list[str]) -> None:
        for start in range(0, len(ids), _MOST_AT_ONCE):
            times = {one: self._unstored[one] for one in ids[start : start + _MOST_AT_ONCE]}
            await self._database.write(tokens.note_uses, times)
            self._stored |= times
            for one, at in times.items():
                if self._unstored[one] == at:  # otherwise it was used again meanwhile
                    del self._unstored[one]


_MAX_CACHED = 10_000


@dataclass
class _Lookup:
    hashes: set[str] = field(default_factory=set)
    found: dict[str, Token] | Unavailable | None = None


class _Identity(NamedTuple):
    token: Token
    caller: Caller


class Authenticator:
    """Checks tokens, using a cache that notices a revocation on another node within a second."""

    def __init__(self, database: Database, admin_key: str, vault: Vault, clock: Clock) -> None:
        self.uses = TokenUses(database, clock)
        self._clock = clock
        self._database = database
        self._admin_hash = hash_token(admin_key)
        self._peppers = vault.peppers
        self._cache = BoundedCache[str, RefreshingCache[_Identity | None]](_MAX_CACHED)
        self._expiries = BoundedCache[str, int](_MAX_CACHED)  # of cached tokens, by credential
        self._one_lookup = asyncio.Lock()
        self._next_lookup = _Lookup()

    def is_admin_key(self, text: str) -> bool:
        return hmac.compare_digest(hash_token(text), self._admin_hash)

    def console_hash(self, token: str) -> str:
        """Returns a hash of a sign-in's token that stops matching when the admin key changes."""
        return hash_token(token + self._admin_hash)

    def portal_hashes(self, token: str) -> list[str]:
        """Returns the same kind of hash for a portal token, once per encryption key, newest first.

        The encryption key is mixed in so that a customer with a token and a copy of the database
        cannot test guesses of the admin key.
        """
        tied = self.console_hash(token).encode()
        return [hmac.new(pepper, tied, "sha256").hexdigest() for pepper in self._peppers]

    async def identify(self, token: str) -> Caller:
        hashed = hash_token(token)
        if hmac.compare_digest(hashed, self._admin_hash):
            return ADMIN
        identity = await self._identity_of(hashed)
        self.uses.note(identity.token)
        return identity.caller

    async def confirm(self, caller: Caller) -> None:
        """Raises if the caller's token has expired or been revoked since it was identified."""
        if caller.credential.startswith(TOKEN_CREDENTIAL):
            await self._identity_of(caller.credential.removeprefix(TOKEN_CREDENTIAL))

    def expiry_of(self, credential: str) -> int | None:
        """Returns when the token expires. Call it right after `identify`, which caches the time."""
        return self._expiries.get(credential)

    async def ended_among(self, credentials: Iterable[str]) -> set[str]:
        """Returns the credentials that have expired or been revoked, using one query.

        `confirm` rejects them from then on.
        """
        hashes = [
            one.removeprefix(TOKEN_CREDENTIAL)
            for one in credentials
            if one.startswith(TOKEN_CREDENTIAL)
        ]
        ended = await self._database.read(tokens.ended, hashes, self._clock()) if hashes else set()
        for hashed in ended:
            self._cache.discard(hashed)
        return {TOKEN_CREDENTIAL + hashed for hashed in ended}

    def forget(self) -> None:
        self._cache.clear()
        self._expiries.clear()

    async def _identity_of(self, hashed: str) -> _Identity:
        if (cached := self._cache.get(hashed)) is None:
            cached = RefreshingCache(partial(self._look_up, hashed))
            self._cache.put(hashed, cached)
        identity = await cached.get()
        if identity is None:
            raise Unauthorized("The token is unknown or has been revoked.")
        if identity.token.has_expired(self._clock()):
            raise Unauthorized("The token has expired.")
        return identity

    async def _look_up(self, hashed: str) -> _Identity | None:
        found = await self._find(hashed)
        if found is None:
            return None
        credential = TOKEN_CREDENTIAL + hashed
        if found.expires_at is not None:
            self._expiries.put(credential, found.expires_at)
        return _Identity(found, Caller.of_token(found, credential))

    async def _find(self, hashed: str) -> Token | None:
        """Looks up a token. All lookups that arrive during one query share the next query."""
        lookup = self._next_lookup
        lookup.hashes.add(hashed)
        async with self._one_lookup:
            if lookup.found is None:
                if lookup is self._next_lookup:
                    self._next_lookup = _Lookup()
                try:
                    lookup.found = await self._database.read(tokens.find_all, lookup.hashes)
                except Unavailable as error:
                    lookup.found = error
        if isinstance(lookup.found, Unavailable):
            raise lookup.found
        return lookup.found.get(hashed)
