"""Turns a bearer token into a caller."""

import asyncio
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from hookwell.domain.access import ADMIN, TOKEN_CREDENTIAL, Caller, hash_token
from hookwell.domain.errors import Unauthorized, Unavailable
from hookwell.domain.records import Token
from hookwell.domain.vault import Vault
from hookwell.runtime.refreshing_cache import RefreshingCache
from hookwell.store.admin import tokens
from hookwell.store.db.database import Database

_MAX_CACHED = 10_000


@dataclass
class _Lookup:
    hashes: set[str] = field(default_factory=set)
    found: dict[str, Token] | Unavailable | None = None


class Authenticator:
    def __init__(self, database: Database, admin_key: str, vault: Vault) -> None:
        self._database = database
        self._admin_hash = hash_token(admin_key)
        self._peppers = vault.peppers
        self._cache: dict[str, RefreshingCache[Caller | None]] = {}
        self._one_lookup = asyncio.Lock()
        self._next_lookup = _Lookup()

    def is_admin_key(self, text: str) -> bool:
        return hmac.compare_digest(hash_token(text), self._admin_hash)

    def console_hash(self, token: str) -> str:
        """A hash of the token that no longer matches once the admin key is changed."""
        return hash_token(token + self._admin_hash)

    def portal_hashes(self, token: str) -> list[str]:
        """The same for a customer's token, one for each encryption key, newest first.

        Without that key, the token and a copy of the database cannot test guesses of the admin key.
        """
        tied = self.console_hash(token).encode()
        return [hmac.new(pepper, tied, "sha256").hexdigest() for pepper in self._peppers]

    async def identify(self, token: str) -> Caller:
        hashed = hash_token(token)
        if hmac.compare_digest(hashed, self._admin_hash):
            return ADMIN
        return await self._holder_of(hashed)

    async def confirm(self, caller: Caller) -> None:
        """For a request that stays open: raises if its token has been revoked meanwhile."""
        if caller.credential.startswith(TOKEN_CREDENTIAL):
            await self._holder_of(caller.credential.removeprefix(TOKEN_CREDENTIAL))

    async def revoked_among(self, credentials: Iterable[str]) -> set[str]:
        """With one query. `confirm` refuses those from then on."""
        hashes = [
            one.removeprefix(TOKEN_CREDENTIAL)
            for one in credentials
            if one.startswith(TOKEN_CREDENTIAL)
        ]
        revoked = await self._database.read(tokens.missing, hashes) if hashes else set()
        for hashed in revoked:
            self._cache.pop(hashed, None)
        return {TOKEN_CREDENTIAL + hashed for hashed in revoked}

    def forget(self) -> None:
        self._cache.clear()

    async def _holder_of(self, hashed: str) -> Caller:
        if hashed not in self._cache:
            if len(self._cache) >= _MAX_CACHED:
                self.forget()
            self._cache[hashed] = RefreshingCache(partial(self._look_up, hashed))
        caller = await self._cache[hashed].get()
        if caller is None:
            raise Unauthorized("The token is unknown or has been revoked.")
        return caller

    async def _look_up(self, hashed: str) -> Caller | None:
        found = await self._find(hashed)
        if found is None:
            return None
        credential = TOKEN_CREDENTIAL + hashed
        return Caller(found.scope, f"token:{found.id}", found.account, credential=credential)

    async def _find(self, hashed: str) -> Token | None:
        """Tokens that are asked for during one query share the next, and so one reader."""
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
