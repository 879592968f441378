"""The listening socket, and the server on it."""

import contextlib
import socket
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from hookwell.domain.errors import CannotStart
from hookwell.domain.times import SECOND
from hookwell.settings import HostPort, Settings


class HttpServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than load balancers keep idle connections
            timeout_graceful_shutdown=settings.timeout // SECOND + 1,
        )
        super().__init__(config)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the caller's business."""
        yield


def listen(address: HostPort) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(
            address, family=family, backlog=2048, dualstack_ipv6=address.host == "::"
        )
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise CannotStart(f"HOOKWELL_LISTEN: cannot listen on {address}: {reason}.") from None
