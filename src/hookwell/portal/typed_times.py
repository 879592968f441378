"""Times that a viewer types, in their own zone."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.times import SECOND
from hookwell.portal.page_request import PageRequest

_TIME = re.compile(
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?(?P<offset>Z|[+-]\d\d:[0-5]\d)?", re.ASCII
)

_known_zones = cache(available_timezones)


def zone_of(request: PageRequest) -> tzinfo:
    """Returns the viewer's zone, which portal.js adds to forms. Without script it is UTC."""
    return ZoneInfo(request.query("zone")) if request.query("zone") in _known_zones() else UTC


def typed_instant(request: PageRequest, name: str) -> int | None:
    """Reads a time from the query, in the viewer's zone unless it has an offset of its own."""
    text, zone = request.query(name), request.query("zone")
    if not text:
        return None
    match = _TIME.fullmatch(text)
    if match and not match["offset"] and zone and zone not in _known_zones():
        raise Invalid(f"The time zone {quoted(zone)} is not known here.", name)
    if match:
        with suppress(ValueError, OverflowError):
            typed = datetime.fromisoformat(text)
            placed = typed.replace(tzinfo=typed.tzinfo or zone_of(request))
            return round(placed.astimezone(UTC).timestamp() * SECOND)
    raise Invalid("Give a time such as 2026-10-12T09:30.", name)
