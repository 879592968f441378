"""When each token was last used. A request only notes it in memory."""

from dataclasses import replace

from hookwell.domain.records import Token
from hookwell.domain.times import MINUTE, Clock
from hookwell.store.admin import tokens
from hookwell.store.db.database import Database

_STORED_EVERY = MINUTE
_MOST_AT_ONCE = 200  # so that publishing does not wait long for the writer


class TokenUses:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._unstored: dict[str, int] = {}  # by token id
        self._stored_at: dict[str, int] = {}  # of those stored within the last minute

    def note(self, token: Token) -> None:
        self._unstored[token.id] = self._clock()

    def up_to_date(self, token: Token) -> Token:
        """With a use on this node that is not stored yet."""
        times = (token.last_used_at, self._unstored.get(token.id))
        return replace(token, last_used_at=max(filter(None, times), default=None))

    async def store_due(self) -> None:
        """Each token's first use at once, and then its latest once a minute."""
        now = self._clock()
        self._stored_at = {
            one: at for one, at in self._stored_at.items() if abs(now - at) < _STORED_EVERY
        }
        due = [one for one in self._unstored if one not in self._stored_at]
        await self._store(due)
        self._stored_at |= dict.fromkeys(due, now)

    async def store_all(self) -> None:
        await self._store(list(self._unstored))

    async def _store(self, ids: list[str]) -> None:
        for start in range(0, len(ids), _MOST_AT_ONCE):
            times = {one: self._unstored[one] for one in ids[start : start + _MOST_AT_ONCE]}
            await self._database.write(tokens.note_uses, times)
            for one, at in times.items():
                if self._unstored[one] == at:  # or it was used again meanwhile
                    del self._unstored[one]
