"""Hookwell signs, sends and retries an application's webhooks.

This module exports what applications use: the client, `verify` and the outbox. To read the server's
code, start with one of these:

- `server.py` starts a node.
- `api/routes/publish.py` lists the modules that an event passes through.
- `domain/webhook/options.py` says how to add a webhook option.
- `domain/endpoints/__init__.py` says how to add a kind of endpoint, such as a chat service.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hookwell.client.errors import (
    AccessError,
    ApiError,
    CertificateError,
    ConflictError,
    HookwellError,
    InvalidError,
    NotFoundError,
    UnavailableError,
    UnreachableError,
    VerificationError,
)
from hookwell.client.verification import verify

if TYPE_CHECKING:
    from hookwell import outbox
    from hookwell.client.clients import AsyncClient, Client
else:

    def __getattr__(name):
        # These are imported on first use, so that neither the server nor a receiver has to load
        # httpx.
        if name == "outbox":
            return import_module("hookwell.outbox")
        if name not in ("AsyncClient", "Client"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hookwell.client import clients

        return getattr(clients, name)


__all__ = [
    "AccessError",
    "ApiError",
    "AsyncClient",
    "CertificateError",
    "Client",
    "ConflictError",
    "HookwellError",
    "InvalidError",
    "NotFoundError",
    "UnavailableError",
    "UnreachableError",
    "VerificationError",
    "outbox",
    "verify",
]
