"""Reads the From and Until fields of a form, in the viewer's time zone."""

from datetime import UTC
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.times import SECOND, check_span, parse_time
from hookwell.portal.request.page_request import PageRequest

_INVALID_TIME = "Enter a time such as 2026-10-12T09:30."
_FIRST_YEAR = 1969  # west of Greenwich, Unix time 0 falls in 1969

_known_zones = cache(available_timezones)


def read_time_span(request: PageRequest, errors: ErrorList) -> tuple[int | None, int | None]:
    """Returns `since` and `until` in Unix milliseconds, and records any errors in them."""
    since = until = None
    with errors.collect():
        since = _instant(request, "since")
    with errors.collect():
        until = _instant(request, "until")
        check_span(since, until)
    return since, until


def _instant(request: PageRequest, name: str) -> int | None:
    """Reads one time. If it has no UTC offset, it is in the time zone that `zone` names.

    portal.js fills in `zone`. Without JavaScript, the zone is UTC.
    """
    text, zone = request.param(name), request.param("zone")
    if not text:
        return None
    try:
        typed = parse_time(text, name)
    except Invalid:
        raise Invalid(_INVALID_TIME, name) from None
    if not typed.tzinfo and zone and zone not in _known_zones():
        raise Invalid(f"The time zone {quoted(zone)} is not known to this server.", name)
    if typed.year < _FIRST_YEAR:
        raise Invalid(f"The year is {typed.year}. Type all four digits of the year.", name)
    try:
        placed = typed.replace(tzinfo=typed.tzinfo or ZoneInfo(zone or "UTC"))
        return max(0, round(placed.astimezone(UTC).timestamp() * SECOND))
    except (ValueError, OverflowError):
        raise Invalid(_INVALID_TIME, name) from None
