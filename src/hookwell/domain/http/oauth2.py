"""Builds an OAuth2 token request (client credentials, RFC 6749 4.4), and reads its response.

A token endpoint may quote its own URL or the request. So its text goes only into the stored
response, which read-only callers cannot see. It never goes into the error, which is also logged and
emailed.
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

NO_TOKEN = "Could not get an OAuth2 token."  # the start of every error about getting a token
MAX_BODY_BYTES = 64 * 1024
MAX_TOKEN_LENGTH = 16 * 1024

# The lifetime of a token without `expires_in`. It is short, because not every endpoint responds to
# an expired token with 401.
_UNSTATED_LIFETIME = 5 * MINUTE
_LONGEST_LIFETIME = 24 * HOUR
_LONGEST_MARGIN = MINUTE
_FITS_A_HEADER = re.compile(r"[ -~]+")
_FORM = re.compile(rb"\w+=[^<>]*")
# A server returns these errors only after it has recognised the client.
_OF_A_KNOWN_CLIENT = ("invalid_scope", "invalid_target", "invalid_resource")
_CHECK_CREDENTIALS = "Check the client id and secret."
_CHECK_PARAMETERS = "Check whether the server needs further parameters, such as resource."
_CHECK_TARGET = "Check the audience, and the resource in the further parameters."
# The error codes that an attempt's error may quote. Any other code is free text from the server.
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


class CredentialsMethod(Enum):
    """How a token request sends the client's credentials. Each server accepts only some methods."""

    BASIC = "in a Basic header"  # percent-encoded first, as the RFC says
    BODY = "in the body"
    PLAIN_BASIC = "in a Basic header, without percent-encoding"


@dataclass(repr=False, eq=False)
class AccessToken:
    text: str
    renew_at: int
    expires_at: int
    # Set if the endpoint rejected this token when it was new.
    rejected_when_new_at: int | None = None


@dataclass(frozen=True, repr=False)
class FailedTokenResponse:
    """A response that contains no usable token."""

    status: int
    code: str  # OAuth2's `error`
    response_text: str  # the text to store, without secrets
    problem: str | None = None  # what is wrong with a response that has a 2xx status

    @property
    def may_be_about_the_method(self) -> bool:
        """Whether sending the credentials in another way might help."""
        rejected = self.status in (400, 401, 403) or (self.status < 300 and bool(self.code))
        return rejected and self.code not in _OF_A_KNOWN_CLIENT

    @property
    def specificity(self) -> int:
        """Ranks the errors. A server that did not find the credentials gives only general ones."""
        return {"": 0, "invalid_request": 1, "invalid_client": 2}.get(self.code, 3)

    def explain(self) -> str:
        summary = f"The token endpoint answered {self.status} {responses.get(self.status, '')}"
        summary = summary.rstrip()
        if hint := _HINTS.get(self.code):
            return f"{summary} ({self.code}). {hint}"
        if self.problem:
            return f"{summary}, but {self.problem}"
        if self.status in (401, 403):
            return f"{summary}. {_CHECK_CREDENTIALS}"
        if 300 <= self.status < 400 or self.status in (404, 405, 410):
            followed = "Redirects are not followed. " if self.status < 400 else ""
            return f"{summary}. {followed}Check the token URL."
        return f"{summary}."


def next_method(
    auth: Mapping[str, str], failed: Mapping[CredentialsMethod, FailedTokenResponse]
) -> CredentialsMethod | None:
    """Returns the method to try after these failures, or None if no other method can help."""
    first, *later = failed.values()
    if not first.may_be_about_the_method or any(
        one.code in _OF_A_KNOWN_CLIENT or one.status == 429 for one in later
    ):
        return None
    tried = {_authorization(auth, method) for method in failed}
    return next((one for one in CredentialsMethod if _authorization(auth, one) not in tried), None)


def explain(failed: Mapping[CredentialsMethod, FailedTokenResponse]) -> tuple[str, str | None]:
    """Returns the reason for the attempt's error, and the response text to store with it."""
    most_specific = max(failed.values(), key=lambda one: one.specificity)
    reason = most_specific.explain()
    # Either of these two errors may only be the server's way of rejecting a method.
    if most_specific.code == "invalid_client" and any(
        one.code == "invalid_request" for one in failed.values()
    ):
        reason = f"{reason} {_CHECK_PARAMETERS}"
    methods: dict[str, CredentialsMethod] = {}  # the first method that got each response
    for method, failure in failed.items():
        if failure.response_text:
            methods.setdefault(failure.response_text, method)
    if len(methods) < 2:
        return reason, next(iter(methods), None)
    lines = (
        f"With the credentials {method.value}: {response_text}"
        for response_text, method in methods.items()
    )
    return reason, "\n".join(lines)


def token_request(
    auth: Mapping[str, str], method: CredentialsMethod
) -> tuple[list[tuple[str, str]], bytes]:
    """Returns the headers and the body of a token request."""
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


def read_response(
    auth: Mapping[str, str], status: int, response: Response, asked_at: int
) -> AccessToken | FailedTokenResponse:
    body = response.content(MAX_BODY_BYTES)
    members = _members(body)
    token, code, problem = _text(members, "access_token").strip(), _text(members, "error"), None
    if 200 <= status < 300:
        if len(body) > MAX_BODY_BYTES or len(token) > MAX_TOKEN_LENGTH:
            problem = (
                f"its response is too long. A token has at most {MAX_TOKEN_LENGTH // 1024} KiB."
            )
        elif not token:
            problem = "with an error." if code else "without an access_token. Check the token URL."
        elif not _FITS_A_HEADER.fullmatch(token):
            problem = "its token has characters that a header cannot contain."
        else:
            # `token_type` is ignored, because servers have many names for a bearer token.
            lifetime = _lifetime(members.get("expires_in"))
            expires_at = asked_at + lifetime
            return AccessToken(token, expires_at - min(lifetime // 4, _LONGEST_MARGIN), expires_at)
    secrets = _spellings_of_secret(auth)
    if response_text := ": ".join(filter(None, (code, _text(members, "error_description")))):
        response_text = _one_line(hide(response_text[: 2 * MAX_RESPONSE_BYTES], secrets))[
            :MAX_RESPONSE_BYTES
        ]
    elif not (problem or token):  # the body of a 2xx may contain a token under any name
        response_text = hide(response.text_for_log(), secrets)
    return FailedTokenResponse(status, code, response_text, problem)


def _authorization(auth: Mapping[str, str], method: CredentialsMethod) -> str | None:
    if method is CredentialsMethod.BODY:
        return None
    parts = [auth["client_id"], auth["client_secret"]]
    if method is CredentialsMethod.BASIC:
        parts = [quote(part, safe="") for part in parts]
    return basic_authorization(*parts)


def _spellings_of_secret(auth: Mapping[str, str]) -> list[str]:
    """Returns every form in which a token request can contain the client secret."""
    secret = auth["client_secret"]
    headers = filter(None, (_authorization(auth, method) for method in CredentialsMethod))
    in_headers = [header.removeprefix("Basic ") for header in headers]
    return [*in_headers, quote(secret, safe=""), quote_plus(secret), secret]


def _members(body: bytes) -> Mapping[str, Any]:
    """Parses JSON, or the form encoding that servers older than the RFC use."""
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
    if math.isnan(seconds) or seconds <= 0:  # some servers use this for "never expires"
        return _UNSTATED_LIFETIME
    return int(min(max(seconds, 1) * SECOND, _LONGEST_LIFETIME))


def _text(members: Mapping[str, Any], name: str) -> str:
    return value if isinstance(value := members.get(name), str) else ""


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
