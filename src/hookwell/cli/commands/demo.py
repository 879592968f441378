import asyncio
from typing import Annotated

from hookwell.cli.startup import one_line_errors, stop_signal
from hookwell.cli.whole_numbers import number_option


def demo(
    port: Annotated[int, number_option("0 takes any free port.", most=65535)] = 0,
) -> None:
    """Watch deliveries, retries and a pause on a throwaway server."""
    import uvloop

    from hookwell.logs import configure_logs

    configure_logs("error")
    with one_line_errors():
        uvloop.run(_demo(port))


async def _demo(port: int) -> None:
    from hookwell.demo.tour import run_demo

    stop = stop_signal()
    running = asyncio.create_task(run_demo(port))
    stopping = asyncio.create_task(stop.wait())
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    running.cancel()
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()
