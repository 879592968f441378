import asyncio
from typing import Annotated, Literal

import typer

from hookwell.cli.arguments import ConfigFile, number_option
from hookwell.cli.startup import one_line_errors, stop_signal


def serve(
    config: ConfigFile = None,
    dev: Annotated[
        bool, typer.Option("--dev", help="Allow receivers on localhost, and http://.")
    ] = False,
    role: Annotated[
        Literal["all", "api", "worker"],
        typer.Option(help="Run only the API, or only delivery. Needs PostgreSQL."),
    ] = "all",
    workers: Annotated[
        int, number_option("Processes to run on one port. Needs PostgreSQL.", minimum=1)
    ] = 1,
) -> None:
    """Run the API and deliver webhooks."""
    from hookwell.cli.serving import run
    from hookwell.server import Role

    run(config, dev, Role(role), workers)


def demo(
    port: Annotated[int, number_option("0 takes any free port.", maximum=65535)] = 0,
) -> None:
    """Watch deliveries, retries and a pause on a throwaway server."""
    import uvloop

    from hookwell.logs import configure_logs

    configure_logs("error")
    with one_line_errors():
        uvloop.run(_demo(port))


async def _demo(port: int) -> None:
    from hookwell.demo import run_demo

    stop = stop_signal()
    running = asyncio.create_task(run_demo(port))
    stopping = asyncio.create_task(stop.wait())
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    running.cancel()
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()
