"""Which custom headers a webhook may carry."""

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
    return brand.replace(" ", "-")


def is_reserved(name: str, brand: str, freed: Container[str] = ()) -> bool:
    if name.lower() in freed:
        return False
    plain = _as_servers_read(name)
    return plain in _RESERVED or plain.startswith(("proxy-", f"x-{brand_token(brand).lower()}-"))


def check_headers(
    headers: Mapping[str, str], brand: str, field: str = "headers", freed: Container[str] = ()
) -> dict[str, str]:
    """`freed` are reserved names, in lower case, that these headers may have."""
    refusals, seen = ErrorList(), set[str]()
    if len(headers) > MAX_HEADERS:
        raise Invalid(f"A webhook has at most {MAX_HEADERS} custom headers.", field)
    if sum(len(name) + len(value) for name, value in headers.items()) > MAX_HEADER_BYTES:
        most = f"{MAX_HEADER_BYTES // 1024} KB"
        refusals.append(Invalid(f"Custom headers are at most {most} together.", field))
    for name, value in headers.items():
        faults = _faults(name, value, is_reserved(name, brand, freed), seen)
        refusals += (Invalid(fault, field, name) for fault in faults)
        seen.add(name.lower())
    refusals.raise_any()
    return {name: value.strip() for name, value in headers.items()}


def check_apart(custom: Iterable[str], of_wire: Iterable[str], field: str) -> None:
    taken = {_as_servers_read(name): name for name in custom}
    ErrorList(
        Invalid(
            f"{quoted(name)} cannot be both a custom header and one of the wire format.",
            field,
            taken[_as_servers_read(name)],
        )
        for name in of_wire
        if _as_servers_read(name) in taken
    ).raise_any()


def _faults(name: str, value: str, reserved: bool, earlier: Container[str]) -> Iterator[str]:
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
    # CGI-style servers read _ as -, so Webhook_Id would shadow Webhook-Id there.
    return name.lower().replace("_", "-")
