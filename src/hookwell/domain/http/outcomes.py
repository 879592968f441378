"""How a request ended, in terms that do not depend on the kind of endpoint."""

from dataclasses import KW_ONLY, dataclass
from http.client import responses

MAX_ERROR_LENGTH = 500
NAME_SERVERS_FAIL = "the name servers fail for every host"  # the message of one `OwnFault`


@dataclass(slots=True)
class Outcome:
    """The result of one attempt.

    An outcome without an `error` is a success. A failure is `permanent`, `throttled` or neither,
    and the scheduler and `judge` act on that. They never look at the status code, because its
    meaning depends on the kind of endpoint.

    `error` is logged, emailed and shown to read-only callers, so it contains only Hookwell's own
    words. Any text from the other side goes in `response`.
    """

    duration_ms: int
    status_code: int | None = None
    error: str | None = None
    response: str | None = None
    _: KW_ONLY
    permanent: bool = False  # the endpoint wants no more requests, which pauses the webhook
    throttled: bool = False  # the endpoint wants fewer requests, which causes backpressure
    retry_after: int = 0  # how many milliseconds the endpoint asked to wait, if it throttled
    timed_out: bool = False
    not_connected: bool = False  # no connection was made, so our own network may be the cause

    @property
    def responded(self) -> bool:
        """Whether the endpoint sent a response, even one that reports a failure."""
        return self.status_code is not None


class Filtered(Outcome):
    """No request was made, and none will be, because the event does not match the filter."""


class OwnFault(Exception):
    """The request failed on Hookwell's side, so it does not count as an attempt."""


def outcome_of_status(status: int, duration_ms: int = 0, retry_after: int | None = None) -> Outcome:
    """Returns the outcome that a status code has in ordinary HTTP."""
    if 200 <= status < 300:
        return Outcome(duration_ms, status)
    error = f"The endpoint answered {status} {responses.get(status, '')}".rstrip() + "."
    if 300 <= status < 400:
        error += " Redirects are not followed: save the final URL instead."
    throttled = status == 429 or (status == 503 and retry_after is not None)
    return Outcome(
        duration_ms,
        status,
        error,
        permanent=status == 410,
        throttled=throttled,
        retry_after=(retry_after or 0) if throttled else 0,
    )


def no_response(
    error: str, duration_ms: int, *, timed_out: bool = False, not_connected: bool = False
) -> Outcome:
    """Returns the outcome of an attempt that failed without a response from the endpoint."""
    error = error[:MAX_ERROR_LENGTH]
    return Outcome(duration_ms, error=error, timed_out=timed_out, not_connected=not_connected)
