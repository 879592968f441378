"""Whether the process is alive, and whether it is doing its job."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Response

from hookwell.api.outputs import Health
from hookwell.api.routing import operation_id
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

    asking: asyncio.Task[bool] | None = None

    async def ask_the_database() -> bool:
        try:
            return await asyncio.wait_for(context.database.answers(), _DATABASE_SECONDS)
        except TimeoutError:
            return False

    async def database_answers() -> bool:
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

        An outbox that cannot be used shows among the checks, and leaves the status as it is.
        """
        database, outbox = await asyncio.gather(database_answers(), outbox_works())
        return _report({"database": database, **loops()}, outbox, response)

    @router.get("/livez")
    async def livez(response: Response) -> Health:
        """Leaves out the database, whose absence a restart would not mend."""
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
