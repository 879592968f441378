"""The body and headers of an HTTP error, for the API and for the server beneath it."""

import msgspec

from hookwell.domain.errors import Refusal, TryLater, Unauthorized


def error_body(code: str, message: str, field: str | None = None) -> bytes:
    error = {"code": code, "message": message} | ({} if field is None else {"field": field})
    return msgspec.json.encode({"error": error})


def error_headers(refusal: Refusal) -> dict[str, str]:
    """Those that are needed besides Content-Type and Content-Length."""
    if isinstance(refusal, TryLater):
        return {"retry-after": str(refusal.retry_after)}
    if isinstance(refusal, Unauthorized):
        return {"www-authenticate": "Bearer"}
    return {}
