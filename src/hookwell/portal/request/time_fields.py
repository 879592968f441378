"""Times that a viewer types, in their own zone."""

from datetime import UTC
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.times import SECOND, check_span, parse_time
from hookwell.portal.request.page_request import PageRequest

_GIVE_A_TIME = "Give a time such as 2026-10-12T09:30."
_FIRST_YEAR = 1969  # in which Unix time begins, west of Greenwich

_known_zones = cache(available_timezones)


def typed_span(request: PageRequest, refusals: ErrorList) -> tuple[int | None, int | None]:
    """Reads `since` and `until`, and adds what is wrong with them to `refusals`."""
    since = until = None
    with refusals.collect():
        since = _instant(request, "since")
    with refusals.collect():
        until = _instant(request, "until")
        check_span(since, until)
    return since, until


def _instant(request: PageRequest, name: str) -> int | None:
    """Without an offset, a time is in `zone`, which portal.js adds to forms, or else in UTC."""
    text, zone = request.typed(name), request.typed("zone")
    if not text:
        return None
    try:
        typed = parse_time(text, name)
    except Invalid:
        raise Invalid(_GIVE_A_TIME, name) from None
    if not typed.tzinfo and zone and zone not in _known_zones():
        raise Invalid(f"The time zone {quoted(zone)} is not known here.", name)
    if typed.year < _FIRST_YEAR:
        raise Invalid(f"The year is {typed.year}. Type all four digits of the year.", name)
    try:
        placed = typed.replace(tzinfo=typed.tzinfo or ZoneInfo(zone or "UTC"))
        return max(0, round(placed.astimezone(UTC).timestamp() * SECOND))
    except (ValueError, OverflowError):
        raise Invalid(_GIVE_A_TIME, name) from None
