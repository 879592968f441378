"""The `hookwell serve` and `hookwell demo` commands, which run a server in this process."""

import asyncio
from typing import Annotated, Literal

import typer

from hookwell.cli.arguments import ConfigFile, number_option
from hookwell.cli.startup import one_line_errors, stop_signal


def serve(
    config: ConfigFile = None,
    dev: Annotated[
        bool,
        typer.Option(
            "--dev", help="Development mode: allow receivers on localhost and http:// URLs."
        ),
    ] = False,
    role: Annotated[
        Literal["all", "api", "worker"],
        typer.Option(
            help="Run only the API (api) or only delivery (worker). Both need PostgreSQL."
        ),
    ] = "all",
    workers: Annotated[
        int,
        number_option("The number of server processes. More than one needs PostgreSQL.", minimum=1),
    ] = 1,
) -> None:
    """Run the API and deliver webhooks."""
    from hookwell.cli.serving import run
    from hookwell.server import Role

    run(config, dev, Role(role), workers)


def demo(
    port: Annotated[
        int, number_option("The port to listen on. 0 picks a free port.", maximum=65535)
    ] = 0,
) -> None:
    """Run a temporary server that demonstrates deliveries, retries and pausing."""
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
