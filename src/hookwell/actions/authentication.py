"""Turns a bearer token into a caller."""

import hmac
import time

from hookwell.domain.access import ADMIN, Caller, hash_token
from hookwell.domain.errors import Unauthorized
from hookwell.store import tokens
from hookwell.store.database import Database

# Also the longest that a token revoked on another node keeps working on this one.
_CACHE_SECONDS = 0.5
_MAX_CACHED = 10_000


class Authenticator:
    def __init__(self, database: Database, admin_key: str) -> None:
        self._database = database
        self._admin_hash = hash_token(admin_key)
        self._cache: dict[str, tuple[float, Caller]] = {}

    def is_admin_key(self, text: str) -> bool:
        return hmac.compare_digest(hash_token(text), self._admin_hash)

    def tied_to_admin_key(self, token: str) -> str:
        """A hash of the token that no longer matches once the admin key is changed."""
        return hash_token(token + self._admin_hash)

    async def identify(self, token: str) -> Caller:
        hashed = hash_token(token)
        if hmac.compare_digest(hashed, self._admin_hash):
            return ADMIN
        now = time.monotonic()
        if (cached := self._cache.get(hashed)) and now < cached[0]:
            return cached[1]
        if len(self._cache) >= _MAX_CACHED:
            self.forget()
        # Should a token be revoked during the read, the answer goes into the forgotten cache.
        cache = self._cache
        found = await self._database.read(tokens.find, hashed)
        if found is None:
            raise Unauthorized("The token is unknown or has been revoked.")
        caller = Caller(found.scope, f"token:{found.id}", found.account)
        cache[hashed] = (now + _CACHE_SECONDS, caller)
        return caller

    def forget(self) -> None:
        self._cache = {}
