"""Validates a webhook's `auth`: Basic authentication, or OAuth2 client credentials."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl

from hookwell.domain.errors import ErrorList, Invalid, quoted
from hookwell.domain.http.urls import MAX_URL_LENGTH

MAX_PARAMETERS = 10

_PARAMETER_NAME = re.compile(r"[\w.:/\[\]-]+")


class _Member(NamedTuple):
    noun: str
    max_length: int
    optional: bool = False


_MEMBERS = {
    "basic": {"username": _Member("username", 255), "password": _Member("password", 2048)},
    "oauth2": {
        "token_url": _Member("token URL", MAX_URL_LENGTH),
        "client_id": _Member("client id", 255),
        "client_secret": _Member("client secret", 2048),
        "scope": _Member("scope", 2048, optional=True),
        "audience": _Member("audience", 2048, optional=True),
        "parameters": _Member("text of the further parameters", 2048, optional=True),
    },
}
SECRET_MEMBERS = {"basic": "password", "oauth2": "client_secret"}


def tidy_auth(given: Mapping[str, str | None]) -> dict[str, str]:
    """Removes empty members and stray white space. A secret is never changed."""
    tidy = {}
    for name, text in given.items():
        if name in SECRET_MEMBERS.values():
            if text is not None:
                tidy[name] = text
        elif text := (text or "").removeprefix("\ufeff").strip():
            tidy[name] = " ".join(text.split()) if name == "scope" else text
    return tidy


def token_url_of(given: Mapping[str, str | None] | None) -> str | None:
    auth = tidy_auth(given or {})
    return auth.get("token_url") if auth.get("type") == "oauth2" else None


def check_auth(auth: Mapping[str, str], field: str) -> dict[str, str]:
    """Returns the members to store, or raises `Invalid`.

    The token URL needs a DNS lookup, so it is checked separately, like the webhook's own URL.
    """
    kind = auth.get("type", "")
    if (members := _MEMBERS.get(kind)) is None:
        raise Invalid("The type of authentication must be basic or oauth2.", field, "type")
    errors = ErrorList()
    for name, member in members.items():
        problem = _problem_in_member(name, member, auth.get(name, ""))
        if problem := problem or (_problem_in_parameters(auth) if name == "parameters" else None):
            errors.append(Invalid(problem, field, name))
    for name, text in auth.items():
        if text and name != "type" and name not in members:
            message = f"The type {kind} has no {quoted(name)}. It has {', '.join(members)}."
            errors.append(Invalid(message, field, name))
    errors.raise_any()
    return {"type": kind} | {name: auth[name] for name in members if name in auth}


def check_sole_authorization(header_names: Iterable[str], field: str) -> None:
    """Raises `Invalid` if a webhook that has `auth` also sets an Authorization header."""
    for name in header_names:
        if name.lower() == "authorization":
            raise Invalid(
                "Authentication sets the Authorization header, so no other header can have that "
                "name. Remove the header or the authentication.",
                field,
                name if field == "headers" else None,
            )


def basic_authorization(username: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{username}:{password}".encode()).decode()


def further_parameters(auth: Mapping[str, str]) -> list[tuple[str, str]]:
    """Parses the extra parameters. A name may repeat, as `resource` does in RFC 8707."""
    return parse_qsl(
        auth.get("parameters", ""), keep_blank_values=True, strict_parsing=True, errors="strict"
    )


def _problem_in_parameters(auth: Mapping[str, str]) -> str | None:
    try:
        names = [name for name, _ in further_parameters(auth)]
    except UnicodeError:
        return "The percent-encoded characters in the further parameters must be UTF-8."
    except ValueError:
        names = [""]
    if not all(map(_PARAMETER_NAME.fullmatch, names)):
        return (
            "Write the further parameters as name=value, joined by &, such as resource=urn:x&a=b."
        )
    if len(names) > MAX_PARAMETERS:
        return f"Give at most {MAX_PARAMETERS} further parameters."
    for name in names:
        if name == "grant_type":
            return "The grant_type is always client_credentials. Remove it from the parameters."
        if name in ("client_id", "client_secret", "scope", "audience"):
            return f"{name} has its own field. Remove it from the further parameters."
    return None


def _problem_in_member(name: str, member: _Member, text: str) -> str | None:
    if not text:
        return None if member.optional else f"Give the {member.noun}."
    if len(text) > member.max_length:
        return f"The {member.noun} can have at most {member.max_length:,} characters."
    if text != text.strip():
        return f"The {member.noun} cannot begin or end with white space."
    if not text.isprintable():
        return f"The {member.noun} cannot contain line breaks or invisible characters."
    if name == "username" and ":" in text:
        return "The username cannot contain a colon, which separates it from the password."
    return None
