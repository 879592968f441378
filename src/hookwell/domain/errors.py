"""The errors that reject a request or stop a start. Each message is safe to show to the user."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import ClassVar

import msgspec


class RequestError(Exception):
    """An error that is returned to the caller, as an API error or on a page of the portal."""

    code: ClassVar[str]
    status: ClassVar[int]  # the HTTP status

    def __init__(self, message: str, field: str | None = None, entry: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.entry = entry  # the part of the field, such as the name of one header
        self.others: list[RequestError] = []  # other errors in the same request
        self.index: int | None = None  # the position of the invalid item in a batch

    def locate_in(self, batch: str) -> None:
        """Prefixes the message and the field with the item's position, such as events[3]."""
        if self.index is not None:
            prefix = f"{batch}[{self.index}]"
            self.message = f"{prefix}: {self.message}"
            self.field = f"{prefix}.{self.field}" if self.field else prefix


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
    """Collects all errors of a request. The API returns the first, and a form shows them all."""

    @contextmanager
    def collect(self, unknown: Container[str] = ()) -> Iterator[None]:
        """Adds an error raised in the block to the list, and continues after the block.

        Permission errors and outages are raised as usual. `unknown` lists the fields that refer to
        another resource: if that resource is not found, it counts as an error in the field.
        """
        try:
            yield
        except NotFound as error:
            if error.noun not in unknown:
                raise
            self.append(Invalid(error.message, error.noun))
        except (Invalid, Conflict, TryLater) as error:
            if isinstance(error, TryLater) and not error.field:
                raise
            self += [error, *error.others]

    def raise_any(self) -> None:
        if self:
            self[0].others = self[1:]
            raise self[0]


class CannotStart(Exception):
    """The operator must fix something before Hookwell can start. The message is one line."""


class DatabaseUnreachable(CannotStart):
    """The database cannot be reached. This may be temporary, so starting can be tried again."""


def unknown_field(name: str) -> Invalid:
    return Invalid(f"{quoted(name)} is not a known field.", name[:255])


def missing_field(name: str) -> Invalid:
    return Invalid(f"{quoted(name)} is required.", name)


def not_an_object() -> Invalid:
    return Invalid("The body must be a JSON object.")


def quoted(text: object) -> str:
    """Returns a user's input shortened and with control characters escaped, for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def error_body(code: str, message: str, field: str | None = None) -> bytes:
    error = {"code": code, "message": message} | ({} if field is None else {"field": field})
    return msgspec.json.encode({"error": error})


def error_headers(error: RequestError) -> dict[str, str]:
    """Returns the headers that the error needs, besides Content-Type and Content-Length."""
    if isinstance(error, TryLater):
        return {"retry-after": str(error.retry_after)}
    if isinstance(error, Unauthorized):
        return {"www-authenticate": "Bearer"}
    return {}
