"""Turns a bearer token into a caller."""

import hmac
from functools import partial

from hookwell.actions.recent import Recent
from hookwell.domain.access import ADMIN, Caller, hash_token
from hookwell.domain.errors import Unauthorized
from hookwell.store import tokens
from hookwell.store.database import Database

_MAX_CACHED = 10_000


class Authenticator:
    def __init__(self, database: Database, admin_key: str) -> None:
        self._database = database
        self._admin_hash = hash_token(admin_key)
        self._cache: dict[str, Recent[Caller | None]] = {}

    def is_admin_key(self, text: str) -> bool:
        return hmac.compare_digest(hash_token(text), self._admin_hash)

    def tied_to_admin_key(self, token: str) -> str:
        """A hash of the token that no longer matches once the admin key is changed."""
        return hash_token(token + self._admin_hash)

    async def identify(self, token: str) -> Caller:
        hashed = hash_token(token)
        if hmac.compare_digest(hashed, self._admin_hash):
            return ADMIN
        if hashed not in self._cache:
            if len(self._cache) >= _MAX_CACHED:
                self.forget()
            self._cache[hashed] = Recent(partial(self._look_up, hashed))
        caller = await self._cache[hashed].get()
        if caller is None:
            raise Unauthorized("The token is unknown or has been revoked.")
        return caller

    def forget(self) -> None:
        self._cache.clear()

    async def _look_up(self, hashed: str) -> Caller | None:
        found = await self._database.read(tokens.find, hashed)
        return Caller(found.scope, f"token:{found.id}", found.account) if found else None
