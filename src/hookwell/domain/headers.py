"""Which custom headers a webhook may carry."""

import re
from collections.abc import Mapping

from hookwell.domain.errors import Invalid, quoted

MAX_HEADERS = 20
MAX_HEADER_BYTES = 8 * 1024

_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_PRINTABLE = re.compile(r"[ -~]*")
_RESERVED = frozenset(
    {
        "accept-encoding",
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


def is_reserved(name: str, brand: str) -> bool:
    # CGI-style servers read _ as -, so Webhook_Id would shadow Webhook-Id there.
    plain = name.lower().replace("_", "-")
    return plain in _RESERVED or plain.startswith(("proxy-", f"x-{brand_token(brand).lower()}-"))


def check_headers(headers: Mapping[str, str], brand: str) -> dict[str, str]:
    if len(headers) > MAX_HEADERS:
        raise _invalid(f"A webhook has at most {MAX_HEADERS} custom headers.")
    if sum(len(name) + len(value) for name, value in headers.items()) > MAX_HEADER_BYTES:
        raise _invalid(f"Custom headers are at most {MAX_HEADER_BYTES // 1024} KB together.")
    seen: set[str] = set()
    for name, value in headers.items():
        if not _TOKEN.fullmatch(name):
            raise _invalid(f"{quoted(name)} is not a valid header name.")
        if is_reserved(name, brand):
            raise _invalid(f"The header {quoted(name)} is reserved.")
        if name.lower() in seen:
            raise _invalid(f"The header {quoted(name)} is given twice: names ignore case.")
        if not _PRINTABLE.fullmatch(value):
            raise _invalid(
                f"The value of {quoted(name)} must be printable ASCII, without line breaks."
            )
        seen.add(name.lower())
    return {name: value.strip() for name, value in headers.items()}


def _invalid(message: str) -> Invalid:
    return Invalid(message, "headers")
