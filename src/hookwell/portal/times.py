"""Times that a viewer types, in their own zone."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hookwell.domain.errors import Invalid
from hookwell.domain.times import SECOND
from hookwell.portal.visit import Visit

_known_zones = cache(available_timezones)


def zone_of(visit: Visit) -> tzinfo:
    """The script adds it to forms. Without script it is UTC."""
    return ZoneInfo(visit.query("zone")) if visit.query("zone") in _known_zones() else UTC


def typed_instant(visit: Visit, name: str) -> int | None:
    if not visit.query(name):
        return None
    try:
        local = datetime.fromisoformat(visit.query(name)).replace(tzinfo=zone_of(visit))
        return int(local.astimezone(UTC).timestamp() * SECOND)
    except (ValueError, OverflowError):
        raise Invalid("Give a time such as 2026-10-12T09:30.", name) from None
