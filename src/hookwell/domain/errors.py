"""The errors with which Hookwell refuses a request or a start. Each message is safe to show."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import ClassVar

import msgspec


class RequestError(Exception):
    code: ClassVar[str]
    status: ClassVar[int]  # in HTTP

    def __init__(self, message: str, field: str | None = None, entry: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.entry = entry  # within the field, such as the name of one header
        self.others: list[RequestError] = []  # what else is wrong with the same request
        self.index: int | None = None  # of the event that caused it, among those published


class BadRequest(RequestError):
    code = "bad_request"
    status = 400


class Malformed(RequestError):
    code = "malformed_json"
    status = 400


class Unauthorized(RequestError):
    code = "unauthorized"
    status = 401


class Forbidden(RequestError):
    code = "forbidden"
    status = 403


class NotFound(RequestError):
    code = "not_found"
    status = 404

    def __init__(self, noun: str) -> None:
        super().__init__(f"There is no such {noun}.")
        self.noun = noun


class Conflict(RequestError):
    code = "conflict"
    status = 409


class CursorExpired(Conflict):
    code = "cursor_expired"


class TooLarge(RequestError):
    code = "too_large"
    status = 413


class Invalid(RequestError, ValueError):
    code = "invalid"
    status = 422


class TryLater(RequestError):
    def __init__(self, message: str, retry_after: int = 1, field: str | None = None) -> None:
        super().__init__(message, field)
        self.retry_after = retry_after


class RateLimited(TryLater):
    code = "rate_limited"
    status = 429


class Unavailable(TryLater):
    code = "unavailable"
    status = 503


class ErrorList(list[RequestError]):
    """Gathers all that is wrong with a request. The API names the first, and a form shows all."""

    @contextmanager
    def collect(self, unknown: Container[str] = ()) -> Iterator[None]:
        """Goes on after a refusal. One for lack of access or of a database ends the request.

        `unknown` are the fields that name a thing, whose absence is then an error of that field.
        """
        try:
            yield
        except NotFound as refusal:
            if refusal.noun not in unknown:
                raise
            self.append(Invalid(refusal.message, refusal.noun))
        except (Invalid, Conflict, TryLater) as refusal:
            if isinstance(refusal, TryLater) and not refusal.field:
                raise
            self += [refusal, *refusal.others]

    def raise_any(self) -> None:
        if self:
            self[0].others = self[1:]
            raise self[0]


class CannotStart(Exception):
    """The operator has to fix something first. The message is one line."""


class DatabaseAway(CannotStart):
    """The database cannot be reached, which may end without the operator's doing."""


def unknown_field(name: str) -> Invalid:
    return Invalid(f"{quoted(name)} is not a known field.", name[:255])


def missing_field(name: str) -> Invalid:
    return Invalid(f"{quoted(name)} is required.", name)


def not_an_object() -> Invalid:
    return Invalid("The body must be a JSON object.")


def quoted(text: object) -> str:
    """Someone's input, made short and free of control characters for use in a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def error_body(code: str, message: str, field: str | None = None) -> bytes:
    error = {"code": code, "message": message} | ({} if field is None else {"field": field})
    return msgspec.json.encode({"error": error})


def error_headers(refusal: RequestError) -> dict[str, str]:
    """Those that are needed besides Content-Type and Content-Length."""
    if isinstance(refusal, TryLater):
        return {"retry-after": str(refusal.retry_after)}
    if isinstance(refusal, Unauthorized):
        return {"www-authenticate": "Bearer"}
    return {}
