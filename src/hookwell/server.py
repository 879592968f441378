"""Creates the parts of a node, starts them, and stops them in the right order."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import structlog
from starlette.types import ASGIApp, Receive, Scope, Send

from hookwell import descriptors
from hookwell.api.admission import Admission
from hookwell.api.app import create_app, create_health_app
from hookwell.api.routes.health import health_router
from hookwell.api.routes.publish import PublishRoutes
from hookwell.children.child import Launch
from hookwell.domain.clocks import SteadyClock
from hookwell.domain.delivery.counters import Meter
from hookwell.domain.errors import Unavailable
from hookwell.evaluator.client import Evaluator
from hookwell.executor.executors import Executors
from hookwell.executor.supervisor import launch_process
from hookwell.inbound.handlers import Routes
from hookwell.inbound.server import HttpServer, listen
from hookwell.installation import open_installation
from hookwell.mail.smtp import Mailer
from hookwell.outbound.ca_bundle import ca_bundle_path
from hookwell.outbound.config import SenderConfig
from hookwell.outbox_store.database import Outbox
from hookwell.portal.site import create_site
from hookwell.runtime.authentication import Authenticator
from hookwell.runtime.context import Context
from hookwell.runtime.feed_waiters import FeedWaiters
from hookwell.runtime.open_pings import OpenPings
from hookwell.runtime.publisher import Publisher
from hookwell.runtime.sending_state import SendingState
from hookwell.runtime.signals import Signals
from hookwell.settings import Settings
from hookwell.settings.types import HostPort
from hookwell.worker.services import BackgroundServices

MAX_CONNECTIONS = 8192
MAX_WORKER_CONNECTIONS = 256  # a worker node serves only health checks

_LAST_USES_SECONDS = 1
_PAGES = ("/portal", "/console")

log = structlog.get_logger()


class Role(StrEnum):
    ALL = "all"
    API = "api"
    WORKER = "worker"


@dataclass(frozen=True)
class Server:
    context: Context
    services: BackgroundServices
    http: HttpServer
    serving: asyncio.Task[None]  # if it fails, `run_server` raises its error on exit


@asynccontextmanager
async def run_server(
    settings: Settings,
    clock: SteadyClock | None = None,
    role: Role = Role.ALL,
    listener: socket.socket | None = None,
    launch_executor: Launch = launch_process,
) -> AsyncIterator[Server]:
    """Runs a node during the `async with` block, and stops it gracefully afterwards."""
    clock = clock or SteadyClock()
    async with AsyncExitStack() as stack:
        opening = open_installation(settings, migrate=settings.migrate, clock=clock)
        installation = stack.enter_context(opening)
        listener = stack.enter_context(listener or listen(settings.listen))
        settings = as_bound(settings, listener)
        delivers = role is not Role.API

        connections = MAX_WORKER_CONNECTIONS if role is Role.WORKER else MAX_CONNECTIONS
        budget = descriptors.for_node(settings, connections)
        ca_bundle = ca_bundle_path(settings)
        config = sender_config(settings, ca_bundle, budget.kept_connections)
        resolver = config.new_resolver()
        stack.push_async_callback(resolver.close)
        executor = Executors(config, installation.vault, launch_executor)
        stack.push_async_callback(executor.close)
        if delivers:  # an API-only node starts it at the first ping
            await executor.start()
        evaluator = Evaluator(settings.brand)
        stack.push_async_callback(evaluator.close)
        outbox = Outbox(settings.outbox_url) if settings.outbox_url else None
        if outbox:
            stack.callback(outbox.close)
        authenticator = Authenticator(
            installation.database, installation.admin_key, installation.vault, clock
        )
        stack.push_async_callback(_store_last_uses, authenticator)
        feed_waiters = FeedWaiters(installation.database, authenticator, clock, budget.feed_waiters)
        signals, meter = Signals(feed_waiters), Meter()
        context = Context(
            settings=settings,
            clock=clock,
            database=installation.database,
            vault=installation.vault,
            resolver=resolver,
            executor=executor,
            evaluator=evaluator,
            signals=signals,
            sending=SendingState(),
            authenticator=authenticator,
            publisher=Publisher(installation.database, evaluator, signals, meter, clock),
            meter=meter,
            outbox=outbox,
            open_pings=OpenPings(max(2, budget.slots // 8)),
        )
        stack.push_async_callback(context.publisher.schemas.checkers.close)
        stack.callback(context.publisher.filters.close)
        mailer = Mailer(settings.smtp_url, ca_bundle) if settings.smtp_url else None
        services = BackgroundServices(context)
        health = health_router(context, services.health, services.alive)
        if role is Role.WORKER:
            routes = Routes(create_health_app(health))
        else:
            others = Admission(context, _route(create_app(context, health), create_site(context)))
            publishing = PublishRoutes(context).handlers
            routes = Routes(others, publishing, _without_prefix(settings.path_prefix))
        # Start these last, because building the portal can still fail, as with an invalid logo.
        await services.start(budget.slots, mailer, delivers=delivers)
        http = HttpServer(routes, settings, budget.connections)
        serving = asyncio.create_task(http.serve_on(listener))
        try:
            yield Server(context, services, http, serving)
        finally:
            http.stop()
            context.signals.feed_waiters.dismiss()
            await asyncio.gather(asyncio.wait([serving]), services.stop())
            serving.result()


def sender_config(settings: Settings, ca_bundle: Path, max_connections: int) -> SenderConfig:
    return SenderConfig(
        brand=settings.brand,
        timeout=settings.timeout,
        allow_http=settings.allow_http,
        allow_networks=[str(network) for network in settings.allow_networks],
        dns_servers=[str(server) for server in settings.dns_servers],
        proxy_url=settings.proxy_url,
        ca_bundle=str(ca_bundle),
        max_connections=max_connections,
    )


async def _store_last_uses(authenticator: Authenticator) -> None:
    with suppress(Unavailable, TimeoutError):
        await asyncio.wait_for(authenticator.uses.store_all(), _LAST_USES_SECONDS)


def _route(api: ASGIApp, site: ASGIApp) -> ASGIApp:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (site if scope["path"].startswith(_PAGES) else api)(scope, receive, send)

    return app


def _without_prefix(prefix: str) -> Callable[[str], str] | None:
    """Strips the public URL's path from requests. A proxy may or may not have done so already."""
    others = ("/v1/", "/healthz", "/livez", "/metrics", "/openapi.json", "/docs")
    prefixed = tuple(prefix + start for start in (*_PAGES, *others))
    # A prefix such as /portal is also a valid path after a proxy has stripped the prefix.
    roots = () if prefix in (*_PAGES, *others) else (prefix, f"{prefix}/")

    def strip(path: str) -> str:
        if path.startswith(prefixed):
            return path.removeprefix(prefix)
        return "/" if path in roots else path

    return strip if prefix else None


def as_bound(settings: Settings, listener: socket.socket) -> Settings:
    """Returns the settings with the port that was bound, which differs if port 0 was requested."""
    bound = HostPort(settings.listen.host, listener.getsockname()[1])
    return settings.model_copy(update={"listen": bound})
