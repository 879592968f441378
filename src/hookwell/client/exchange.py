"""Builds a call's HTTP request, reads its response, and decides whether to retry.

This module does no I/O, so `Client` and `AsyncClient` share it.
"""

import random
from collections.abc import Mapping
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import httpx
import msgspec

from hookwell.client import errors
from hookwell.client.calls import Call
from hookwell.client.encoding import as_builtin, reject_non_finite
from hookwell.client.tls import certificate_error

T = TypeVar("T")

FIRST_DELAY = 0.5
LONGEST_DELAY = 30.0

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


class _ErrorDetails(msgspec.Struct):
    code: str
    message: str
    field: str | None = None


class _ErrorResponse(msgspec.Struct):
    error: _ErrorDetails


class RetryingRequest(Generic[T]):
    """The state of one call across all its tries."""

    def __init__(self, call: Call[T], url: str, retries: int) -> None:
        self._call, self._url, self._retries = call, url, retries
        self._failures = 0
        self._maybe_done = False
        self.content = None if call.body is None else _encode(call.body)

    def request(
        self, http: httpx.Client | httpx.AsyncClient, key: str, timeout: float
    ) -> httpx.Request:
        call = self._call
        return http.build_request(
            call.method,
            self._url + call.path + _query_string(call.query),
            content=self.content,
            headers={"Authorization": f"Bearer {key}", "Content-Type": "application/json"},
            timeout=httpx.Timeout(timeout, read=timeout + call.extra_timeout),
        )

    def result(self, response: httpx.Response) -> T:
        """Returns the call's result, or raises ApiError."""
        call, status = self._call, response.status_code
        if status == 404 and call.method == "DELETE" and self._maybe_done:
            return call.read(b"")  # An earlier try must have deleted it.
        if not response.is_success and status != call.accepted_error_status:
            raise self._api_error(response)
        try:
            return call.read(response.content)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._unexpected(response, f" ({error})") from None

    def note_failed_batch(self, response: httpx.Response) -> None:
        """Takes the response to a failed batch that contained this call's event.

        Raises if the server is unavailable, which counts as a try. Any other failure may be due to
        another event, so the call must then be sent alone to get its own result.
        """
        if errors.BY_STATUS.get(response.status_code) is errors.UnavailableError:
            raise self._api_error(response)
        self._maybe_done |= _may_have_acted(response.status_code)

    def delay_after(self, cause: httpx.RequestError | errors.ApiError) -> float:
        """Returns the seconds to wait before the next try, or raises the final error."""
        error: errors.HookwellError
        if isinstance(cause, errors.ApiError):
            error, asked = cause, cause.retry_after or 0
            temporary = isinstance(cause, errors.UnavailableError)
            self._maybe_done |= _may_have_acted(cause.status)
        elif problem := certificate_error(cause):
            error = errors.CertificateError(
                f"The certificate of {self._url} was rejected: {problem}. "
                "To trust a private CA, set HOOKWELL_CA_FILE or SSL_CERT_FILE."
            )
            error.__cause__, temporary, asked = cause, False, 0
        else:
            reason = str(cause).rstrip(".") or type(cause).__name__
            error, asked = errors.UnreachableError(f"No response from {self._url}: {reason}."), 0
            error.__cause__, temporary = cause, True
            self._maybe_done |= not isinstance(cause, _NEVER_SENT)
        self._failures += 1
        safe = self._call.idempotent or not self._maybe_done
        if temporary and safe and self._failures <= self._retries and asked <= LONGEST_DELAY:
            backoff = min(FIRST_DELAY * 2 ** min(self._failures - 1, 10), LONGEST_DELAY)
            return max(asked, backoff * random.uniform(0.5, 1))
        error.maybe_done, error.event_ids = self._maybe_done, self._call.event_ids
        raise error

    def _api_error(self, response: httpx.Response) -> errors.ApiError:
        try:
            details = msgspec.json.decode(response.content, type=_ErrorResponse).error
        except (msgspec.DecodeError, UnicodeDecodeError):
            return self._unexpected(response)
        error = errors.BY_STATUS.get(response.status_code, errors.ApiError)(details.message)
        error.code, error.field = details.code, details.field
        return _with_status(error, response)

    def _unexpected(self, response: httpx.Response, why: str = "") -> errors.ApiError:
        # A 404 from a proxy does not mean that the object is missing, but its 503 is worth
        # retrying.
        temporary = errors.BY_STATUS.get(response.status_code) is errors.UnavailableError
        error = (errors.UnavailableError if temporary else errors.ApiError)(
            f"{self._url} returned status {response.status_code}, but the response is not in "
            f"Hookwell's format{why}."
        )
        return _with_status(error, response)


def released(response: httpx.Response) -> httpx.Response:
    """Returns a response that has been read, without its stream.

    The stream refers back to the response, and that reference cycle would keep the request body in
    memory until the next full garbage collection.
    """
    response.stream = httpx.ByteStream(b"")
    return response


def _may_have_acted(status: int) -> bool:
    return not 300 <= status < 500


def _with_status(error: errors.ApiError, response: httpx.Response) -> errors.ApiError:
    error.status = response.status_code
    if (seconds := response.headers.get("Retry-After", "")).isascii() and seconds.isdecimal():
        error.retry_after = float(seconds)
    return error


def _query_string(query: Mapping[str, Any]) -> str:
    # Encode the query here, because some versions of httpx assume that a value such as %2F is
    # already encoded.
    return "?" + urlencode(httpx.QueryParams(query).multi_items()) if query else ""


def _encode(body: Mapping[str, object]) -> bytes:
    reject_non_finite(body)  # msgspec would send NaN as null, which clears a field.
    return msgspec.json.encode(body, enc_hook=as_builtin)
