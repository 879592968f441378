"""The exceptions that the client and `verify` raise, and the checks for optional packages."""

from importlib.util import find_spec


class HookwellError(Exception):
    """The base class of the client's errors."""

    # These attributes are set after construction, so that errors can be pickled by task queues.
    maybe_done: bool = False
    """Whether the server may have carried out the request despite the error."""
    event_ids: tuple[str, ...] = ()
    """The ids of the events that were being published. It is safe to retry with these ids."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class UnreachableError(HookwellError):
    """The server did not respond."""


class CertificateError(UnreachableError):
    """The server's TLS certificate is not valid. Retrying will not help."""


class ApiError(HookwellError):
    """The server returned an error, or the response did not come from Hookwell."""

    status: int = 0
    code: str = "unexpected_reply"
    field: str | None = None
    retry_after: float | None = None
    """The seconds to wait before retrying, from the Retry-After header."""


class AccessError(ApiError):
    """The key is invalid or is not allowed to do this (status 401 or 403)."""


class NotFoundError(ApiError):
    """The object does not exist (status 404)."""


class ConflictError(ApiError):
    """The request conflicts with the object's current state (status 409)."""


class InvalidError(ApiError):
    """The request is invalid or too large (status 400, 413 or 422)."""

    status = 422
    code = "invalid"


class UnavailableError(ApiError):
    """The request may succeed later (status 408, 429, 502, 503 or 504)."""


class VerificationError(HookwellError):
    """`verify` could not confirm that the request came from Hookwell."""


BY_STATUS: dict[int, type[ApiError]] = {
    **dict.fromkeys((400, 413, 422), InvalidError),
    **dict.fromkeys((401, 403), AccessError),
    404: NotFoundError,
    409: ConflictError,
    **dict.fromkeys((408, 429, 502, 503, 504), UnavailableError),
}


def require_extra(extra: str, package: str, purpose: str) -> None:
    """Raises ImportError with installation advice if an optional package is missing."""
    if find_spec(package.replace("-", "_")) is None:
        raise ImportError(
            f"{purpose} needs the package {package}. "
            f"Install it, or install hookwell-client with its extra [{extra}]."
        )


def require_ed25519() -> None:
    require_extra("ed25519", "cryptography", "An Ed25519 signature")
