"""Parses and checks webhook URLs.

The address rule and the executor both use this parser, so they cannot disagree about a URL's host.
"""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import quote

import idna

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.http.addresses import Address

MAX_URL_LENGTH = 2048
DEFAULT_PORTS = {"https": 443, "http": 80}

_URL = re.compile(r"(?P<scheme>[A-Za-z][\w+.-]*)://(?P<authority>[^/?#]*)(?P<target>[^#]*).*")
_AUTHORITY = re.compile(r"(?P<host>\[[^]]*]|[^:]*)(?::(?P<port>.*))?")
_LABEL = re.compile(r"[a-z0-9_-]+")
_NUMBER = re.compile(r"[0-9]+|0x[0-9a-f]*")
_PRINTABLE_ASCII = "".join(map(chr, range(0x21, 0x7F)))


@dataclass(frozen=True, slots=True)
class Endpoint:
    """The parsed URL of an endpoint."""

    scheme: str
    host: str  # ASCII, lower case, IPv6 without brackets
    port: int
    target: str  # the path and query, which can contain a credential and must never be logged
    address: Address | None  # set when the host is an IP address

    @property
    def origin(self) -> str:
        port = "" if self.port == DEFAULT_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{bracketed(self.host)}{port}"

    @property
    def is_local(self) -> bool:
        if self.address is not None:
            return self.address.is_loopback
        return self.host.rstrip(".").rpartition(".")[2] == "localhost"


def bracketed(host: str) -> str:
    """Returns the host as a URL writes it, with brackets around an IPv6 address."""
    return f"[{host}]" if ":" in host else host


def without_path(url: str) -> str:
    """Hides the URL's path and query, for callers who may not see a credential in them."""
    parts = _URL.fullmatch(url)
    if parts is None:
        return ""
    return url[: parts.start("target")] + ("/…" if url[parts.start("target") :].strip("/") else "")


def in_ascii(url: str) -> str:
    """Returns the URL with its host and path encoded in ASCII. An ASCII URL is unchanged."""
    if url.isascii():
        return url
    endpoint = parse_url(url)
    return endpoint.origin + endpoint.target


def parse_url(url: str) -> Endpoint:
    """Parses an absolute http or https URL, or raises `Invalid` with the reason."""
    if len(url) > MAX_URL_LENGTH:
        raise _invalid(f"A URL can have at most {MAX_URL_LENGTH:,} characters.")
    if " " in url or not url.isprintable():
        raise _invalid("A URL cannot contain spaces, line breaks or invisible characters.")
    parts = _URL.fullmatch(url)
    scheme = parts["scheme"].lower() if parts else None
    if parts is None or scheme not in DEFAULT_PORTS:
        raise _invalid("Give an absolute URL that starts with https://.")
    if "@" in parts["authority"]:
        raise _invalid("A URL cannot contain user:password@. Set up authentication instead.")
    authority = _AUTHORITY.fullmatch(parts["authority"])
    assert authority is not None, "the pattern matches any text"
    host, address = _parse_host(authority["host"])
    port = _parse_port(authority["port"]) if authority["port"] else DEFAULT_PORTS[scheme]
    target = quote(parts["target"], safe=_PRINTABLE_ASCII)
    return Endpoint(scheme, host, port, target if target[:1] == "/" else f"/{target}", address)


def _parse_port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 65535):
        raise _invalid(f"The port {quoted(text)} is not a number from 1 to 65535.")
    return int(text)


def _parse_host(text: str) -> tuple[str, Address | None]:
    if not text:
        raise _invalid("The URL has no host.")
    if text.startswith("[") and text.endswith("]"):
        return _parse_ipv6(text)
    name = _to_ascii(text)
    labels = name.removesuffix(".").split(".")
    if not all(labels):
        raise _invalid(f"The host {quoted(text)} has an empty part between dots.")
    if len(name) > 253 or any(len(label) > 63 for label in labels):
        raise _invalid("A host name can have at most 253 characters, and 63 between dots.")
    if not all(map(_LABEL.fullmatch, labels)):
        raise _invalid(
            f"The host {quoted(text)} contains a character that is not allowed in a host name."
        )
    if _NUMBER.fullmatch(labels[-1]):
        return _parse_ipv4(name)
    return name, None


def _to_ascii(name: str) -> str:
    try:
        # Encode each label separately, because IDNA forbids the underscores that real hosts have.
        labels = idna.uts46_remap(name, std3_rules=False).split(".")
        return ".".join(text if text.isascii() else idna.alabel(text).decode() for text in labels)
    except UnicodeError:
        raise _invalid(f"The host {quoted(name)} is not a valid international name.") from None


def _parse_ipv6(text: str) -> tuple[str, Address]:
    try:
        address = IPv6Address(text[1:-1])
    except ValueError:
        raise _invalid(f"{quoted(text)} is not an IPv6 address.") from None
    if address.scope_id is not None:
        raise _invalid("An IPv6 address in a URL cannot have a zone.")
    return str(address), address


def _parse_ipv4(name: str) -> tuple[str, Address]:
    """Accepts only dotted decimal, because programs disagree on what 010.1 or 0x7f.1 means."""
    try:
        return name, IPv4Address(name)
    except ValueError:
        pass
    try:
        meaning = socket.inet_ntoa(socket.inet_aton(name))
    except OSError:
        raise _invalid(f"{quoted(name)} is neither a host name nor an IPv4 address.") from None
    raise _invalid(f"{quoted(name)} is an unusual spelling of {meaning}, and is not accepted.")


def _invalid(message: str) -> Invalid:
    return Invalid(message, "url")
