"""Instants and durations. Inside Hookwell both are whole milliseconds."""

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
_INSTANT = re.compile(
    r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:[0-5]\d)?", re.ASCII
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


def parse_instant(text: str, field: str) -> int:
    match = _INSTANT.fullmatch(text.upper())
    if not match:
        raise Invalid(
            f"{quoted(text)} is not an RFC 3339 time such as 2026-10-12T07:00:00Z.", field
        )
    whole, fraction, offset = match.groups("")
    if not offset:
        raise Invalid(f"{quoted(text)} has no offset. End it with Z or one like +02:00.", field)
    if whole.endswith(":59:60"):  # a leap second
        whole, fraction = whole[:-2] + "59", "999"
    # Python 3.10 reads neither a Z nor a fraction of any length.
    plain = f"{whole}.{fraction[:3]:0<3}{offset.replace('Z', '+00:00')}"
    try:
        return (datetime.fromisoformat(plain).astimezone(timezone.utc) - _EPOCH) // _MILLISECOND
    except (ValueError, OverflowError) as error:
        raise Invalid(f"{quoted(text)} is not a real time: {error}.", field) from None


def check_span(since: int | None, until: int | None) -> None:
    if since is not None and until is not None and until <= since:
        raise Invalid("The end must be after the start.", "until")


def as_datetime(instant: int) -> datetime:
    return _EPOCH + instant * _MILLISECOND


@lru_cache(maxsize=1024)  # the events of a batch, and the deliveries of an event, share one
def format_instant(instant: int) -> str:
    return as_datetime(instant).isoformat(timespec="milliseconds")[:-6] + "Z"
