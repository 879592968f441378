"""Times that a viewer types, in their own zone."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hookwell.domain.errors import Invalid, Refusals, quoted
from hookwell.domain.times import SECOND, check_span
from hookwell.portal.page_request import PageRequest

_TIME = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?(?P<offset>Z|[+-]\d\d:[0-5]\d)?", re.ASCII
)

_FIRST_YEAR = 1969  # in which Unix time begins, west of Greenwich

_known_zones = cache(available_timezones)


def typed_span(request: PageRequest, refusals: Refusals) -> tuple[int | None, int | None]:
    """Reads `since` and `until`, and adds what is wrong with them to `refusals`."""
    since = until = None
    with refusals.noting():
        since = _instant(request, "since")
    with refusals.noting():
        until = _instant(request, "until")
        check_span(since, until)
    return since, until


def _instant(request: PageRequest, name: str) -> int | None:
    """Without an offset, a time is in `zone`, which portal.js adds to forms, or else in UTC."""
    text, zone = request.typed(name), request.typed("zone")
    if not text:
        return None
    match = _TIME.fullmatch(text)
    if match and not match["offset"] and zone and zone not in _known_zones():
        raise Invalid(f"The time zone {quoted(zone)} is not known here.", name)
    if match and int(text[:4]) < _FIRST_YEAR:
        raise Invalid(f"The year is {int(text[:4])}. Type all four digits of the year.", name)
    if match:
        with suppress(ValueError, OverflowError):
            typed = datetime.fromisoformat(text)
            placed = typed.replace(tzinfo=typed.tzinfo or ZoneInfo(zone or "UTC"))
            return max(0, round(placed.astimezone(UTC).timestamp() * SECOND))
    raise Invalid("Give a time such as 2026-10-12T09:30.", name)
