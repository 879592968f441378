"""OAuth2's client credentials grant (RFC 6749, 4.4): the request for a token, and its answer."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from http.client import responses
from typing import Any
from urllib.parse import quote, quote_plus, urlencode

from hookwell.domain.http.auth import basic_authorization
from hookwell.domain.http.echoes import hide
from hookwell.domain.times import HOUR, MINUTE, SECOND

NO_TOKEN = "Could not get an OAuth2 token."  # begins the error of each such attempt
MAX_ANSWER_BYTES = 64 * 1024
MAX_TOKEN_LENGTH = 16 * 1024

_UNSTATED_LIFETIME = 5 * MINUTE  # short, as not every endpoint answers an expired token with 401
_LONGEST_LIFETIME = 24 * HOUR
_LONGEST_MARGIN = MINUTE
_FITS_A_HEADER = re.compile(r"[ -~]+")
# These are given only to a client that was recognised.
_OF_A_KNOWN_CLIENT = ("invalid_scope", "invalid_target")
_HINTS = {
    "invalid_client": "Check the client id and secret.",
    "invalid_scope": "Check the scope.",
    "invalid_target": "Check the audience.",
    "unauthorized_client": "Check that this client may use the client credentials grant.",
    "unsupported_grant_type": "The server must offer the client credentials grant.",
}


@dataclass(repr=False, eq=False)
class Token:
    text: str
    renew_at: int
    expires_at: int
    refused_when_new_at: int | None = None  # so another would fare no better


@dataclass(frozen=True, repr=False)
class Denial:
    """An answer without a usable token."""

    status: int
    code: str  # OAuth2's `error`
    description: str
    flaw: str | None = None  # of an answer with a 2xx status

    @property
    def may_be_about_the_method(self) -> bool:
        """Whether giving the credentials in the other way might help."""
        refused = self.status in (400, 401, 403) or (self.status < 300 and bool(self.code))
        return refused and self.code not in _OF_A_KNOWN_CLIENT

    @property
    def weight(self) -> int:
        """How much it tells. A server that overlooks the credentials has only general errors."""
        return {"": 0, "invalid_request": 1, "invalid_client": 2}.get(self.code, 3)

    def explain(self, secrets: Iterable[str]) -> str:
        status = f"{self.status} {responses.get(self.status, '')}".rstrip()
        said = ": ".join(filter(None, (self.code, self.description)))
        if said := _one_line(hide(said[:2000], secrets))[:280].rstrip(". "):
            hint = _HINTS.get(self.code, "")
            return f"The token endpoint answered {status}: {said}. {hint}".rstrip()
        if self.flaw:
            return f"The token endpoint answered {status}, but {self.flaw}"
        if self.status in (401, 403):
            return f"The token endpoint answered {status}. {_HINTS['invalid_client']}"
        if 300 <= self.status < 400 or self.status in (404, 405, 410):
            followed = "Redirects are not followed. " if self.status < 400 else ""
            return f"The token endpoint answered {status}. {followed}Check the token URL."
        return f"The token endpoint answered {status}."


def token_request(auth: Mapping[str, str], *, in_body: bool) -> tuple[list[tuple[str, str]], bytes]:
    """The headers and the body. Servers differ in where they take the client's credentials."""
    headers = [
        ("Content-Type", "application/x-www-form-urlencoded"),
        ("Accept", "application/json"),
        ("Accept-Encoding", "identity"),
    ]
    members = ["scope", "audience"]
    if in_body:
        members += ["client_id", "client_secret"]
    else:
        headers.append(("Authorization", _client_authorization(auth)))
    form = {"grant_type": "client_credentials"} | {
        name: auth[name] for name in members if name in auth
    }
    return headers, urlencode(form).encode()


def spellings_of_secret(auth: Mapping[str, str]) -> list[str]:
    """The client secret as it is, and as a request has it."""
    secret = auth["client_secret"]
    in_header = _client_authorization(auth).removeprefix("Basic ")
    return [in_header, quote(secret, safe=""), quote_plus(secret), secret]


def read_answer(status: int, body: bytes, asked_at: int) -> Token | Denial:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        parsed = None
    members: dict[str, Any] = parsed if isinstance(parsed, dict) else {}
    token, flaw = _text(members, "access_token").strip(), None
    if 200 <= status < 300:
        if len(body) > MAX_ANSWER_BYTES or len(token) > MAX_TOKEN_LENGTH:
            flaw = f"its answer is too long. A token has at most {MAX_TOKEN_LENGTH // 1024} KiB."
        elif not token:
            flaw = "not with JSON that has an access_token. Check the token URL."
        elif not _FITS_A_HEADER.fullmatch(token):
            flaw = "its token has characters that a header cannot hold."
        else:
            # `token_type` is passed over, as servers have many names for a bearer token.
            lifetime = _lifetime(members.get("expires_in"))
            expires_at = asked_at + lifetime
            return Token(token, expires_at - min(lifetime // 4, _LONGEST_MARGIN), expires_at)
    return Denial(status, _text(members, "error"), _text(members, "error_description"), flaw)


def _client_authorization(auth: Mapping[str, str]) -> str:
    # Unlike plain Basic authentication, both parts are percent-encoded first.
    return basic_authorization(
        quote(auth["client_id"], safe=""), quote(auth["client_secret"], safe="")
    )


def _lifetime(expires_in: Any) -> int:
    try:
        seconds = float(expires_in)
    except (TypeError, ValueError):
        return _UNSTATED_LIFETIME
    except OverflowError:
        return _LONGEST_LIFETIME
    if math.isnan(seconds) or seconds <= 0:  # which is how some servers say "never"
        return _UNSTATED_LIFETIME
    return int(min(max(seconds, 1) * SECOND, _LONGEST_LIFETIME))


def _text(members: Mapping[str, Any], name: str) -> str:
    return value if isinstance(value := members.get(name), str) else ""


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
