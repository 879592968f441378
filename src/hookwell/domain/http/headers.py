"""Checks a webhook's custom headers, and says which header names Hookwell reserves."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping

from hookwell.domain.errors import ErrorList, Invalid, quoted

MAX_HEADERS = 20
MAX_HEADER_BYTES = 8 * 1024

_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_PRINTABLE = re.compile(r"[ -~]*")
_RESERVED = frozenset(
    {
        "connection",
        "content-encoding",
        "content-length",
        "content-range",
        "content-type",
        "expect",
        "host",
        "http2-settings",
        "keep-alive",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade",
        "user-agent",
        "webhook-id",
        "webhook-signature",
        "webhook-timestamp",
    }
)


def brand_token(brand: str) -> str:
    """Returns the brand as it appears in header names, such as X-Acme-Cloud-Signature."""
    return brand.replace(" ", "-")


def is_reserved(name: str, brand: str, freed: Container[str] = ()) -> bool:
    """Returns whether only Hookwell may set the header. `freed` lists exceptions in lower case."""
    if name.lower() in freed:
        return False
    plain = _as_servers_read(name)
    return plain in _RESERVED or plain.startswith(("proxy-", f"x-{brand_token(brand).lower()}-"))


def check_headers(
    headers: Mapping[str, str], brand: str, field: str = "headers", freed: Container[str] = ()
) -> dict[str, str]:
    """Returns the headers with their values stripped, or raises an error for each invalid one.

    `freed` lists reserved names, in lower case, that these headers may use.
    """
    errors, seen = ErrorList(), set[str]()
    if len(headers) > MAX_HEADERS:
        raise Invalid(f"A webhook can have at most {MAX_HEADERS} custom headers.", field)
    if sum(len(name) + len(value) for name, value in headers.items()) > MAX_HEADER_BYTES:
        limit = f"{MAX_HEADER_BYTES // 1024} KB"
        errors.append(Invalid(f"Custom headers can be at most {limit} in total.", field))
    for name, value in headers.items():
        problems = _problems(name, value, is_reserved(name, brand, freed), seen)
        errors += (Invalid(problem, field, name) for problem in problems)
        seen.add(name.lower())
    errors.raise_any()
    return {name: value.strip() for name, value in headers.items()}


def check_apart(custom: Iterable[str], wire_headers: Iterable[str], field: str) -> None:
    """Raises an error for each name that is both a custom header and one of the wire format."""
    custom_names = {_as_servers_read(name): name for name in custom}
    ErrorList(
        Invalid(
            f"{quoted(name)} cannot be both a custom header and one of the wire format.",
            field,
            custom_names[_as_servers_read(name)],
        )
        for name in wire_headers
        if _as_servers_read(name) in custom_names
    ).raise_any()


def _problems(name: str, value: str, reserved: bool, earlier: Container[str]) -> Iterator[str]:
    if not name:
        yield "A header needs a name."
    elif not _TOKEN.fullmatch(name):
        yield f"{quoted(name)} is not a valid header name."
    elif reserved:
        yield f"The header {quoted(name)} is reserved."
    elif name.lower() in earlier:
        yield f"The header {quoted(name)} is given twice: names ignore case."
    if not _PRINTABLE.fullmatch(value):
        yield f"The value of {quoted(name)} must be printable ASCII, without line breaks."


def _as_servers_read(name: str) -> str:
    # CGI-style servers read _ as -, so Webhook_Id could override Webhook-Id there.
    return name.lower().replace("_", "-")
