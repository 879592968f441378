"""Narrows down which feeds may have changed, so that a poll costs little however many wait."""

import math
import time
from typing import NamedTuple

from hookwell.store.db.database import Database
from hookwell.store.db.pools import PATIENCE_SECONDS
from hookwell.store.log import feeds

_CHECK_ALL_SECONDS = 5  # for what leaves no trace here, such as a restore
_AFTER_REVOKING_SECONDS = 1.5  # a cached token may let a request in for most of this time


class Suspects(NamedTuple):
    accounts: set[str] | None  # None for all
    tokens: bool  # whether any may have been revoked


class FeedChanges:
    """Follows events by pk. One that is missing may still be committing, so it is asked again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._newest_pk = 0
        self._gaps: dict[int, float] = {}  # by pk, until when it may still appear
        self._revocations = -1
        self._checked_all_at = self._revoked_at = self._lost_track_at = -math.inf

    async def since_last_time(self) -> Suspects:
        news = await self._database.read(feeds.news, self._newest_pk, list(self._gaps))
        now = time.monotonic()
        gaps = dict.fromkeys(news.span, now + PATIENCE_SECONDS) | self._gaps
        self._gaps = {pk: end for pk, end in gaps.items() if end > now and pk not in news.accounts}
        if news.revocations != self._revocations:
            self._revocations, self._revoked_at = news.revocations, now
        if news.span.start != self._newest_pk + 1:
            self._lost_track_at = now
        # Any of the pks that were passed over may be a gap, for as long as a commit can take.
        is_whole = now - self._lost_track_at >= PATIENCE_SECONDS
        self._newest_pk = news.span.stop - 1
        if now - self._checked_all_at >= _CHECK_ALL_SECONDS:
            self._checked_all_at = now
            return Suspects(None, tokens=True)
        accounts = set(filter(None, news.accounts.values())) if is_whole else None
        return Suspects(accounts, tokens=now - self._revoked_at < _AFTER_REVOKING_SECONDS)
