"""Validates the email addresses that get an account's notices."""

import re
from collections.abc import Sequence

import idna

from hookwell.domain.errors import Invalid, quoted

MAX_EMAILS = 20

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LOCAL_PART = re.compile(rf"{_ATOM}(\.{_ATOM})*")


def check_emails(addresses: Sequence[str]) -> list[str]:
    if len(addresses) > MAX_EMAILS:
        raise Invalid(f"An account has at most {MAX_EMAILS} addresses.", "emails")
    trimmed = list(dict.fromkeys(address.strip() for address in addresses))
    for address in trimmed:
        ascii_address(address)
    return trimmed


def ascii_address(address: str) -> str:
    """Returns the address with an ASCII domain, which every mail server accepts."""
    local_part, _, domain = address.rpartition("@")
    # Mail libraries would decode =?...?= into something other than what was saved.
    if len(address) <= 254 and _LOCAL_PART.fullmatch(local_part) and "=?" not in local_part:
        try:
            ascii_domain = idna.encode(domain, uts46=True).decode()
        except UnicodeError:
            pass
        else:
            return f"{local_part}@{ascii_domain.removesuffix('.')}"
    raise Invalid(f"{quoted(address)} is not an address such as ops@example.com.", "emails")
