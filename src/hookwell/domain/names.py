"""Validates the identifiers that users choose, and generates Hookwell's own."""

import hashlib
import os
import re
from collections.abc import Sequence

from hookwell.domain.errors import Invalid, NotFound, quoted

SYSTEM_ACCOUNT = "_system"
MAX_NAME_LENGTH = 255
MAX_TAGS = 10
ID_PATTERN = r"[!-.0-~]{1,255}"
EVENT_TYPE_PATTERN = r"[A-Za-z0-9_.:/\[\]-]{1,255}"

_ID = re.compile(ID_PATTERN)
_EVENT_TYPE = re.compile(EVENT_TYPE_PATTERN)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def check_id(value: str | int, field: str) -> str:
    text = str(value)
    if not _ID.fullmatch(text):
        raise Invalid(
            f"{quoted(text)} is not an id: use 1 to 255 printable ASCII characters "
            "without space or '/'.",
            field,
        )
    return text


def check_customer_account(value: str | int) -> str:
    account = check_id(value, "account")
    if account == SYSTEM_ACCOUNT:
        raise Invalid(f"The account {SYSTEM_ACCOUNT} is reserved for Hookwell itself.", "account")
    return account


def check_event_type(text: str, field: str = "event") -> str:
    if not _EVENT_TYPE.fullmatch(text):
        raise Invalid(
            f"{quoted(text)} is not an event type: use 1 to 255 letters, digits and _ . : / [ ] -",
            field,
        )
    return text


def check_ordering_key(value: str | int) -> str:
    key = str(value)
    if not (1 <= len(key) <= MAX_NAME_LENGTH and key.isprintable()):
        raise Invalid("An ordering key is 1 to 255 printable characters.", "ordering_key")
    return key


def check_tag(value: str | int, field: str = "tag") -> str:
    # A stray space must not hide an event from an erasure.
    tag = str(value).strip(" ")
    if not (1 <= len(tag) <= MAX_NAME_LENGTH and tag.isprintable()):
        raise Invalid("A tag is 1 to 255 printable characters.", field)
    return tag


def check_tags(values: Sequence[str | int]) -> tuple[str, ...]:
    if len(values) > MAX_TAGS:
        raise Invalid(f"An event has at most {MAX_TAGS} tags.", "tags")
    return tuple({check_tag(value, "tags") for value in values})


def check_label(text: str | None, field: str, limit: int) -> str | None:
    """Checks a name or description. It may have no control characters except tab and newline."""
    if text is not None and len(text) > limit:
        raise Invalid(f"Use at most {limit:,} characters.", field)
    if text is not None and _CONTROL.search(text):
        raise Invalid("Control characters are not allowed.", field)
    return text


def as_uuid(text: str) -> str | None:
    return text.lower() if _UUID.fullmatch(text.lower()) else None


def readings_of_id(pasted: str) -> list[str]:
    """Returns the ids that a pasted text may mean.

    They are the text itself, and the text without JSON's quotes and comma (in lower case, if it is
    a UUID).
    """
    bare = pasted.strip("\"',")
    return [one for one in dict.fromkeys([pasted, as_uuid(bare) or bare]) if is_id(one)]


def check_uuid(text: str, field: str) -> str:
    stored = as_uuid(text)
    if stored is None:
        raise Invalid(f"{quoted(text)} is not a UUID.", field)
    return stored


def existing_uuid(text: str, noun: str) -> str:
    """Returns the UUID in its stored form. Raises `NotFound` if the text is not a UUID."""
    stored = as_uuid(text)
    if stored is None:
        raise NotFound(noun)
    return stored


def new_event_id(now: int) -> str:
    """Returns a UUIDv7. Ids that are ordered by time are adjacent in the index."""
    return _format_uuid(f"{now:012x}{os.urandom(10).hex()}", version="7")


def delivery_id(webhook_id: str, event_id: str) -> str:
    """Returns the UUIDv5 of the event's id, with the webhook's id as the namespace."""
    namespace = bytes.fromhex(webhook_id.replace("-", ""))
    digest = hashlib.sha1(namespace + event_id.encode(), usedforsecurity=False)
    return _format_uuid(digest.hexdigest(), version="5")


def _format_uuid(digits: str, version: str) -> str:
    # This runs for every delivery, and the uuid module would take three times as long.
    variant = "89ab"[int(digits[16], 16) & 3]
    return (
        f"{digits[:8]}-{digits[8:12]}-{version}{digits[13:16]}-"
        f"{variant}{digits[17:20]}-{digits[20:32]}"
    )
