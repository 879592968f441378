"""Whether the process is alive, and whether it is doing its job."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Response

from hookwell.actions import status
from hookwell.api.outputs import Health
from hookwell.api.routing import operation_id
from hookwell.domain.errors import Unavailable
from hookwell.runtime.context import Context

_DATABASE_SECONDS = 2
_OUTBOX_SECONDS = 0.5  # well within the second that a prober may give

Checks = dict[str, bool]


def health_router(
    context: Context, loops: Callable[[], Checks], alive: Callable[[], bool]
) -> APIRouter:
    router = APIRouter(
        tags=["Health"],
        responses={503: {"model": Health}},
        generate_unique_id_function=operation_id,
    )

    asking: asyncio.Task[tuple[bool, Checks]] | None = None

    async def ask_the_database() -> tuple[bool, Checks]:
        try:
            async with asyncio.timeout(_DATABASE_SECONDS):
                answers = await context.database.answers()
                is_overdue = answers and await status.overdue_erasure(context)
        except (TimeoutError, Unavailable):
            return False, {}
        return answers, {"scrub": False} if is_overdue else {}

    async def database_answers() -> tuple[bool, Checks]:
        """Health checks take no turns, so those that come together share one query."""
        nonlocal asking
        if asking is None or asking.done():
            asking = asyncio.create_task(ask_the_database())
        return await asyncio.shield(asking)

    async def outbox_works() -> Checks:
        return {"outbox": await context.outbox.works(_OUTBOX_SECONDS)} if context.outbox else {}

    @router.get("/healthz")
    async def healthz(response: Response) -> Health:
        """200 only while the database answers and every background loop is turning.

        An outbox that cannot be used, and an overdue erasure, show among the checks and leave the
        status as it is.
        """
        (database, scrub), outbox = await asyncio.gather(database_answers(), outbox_works())
        return _report({"database": database, **loops()}, scrub | outbox, response)

    @router.get("/livez")
    async def livez(response: Response) -> Health:
        """Leaves out the database, whose absence a restart would not fix."""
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
