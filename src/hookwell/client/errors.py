"""What the client and `verify` raise."""

from importlib.util import find_spec


class HookwellError(Exception):
    # The details are set after construction, which keeps errors picklable for task queues.
    maybe_done: bool = False
    """Whether the server may have acted on the request all the same."""
    event_ids: tuple[str, ...] = ()
    """The ids of the events that were being published. Publishing again with them is safe."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class UnreachableError(HookwellError):
    """No answer came."""


class CertificateError(UnreachableError):
    """The server's certificate is not valid. Trying again would not help."""


class ApiError(HookwellError):
    """The answer was a refusal, or did not come from Hookwell."""

    status: int = 0
    code: str = "unexpected_reply"
    field: str | None = None
    retry_after: float | None = None
    """In seconds."""


class AccessError(ApiError):
    """401 or 403."""


class NotFoundError(ApiError):
    """404."""


class ConflictError(ApiError):
    """409."""


class InvalidError(ApiError):
    """400, 413 or 422."""

    status = 422
    code = "invalid"


class UnavailableError(ApiError):
    """408, 429, 502, 503 or 504: it may work later."""


class VerificationError(HookwellError):
    """The request is not shown to come from Hookwell."""


BY_STATUS: dict[int, type[ApiError]] = {
    **dict.fromkeys((400, 413, 422), InvalidError),
    **dict.fromkeys((401, 403), AccessError),
    404: NotFoundError,
    409: ConflictError,
    **dict.fromkeys((408, 429, 502, 503, 504), UnavailableError),
}


def require_extra(extra: str, package: str, purpose: str) -> None:
    if find_spec(package.replace("-", "_")) is None:
        raise ImportError(
            f"{purpose} needs the package {package}. "
            f"Install it, or install hookwell-client with its extra [{extra}]."
        )


def require_ed25519() -> None:
    require_extra("ed25519", "cryptography", "An Ed25519 signature")
