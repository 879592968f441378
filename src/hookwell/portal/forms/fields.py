"""Converts between a webhook's options and the text fields of its form.

Each member of the options `auth` and `tls` has its own field, such as `auth_username`. Event types
and headers have several values, and are handled in webhook_form.py.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from hookwell.domain.errors import Invalid, RequestError, quoted
from hookwell.domain.numbers import is_decimal_number, is_whole_number
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.option_types import Jinja, Syntax
from hookwell.domain.webhook.options import ENVELOPE, OPTIONS

Texts = Mapping[str, str]

OWN_TEMPLATE = "template"  # the choice in the field `format` that is not a built-in format
SECRETS = ("auth_password", "auth_client_secret", "tls_client_key")
PUBLIC_PEM = ("tls_client_certificate", "tls_ca")
_AUTH_MEMBERS = {
    "basic": ("username", "password"),
    "oauth2": ("token_url", "client_id", "client_secret", "scope", "audience", "parameters"),
}
_AUTH = ("auth", *(f"auth_{one}" for members in _AUTH_MEMBERS.values() for one in members))
_BODY = ("format", "template")
_CERTIFICATE = ("tls_remove", "tls_client_certificate", "tls_client_key")
_PLAIN = ("url", "description", "max_in_flight", "rate_limit", "ordered", "filter")

# For each option, the fields that its value is read from.
FIELDS: dict[str, tuple[str, ...]] = {name: (name,) for name in (*_PLAIN, "signature")} | {
    "format": _BODY,
    "template": _BODY,
    "auth": _AUTH,
    "tls": (*_CERTIFICATE, "tls_ca"),
}
NAMES = list(dict.fromkeys(name for names in FIELDS.values() for name in names))
# In each group, the first field is a choice that decides what the other fields mean.
DEPENDENT = (_BODY, _AUTH, _CERTIFICATE)

_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY-----.*?(?:-----END [A-Z0-9 ]{0,42}-----|\Z)", re.DOTALL
)


def shown_options(webhook: Webhook) -> dict[str, Any]:
    return {name: OPTIONS[name].show(getattr(webhook, name)) for name in FIELDS}


def texts_of(shown: Mapping[str, Any]) -> dict[str, str]:
    """Returns the text of each field, as a browser would send it, for options in API format."""
    values = dict(shown) | {
        f"{name}_{member}": text
        for name in ("auth", "tls")
        for member, text in (shown.get(name) or {}).items()
    }
    values |= {
        "format": OWN_TEMPLATE if shown.get("template") else shown.get("format"),
        "auth": values.get("auth_type"),
        "signature": shown.get("signature") == "ed25519",
    }
    return {name: _normalize(name, values.get(name)) for name in NAMES}


def read(sent: Mapping[str, object]) -> dict[str, str]:
    """Returns the text of each field of a submitted form."""
    texts = {name: _normalize(name, sent.get(name)) for name in NAMES}
    # Users often paste a whole file that contains both a certificate and its key.
    if keys := _PRIVATE_KEY.findall(certificate := texts["tls_client_certificate"]):
        texts["tls_client_certificate"] = without_private_keys(certificate)
        texts["tls_client_key"] = "\n".join([without_private_keys(texts["tls_client_key"]), *keys])
    return texts


def _normalize(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        value = "1" if value else ""
    if name in OPTIONS and isinstance(kind := OPTIONS[name].type, Jinja):
        # Leading blank lines are kept, because they count in the line number of an error.
        return kind.comparable(str(value)) or ""
    if name in ("auth_password", "auth_client_secret"):
        return str(value)  # spaces can be part of a secret
    text = str(value).replace("\r\n", "\n").strip()
    return text or (ENVELOPE if name == "format" else "")


def value_of(option: str, texts: Texts) -> Any:
    """Returns the option's value in API format. An omitted secret keeps its stored value."""
    match option:
        case "format":
            return ENVELOPE if texts["format"] == OWN_TEMPLATE else texts["format"]
        case "template":
            if texts["format"] == OWN_TEMPLATE and not texts["template"]:
                raise Invalid("Write a template, or choose another body.", "template")
            return texts["template"] if texts["format"] == OWN_TEMPLATE else None
        case "signature":
            return "ed25519" if texts["signature"] else "hmac"
        case "auth" if texts["auth"]:
            if texts["auth"] not in _AUTH_MEMBERS:
                raise Invalid("Choose one of the listed types.", "auth")
            return {"type": texts["auth"]} | _members("auth", _AUTH_MEMBERS[texts["auth"]], texts)
        case "auth":
            return None
        case "tls":
            pair = () if texts["tls_remove"] else ("client_certificate", "client_key")
            return _members("tls", (*pair, "ca"), texts) or None
    return _parse(OPTIONS[option], texts[option])


def at_its_field(error: RequestError) -> RequestError:
    """Moves an error in `auth` or `tls` to the field of the member that caused it."""
    if error.field in ("auth", "tls"):
        name = f"{error.field}_{error.entry}"
        error.field, error.entry = name if name in NAMES else error.field, None
    return error


def without_private_keys(pem: str) -> str:
    return _PRIVATE_KEY.sub("", pem).strip()


def _members(option: str, members: tuple[str, ...], texts: Texts) -> dict[str, str]:
    return {member: text for member in members if (text := texts[f"{option}_{member}"])}


def _parse(option: Option, text: str) -> Any:
    syntax = option.type.syntax
    if syntax is Syntax.BOOLEAN:
        return bool(text)
    if not text and not option.required:
        return option.default
    if syntax is Syntax.WHOLE_NUMBER:
        if not is_whole_number(text, signs="-", most_digits=30):
            raise Invalid(f"{quoted(text)} is not a whole number such as 8.", option.name)
        return int(text)
    if syntax is Syntax.NUMBER:
        if not is_decimal_number(text, signs="-", most_digits=30):
            raise Invalid(f"{quoted(text)} is not a number such as 1000 or 2.5.", option.name)
        return float(text)
    return text


_AROUND = 60  # characters on each side, because a template may be one long line
_SPOT = re.compile(r"\w{1,30}|[&|=!<>]{1,3}|.")


class Excerpt(NamedTuple):
    """The part of a filter or template around an error."""

    before: str
    spot: str
    after: str


def locate(source: str, line: int | None, column: int | None) -> Excerpt | None:
    """Returns the text around an error. `line` and `column` count from 1.

    If the column is past the end of the line, a space is marked.
    """
    lines = source.split("\n")
    if line is None or not 1 <= line <= len(lines):
        return None
    text, start = lines[line - 1], (column or 1) - 1
    found = _SPOT.match(text, start)
    spot = "" if column is None else found[0] if found else " "
    before, after = text[:start].lstrip(), text[start + len(spot) :]
    return Excerpt(
        before if len(before) <= _AROUND else f"…{before[-_AROUND:]}",
        spot,
        after if len(after) <= _AROUND else f"{after[:_AROUND]}…",
    )
