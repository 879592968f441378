"""OAuth2's client credentials grant (RFC 6749, 4.4): the request for a token, and its answer.

A token endpoint may quote its own URL or the request. So its words go into the stored answer,
which read-only callers cannot see, and never into the error, which is also logged and emailed.
"""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from http.client import responses
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus, urlencode

from hookwell.domain.http.auth import basic_authorization, further_parameters
from hookwell.domain.http.echoes import hide
from hookwell.domain.http.responses import MAX_RESPONSE_BYTES, Response
from hookwell.domain.times import HOUR, MINUTE, SECOND

NO_TOKEN = "Could not get an OAuth2 token."  # begins the error of each such attempt
MAX_ANSWER_BYTES = 64 * 1024
MAX_TOKEN_LENGTH = 16 * 1024

_UNSTATED_LIFETIME = 5 * MINUTE  # short, as not every endpoint answers an expired token with 401
_LONGEST_LIFETIME = 24 * HOUR
_LONGEST_MARGIN = MINUTE
_FITS_A_HEADER = re.compile(r"[ -~]+")
_FORM = re.compile(rb"\w+=[^<>]*")
# These are given only to a client that was recognised.
_OF_A_KNOWN_CLIENT = ("invalid_scope", "invalid_target", "invalid_resource")
_CHECK_CREDENTIALS = "Check the client id and secret."
_CHECK_PARAMETERS = "Check whether the server needs further parameters, such as resource."
_CHECK_TARGET = "Check the audience, and the resource in the further parameters."
# The codes that an error may name. Any other is free text from the server.
_HINTS = {
    "access_denied": "Check that this client may use the scope and the audience.",
    "invalid_client": _CHECK_CREDENTIALS,
    "invalid_grant": _CHECK_CREDENTIALS,
    "invalid_request": _CHECK_PARAMETERS,
    "invalid_resource": _CHECK_TARGET,
    "invalid_scope": "Check the scope.",
    "invalid_target": _CHECK_TARGET,
    "unauthorized_client": "Check that this client may use the client credentials grant.",
    "unsupported_grant_type": "The server must offer the client credentials grant.",
}


class Method(Enum):
    """How a request for a token gives the client's credentials. Each server takes only some."""

    BASIC = "in a Basic header"  # percent-encoded first, as the RFC says
    BODY = "in the body"
    PLAIN_BASIC = "in a Basic header, without percent-encoding"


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
    said: str  # what to store of the answer, without secrets
    flaw: str | None = None  # of an answer with a 2xx status

    @property
    def may_be_about_the_method(self) -> bool:
        """Whether giving the credentials in another way might help."""
        refused = self.status in (400, 401, 403) or (self.status < 300 and bool(self.code))
        return refused and self.code not in _OF_A_KNOWN_CLIENT

    @property
    def weight(self) -> int:
        """How much it tells. A server that overlooks the credentials has only general errors."""
        return {"": 0, "invalid_request": 1, "invalid_client": 2}.get(self.code, 3)

    def explain(self) -> str:
        answered = f"The token endpoint answered {self.status} {responses.get(self.status, '')}"
        answered = answered.rstrip()
        if hint := _HINTS.get(self.code):
            return f"{answered} ({self.code}). {hint}"
        if self.flaw:
            return f"{answered}, but {self.flaw}"
        if self.status in (401, 403):
            return f"{answered}. {_CHECK_CREDENTIALS}"
        if 300 <= self.status < 400 or self.status in (404, 405, 410):
            followed = "Redirects are not followed. " if self.status < 400 else ""
            return f"{answered}. {followed}Check the token URL."
        return f"{answered}."


def next_method(auth: Mapping[str, str], denials: Mapping[Method, Denial]) -> Method | None:
    """The method to try after these have failed, if another may help."""
    first, *later = denials.values()
    if not first.may_be_about_the_method or any(
        one.code in _OF_A_KNOWN_CLIENT or one.status == 429 for one in later
    ):
        return None
    tried = {_authorization(auth, method) for method in denials}
    return next((one for one in Method if _authorization(auth, one) not in tried), None)


def explain(denials: Mapping[Method, Denial]) -> tuple[str, str | None]:
    """Returns the reason for the attempt's error, and the answer to store with it."""
    telling = max(denials.values(), key=lambda one: one.weight)
    reason = telling.explain()
    # Either of these two may be just the server's way to refuse a method.
    if telling.code == "invalid_client" and any(
        one.code == "invalid_request" for one in denials.values()
    ):
        reason = f"{reason} {_CHECK_PARAMETERS}"
    methods: dict[str, Method] = {}  # the first that got each answer
    for method, denial in denials.items():
        if denial.said:
            methods.setdefault(denial.said, method)
    if len(methods) < 2:
        return reason, next(iter(methods), None)
    lines = (f"With the credentials {method.value}: {said}" for said, method in methods.items())
    return reason, "\n".join(lines)


def token_request(auth: Mapping[str, str], method: Method) -> tuple[list[tuple[str, str]], bytes]:
    """The headers and the body."""
    headers = [
        ("Content-Type", "application/x-www-form-urlencoded"),
        ("Accept", "application/json"),
        ("Accept-Encoding", "identity"),
    ]
    members = ["scope", "audience"]
    if authorization := _authorization(auth, method):
        headers.append(("Authorization", authorization))
    else:
        members += ["client_id", "client_secret"]
    form = [
        ("grant_type", "client_credentials"),
        *((name, auth[name]) for name in members if name in auth),
        *further_parameters(auth),
    ]
    return headers, urlencode(form).encode()


def read_answer(
    auth: Mapping[str, str], status: int, answer: Response, asked_at: int
) -> Token | Denial:
    body = answer.content(MAX_ANSWER_BYTES)
    members = _members(body)
    token, code, flaw = _text(members, "access_token").strip(), _text(members, "error"), None
    if 200 <= status < 300:
        if len(body) > MAX_ANSWER_BYTES or len(token) > MAX_TOKEN_LENGTH:
            flaw = f"its answer is too long. A token has at most {MAX_TOKEN_LENGTH // 1024} KiB."
        elif not token:
            flaw = "with an error." if code else "without an access_token. Check the token URL."
        elif not _FITS_A_HEADER.fullmatch(token):
            flaw = "its token has characters that a header cannot hold."
        else:
            # `token_type` is passed over, as servers have many names for a bearer token.
            lifetime = _lifetime(members.get("expires_in"))
            expires_at = asked_at + lifetime
            return Token(token, expires_at - min(lifetime // 4, _LONGEST_MARGIN), expires_at)
    secrets = _spellings_of_secret(auth)
    if said := ": ".join(filter(None, (code, _text(members, "error_description")))):
        said = _one_line(hide(said[: 2 * MAX_RESPONSE_BYTES], secrets))[:MAX_RESPONSE_BYTES]
    elif not (flaw or token):  # the body of a 2xx may hold a token under any name
        said = hide(answer.text_for_log(), secrets)
    return Denial(status, code, said, flaw)


def _authorization(auth: Mapping[str, str], method: Method) -> str | None:
    if method is Method.BODY:
        return None
    parts = [auth["client_id"], auth["client_secret"]]
    if method is Method.BASIC:
        parts = [quote(part, safe="") for part in parts]
    return basic_authorization(*parts)


def _spellings_of_secret(auth: Mapping[str, str]) -> list[str]:
    """The client secret as it is, and as any request has it."""
    secret = auth["client_secret"]
    headers = filter(None, (_authorization(auth, method) for method in Method))
    in_headers = [header.removeprefix("Basic ") for header in headers]
    return [*in_headers, quote(secret, safe=""), quote_plus(secret), secret]


def _members(body: bytes) -> Mapping[str, Any]:
    """Reads JSON, or the form encoding of servers older than the RFC."""
    if _FORM.fullmatch(body):
        return dict(parse_qsl(body.decode(errors="replace").strip()))
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}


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
