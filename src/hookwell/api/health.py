"""Whether the process is alive, and whether it is doing its job."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Response

from hookwell.actions.context import Context
from hookwell.api.outputs import Health

_DATABASE_SECONDS = 2

Checks = dict[str, bool]


def health_router(
    context: Context, loops: Callable[[], Checks], alive: Callable[[], bool]
) -> APIRouter:
    router = APIRouter(tags=["Health"], responses={503: {"model": Health}})

    @router.get("/healthz")
    async def healthz(response: Response) -> Health:
        """200 only while the database answers and every background loop is turning."""
        try:
            database = await asyncio.wait_for(context.database.answers(), _DATABASE_SECONDS)
        except TimeoutError:
            database = False
        return _report({"database": database, **loops()}, response)

    @router.get("/livez")
    async def livez(response: Response) -> Health:
        """Leaves out the database, whose absence a restart would not mend."""
        return _report({"process": alive()}, response)

    return router


def _report(checks: Checks, response: Response) -> Health:
    healthy = all(checks.values())
    response.status_code = 200 if healthy else 503
    return Health(
        status="ok" if healthy else "failing",
        checks={name: "ok" if passed else "failing" for name, passed in checks.items()},
    )
