"""Serves /healthz and /livez."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Response

from hookwell.actions import status
from hookwell.api.outputs import Health
from hookwell.api.routing import operation_id
from hookwell.domain.errors import Unavailable
from hookwell.runtime.context import Context

_DATABASE_SECONDS = 2
_OUTBOX_SECONDS = 0.5  # a load balancer's probe may time out after one second

Checks = dict[str, bool]


def health_router(
    context: Context, loops: Callable[[], Checks], alive: Callable[[], bool]
) -> APIRouter:
    router = APIRouter(
        tags=["Health"],
        responses={503: {"model": Health}},
        generate_unique_id_function=operation_id,
    )

    running_check: asyncio.Task[tuple[bool, Checks]] | None = None

    async def check_database() -> tuple[bool, Checks]:
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                is_up = await context.database.is_available()
                is_overdue = is_up and await status.overdue_erasure(context)
        except (TimeoutError, Unavailable):
            return False, {}
        return is_up, {"scrub": False} if is_overdue else {}

    async def check_database_once() -> tuple[bool, Checks]:
        """Lets concurrent health checks share one query, because they bypass fair sharing."""
        nonlocal running_check
        if running_check is None or running_check.done():
            running_check = asyncio.create_task(check_database())
        return await asyncio.shield(running_check)

    async def outbox_works() -> Checks:
        return {"outbox": await context.outbox.works(_OUTBOX_SECONDS)} if context.outbox else {}

    @router.get("/healthz")
    async def healthz(response: Response) -> Health:
        """Returns 200 if the database responds and every background loop is running, or else 503.

        An unusable outbox or an overdue erasure appears in `checks`, but does not change the
        status.
        """
        (database, erasures), outbox = await asyncio.gather(check_database_once(), outbox_works())
        return _report({"database": database, **loops()}, erasures | outbox, response)

    @router.get("/livez")
    async def livez(response: Response) -> Health:
        """Returns 200 if the process is alive.

        It does not check the database, because a restart would not fix a database outage.
        """
        return _report({"process": alive()}, {}, response)

    return router


def _report(vital: Checks, others: Checks, response: Response) -> Health:
    healthy = all(vital.values())
    checks = vital | {name: passed and vital.get(name, True) for name, passed in others.items()}
    response.status_code = 200 if healthy else 503
    return Health(
        status="ok" if healthy else "failing",
        checks={name: "ok" if passed else "failing" for name, passed in checks.items()},
    )
