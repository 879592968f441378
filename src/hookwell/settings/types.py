"""The types of the settings' values, with strict validation.

An error message here follows the name of the setting, as in "HOOKWELL_TIMEOUT: must be ...".
"""

import contextlib
import ipaddress
import os
import re
from email.utils import formataddr, unquote
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    PlainValidator,
)

from hookwell.domain.emails import ascii_address
from hookwell.domain.errors import quoted
from hookwell.domain.http.addresses import Network
from hookwell.domain.http.urls import bracketed
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.times import parse_duration
from hookwell.settings.memory import parse_memory

T = TypeVar("T")


class HostPort(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{bracketed(self.host)}:{self.port}"


def _split_items(value: object) -> object:
    if isinstance(value, str):
        items = [item.strip() for item in re.split(r"[,\n]", value) if item.strip()]
        if "," in value and not items:
            raise ValueError("has commas but no items")
        return items
    return value


def _check_host(host: str) -> None:
    """Rejects unusual IP addresses. The system reads 10.1 as 10.0.0.1, and 010.0.0.1 as 8.0.0.1."""
    if ":" in host or re.fullmatch(r"(.*\.)?([0-9]+|0[xX][0-9a-fA-F]*)\.?", host):
        try:
            ipaddress.ip_address(host)
        except ValueError:
            raise ValueError("has a host that is neither a name nor a full IP address") from None


def _listen_address(value: object) -> HostPort:
    match = re.fullmatch(r"(?:\[(.+)]|([^:\s]*)):([0-9]{1,5})", str(value))
    if not match or int(match[3]) > 65535:
        raise ValueError(f"{quoted(value)} is not host:port, such as 127.0.0.1:8470")
    host = match[1] or match[2] or "0.0.0.0"
    _check_host(host)
    return HostPort(host, int(match[3]))


def _name_server(value: object) -> HostPort:
    text = str(value)
    has_port = re.fullmatch(r"(\[.+]|[^:]+):.*", text)
    server = _listen_address(text) if has_port else HostPort(re.sub(r"^\[(.+)]$", r"\1", text), 53)
    ipaddress.ip_address(server.host)
    if server.port == 0:
        raise ValueError(f"{quoted(value)} has port 0")
    return server


def _url(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        # The messages do not include the URL, because it may contain a password.
        try:
            parts = urlsplit(url)
            valid = parts.scheme in schemes and parts.port != 0 and url.isprintable()
        except ValueError:
            raise ValueError(
                "is not a valid URL; percent-encode any special characters in the password"
            ) from None
        if not valid or not parts.hostname:
            raise ValueError(
                "must be a URL that starts with " + " or ".join(f"{s}://" for s in schemes)
            )
        if not re.fullmatch(r"(.*@)?(\[[^]]+]|[\w.{}-]+)(:[0-9]*)?", parts.netloc):
            raise ValueError("must name one host")
        _check_host(parts.hostname)
        return parts.scheme + url[len(parts.scheme) :]

    return AfterValidator(check)


def _server_only(url: str) -> str:
    parts = urlsplit(url)
    if not re.fullmatch("[a-z]+://[^/?#]+/?", url):
        raise ValueError(
            "cannot have a path or a query; percent-encode any special characters in the password"
        )
    if parts.password and not parts.username and parts.scheme.startswith("smtp"):
        raise ValueError("has a password but no user")
    return url


def _link(url: str) -> str:
    for placeholder in re.findall(r"\{+[\w -]*}+", url):
        if placeholder not in ("{account}", "{webhook}"):
            raise ValueError(
                f"supports the placeholders {{account}} and {{webhook}}, but not "
                f"{quoted(placeholder)}"
            )
    return url


def _matching(pattern: str, demand: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(demand)
        return text

    return AfterValidator(check)


def _mailbox(text: str) -> str:
    # `parseaddr` is not used, because it extracts some address from almost any text.
    match = re.fullmatch(r'(?:("(?:[^"\\]|\\.)*"|[^<>@]*?) *<([^<>]+)>)|([^<>]+)', text)
    if match and not re.search(r"[\x00-\x1f\x7f\x85\u2028\u2029]", text):
        with contextlib.suppress(ValueError):
            address = ascii_address((match[2] or match[3]).strip())
            return formataddr((unquote(match[1] or ""), address))
    raise ValueError("must be one address, such as Acme <webhooks@example.com>")


def _whole_number(value: object) -> object:
    if not is_whole_number(str(value).strip(), signs="+-"):
        raise ValueError(f"{quoted(value)} is not a whole number, such as 20")
    return value


def _logo(text: str) -> str:
    is_file = os.path.isfile(text)  # noqa: PTH113 - Path.is_file raises for an overlong name
    if not re.match(r"https?://[A-Za-z0-9.:-]+/", text) and not is_file:
        raise ValueError("must be an image's URL, or an image file")
    return text


def _positive(duration: int) -> int:
    if duration == 0:
        raise ValueError("must be longer than zero")
    return duration


Listed = Annotated[tuple[T, ...], BeforeValidator(_split_items)]
AnyCase = Annotated[T, BeforeValidator(lambda text: str(text).lower())]
Duration = Annotated[int, BeforeValidator(lambda text: parse_duration(text))]
Count = Annotated[int, BeforeValidator(_whole_number)]
Memory = Annotated[int, BeforeValidator(parse_memory)]
Span = Annotated[Duration, AfterValidator(_positive)]
Cidr = Annotated[Network, PlainValidator(lambda text: ipaddress.ip_network(str(text)))]
UserPath = Annotated[Path, AfterValidator(lambda path: path.expanduser())]
AdminKey = Annotated[str, _matching("[!-~]{24,}", "must be 24 or more ASCII characters, no spaces")]
EncryptionKey = Annotated[str, _matching(".{32,}", "each key must have 32 characters or more")]
Brand = Annotated[
    str,
    _matching(
        r"[A-Za-z0-9]([A-Za-z0-9 .-]{0,62}[A-Za-z0-9])?",
        "is used in header names, so it can only contain ASCII letters and digits, with spaces, "
        "dots or hyphens between them",
    ),
]
Origin = Annotated[
    str,
    _matching(
        r"https?://(\*\.)?[A-Za-z0-9.-]+(:[0-9]+)?/?",
        "each must be an origin such as https://app.example.com, without a path",
    ),
]
BaseUrl = Annotated[str, _url("https", "http"), _matching("[^?#; ]*", "cannot have a query")]
Link = Annotated[str, _url("https", "http"), AfterValidator(_link)]
ProxyUrl = Annotated[str, _url("http", "https"), AfterValidator(_server_only)]
SmtpUrl = Annotated[str, _url("smtp", "smtps"), AfterValidator(_server_only)]
# Only the scheme of these URLs is checked, because libpq accepts more than a URL parser does.
DatabaseUrl = Annotated[
    str,
    _matching("postgres(ql)?://.*", "must be a URL that starts with postgresql:// or postgres://"),
]
OutboxUrl = Annotated[
    str,
    _matching(
        "postgres(ql)?://.*|sqlite:///.+",
        "must be postgresql://..., sqlite:///relative.db or sqlite:////absolute.db",
    ),
]
ListenAddress = Annotated[HostPort, PlainValidator(_listen_address)]
NameServer = Annotated[HostPort, PlainValidator(_name_server)]
Logo = Annotated[str, AfterValidator(_logo)]
Color = Annotated[str, _matching("#([0-9a-fA-F]{3}){1,2}", "must be a hex colour, such as #2f5fe0")]
Mailbox = Annotated[str, AfterValidator(_mailbox)]
LogLevel = Literal["debug", "info", "warning", "error"]
ThemeName = Literal["auto", "light", "dark"]
