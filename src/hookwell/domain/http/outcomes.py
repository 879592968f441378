"""How a request ended."""

from dataclasses import dataclass
from http.client import responses

MAX_ERROR_LENGTH = 500
NAME_SERVERS_FAIL = "the name servers fail for every host"  # the reason of an OwnFault
REMOVED_AT_SERVICE = "no longer accepts messages at this URL"  # follows a chat service's name


@dataclass(slots=True)
class Outcome:
    """What the endpoint did. An outcome without an error is a success.

    `error` is shown to read-only callers, logged and emailed, so it has only Hookwell's own words.
    Whatever a peer said goes in `response`.
    """

    duration_ms: int
    status_code: int | None = None
    error: str | None = None
    response: str | None = None
    timed_out: bool = False
    retry_after: int = 0  # the wait that it asked for
    pushback: bool = False  # it asked for fewer requests
    not_connected: bool = False  # nothing came from the endpoint, so our network may be the cause
    gone: bool = False  # it asked for no more requests at all

    def mark_removed_at(self, service: str) -> None:
        """For a chat service's answer that means what a 410 does."""
        self.error, self.gone = f"{self.error} {service} {REMOVED_AT_SERVICE}.", True


class Filtered(Outcome):
    """No request was made, and none will be: the event does not meet the webhook's filter."""


class OwnFault(Exception):
    """The request failed on Hookwell's side, so it is not an attempt."""


def answered(
    status_code: int, response: str | None, duration_ms: int, retry_after: int | None = None
) -> Outcome:
    if 200 <= status_code < 300:
        return Outcome(duration_ms, status_code, None, response)
    error = f"The endpoint answered {status_code} {responses.get(status_code, '')}".rstrip() + "."
    if 300 <= status_code < 400:
        error += " Redirects are not followed: save the final URL instead."
    pushback = status_code == 429 or (status_code == 503 and retry_after is not None)
    asked = (retry_after or 0) if pushback else 0
    gone = status_code == 410
    return Outcome(
        duration_ms, status_code, error, response, retry_after=asked, pushback=pushback, gone=gone
    )


def unanswered(
    error: str, duration_ms: int, *, timed_out: bool = False, not_connected: bool = False
) -> Outcome:
    error = error[:MAX_ERROR_LENGTH]
    return Outcome(duration_ms, error=error, timed_out=timed_out, not_connected=not_connected)
