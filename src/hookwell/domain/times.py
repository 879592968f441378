"""Parses and formats times and durations. Inside Hookwell, both are whole milliseconds."""

import re
import time
from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from functools import lru_cache

from hookwell.domain.errors import Invalid, quoted

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MAX_DURATION = 36_500 * DAY

Clock = Callable[[], int]

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": SECOND, "ms": 1}
_DURATION = re.compile(r"(\d{1,15}(?:\.\d{1,9})?) ?(ms|s|m|h|d)", re.ASCII)
# ISO 8601, in its extended and basic forms, and as databases and Ruby, Go and Java print it.
_TIME = re.compile(
    r"""
    (?P<year>\d{4}) (?P<dash>-?) (?P<month>\d\d) (?P=dash) (?P<day>\d\d) [T ]
    (?P<hour>\d\d) (?P<colon>:?) (?P<minute>\d\d)
    (?: (?P=colon) (?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
    (?: [ ]? (?: (?P<utc>Z|UTC|GMT)
               | (?P<sign>[-+\u2212]) (?P<hours>[01]\d|2[0-3]) (?::?(?P<minutes>[0-5]\d))? )
        (?: \[[\w/+-]+] | (?<=\d)[ ][A-Z]{3,4} )? )?  # the zone's name adds nothing to its offset
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_MILLISECOND = timedelta(milliseconds=1)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def parse_duration(text: object, field: str | None = None) -> int:
    match = _DURATION.fullmatch(text.strip()) if isinstance(text, str) else None
    if not match:
        raise Invalid(f"{quoted(text)} is not a duration such as 500ms, 10s, 5m, 2h or 30d.", field)
    duration = round(float(match[1]) * _UNITS[match[2]])
    if duration > MAX_DURATION:
        raise Invalid(f"A duration is at most {format_duration(MAX_DURATION)}.", field)
    return duration


def format_duration(duration: int) -> str:
    unit = next((unit for unit, size in _UNITS.items() if duration and not duration % size), "s")
    return f"{duration // _UNITS[unit]}{unit}"


def parse_time(text: str, field: str) -> datetime:
    """Reads an ISO 8601 time to the millisecond. The result is naive if the text has no offset."""
    match = _TIME.fullmatch(text.strip())
    if not match:
        raise Invalid(
            f"{quoted(text)} is not an ISO 8601 time such as 2026-10-12T07:00:00Z.", field
        )
    year, month, day, hour, minute = map(int, match.group("year", "month", "day", "hour", "minute"))
    second = int(match["second"] or 0)
    microsecond = int((match["fraction"] or "")[:3].ljust(6, "0"))
    zone = timezone.utc if match["utc"] else None
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        zone = timezone(offset if match["sign"] == "+" else -offset)
    if second == 60 and minute == 59:  # a leap second
        second, microsecond = 59, 999_000
    try:
        if (hour, minute, second, microsecond) == (24, 0, 0, 0):  # the end of that day
            return datetime(year, month, day, tzinfo=zone) + timedelta(days=1)
        return datetime(year, month, day, hour, minute, second, microsecond, zone)
    except (ValueError, OverflowError) as error:
        raise _not_real(text, error, field) from None


def parse_instant(text: str, field: str) -> int:
    moment = parse_time(text, field)
    if moment.tzinfo is None:
        raise Invalid(
            f"{quoted(text)} has no offset. End it with Z or with an offset such as +02:00.", field
        )
    try:
        return (moment.astimezone(timezone.utc) - _EPOCH) // _MILLISECOND
    except OverflowError as error:
        raise _not_real(text, error, field) from None


def _not_real(text: str, error: Exception, field: str) -> Invalid:
    return Invalid(f"{quoted(text)} is not a real time: {error}.", field)


def check_span(since: int | None, until: int | None) -> None:
    if since is not None and until is not None and until <= since:
        raise Invalid("The end must be after the start.", "until")


def as_datetime(instant: int) -> datetime:
    return _EPOCH + instant * _MILLISECOND


@lru_cache(maxsize=1024)  # the events of a batch and the deliveries of an event share a time
def format_instant(instant: int) -> str:
    return as_datetime(instant).isoformat(timespec="milliseconds")[:-6] + "Z"
