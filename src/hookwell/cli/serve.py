import gc
import shlex
from typing import Annotated

import structlog
import typer
import uvloop

from hookwell.cli.shared import ConfigFile, configure, one_line_errors, stop_signal
from hookwell.installation import ADMIN_KEY_FILE
from hookwell.server import run_server
from hookwell.settings import Settings

log = structlog.get_logger()


def serve(
    config: ConfigFile = None,
    dev: Annotated[
        bool, typer.Option("--dev", help="Allow receivers on localhost, and http://.")
    ] = False,
) -> None:
    """Run the API and deliver webhooks."""
    with one_line_errors():
        settings = configure(config)
        uvloop.run(_serve(settings.for_development() if dev else settings, dev))


async def _serve(settings: Settings, dev: bool) -> None:
    stop = stop_signal()
    async with run_server(settings) as server:
        # What exists by now lives for good, and need not be walked by every full collection.
        gc.freeze()
        log.info("started", url=server.context.settings.local_url)
        typer.echo(_greeting(server.context.settings, dev))
        await stop.wait()
        log.info("stopping")
    log.info("stopped")


def _greeting(settings: Settings, dev: bool) -> str:
    url = settings.local_url
    if settings.admin_key:
        key_place, key = "the one that you set", '"$HOOKWELL_ADMIN_KEY"'
    else:
        key_place = str((settings.data_dir / ADMIN_KEY_FILE).absolute())
        key = f"$(cat {shlex.quote(key_place)})"
    receiver = "http://localhost:9000/hook" if dev else "https://your-receiver.example/hook"
    mode = (
        "Development mode: receivers on localhost and http:// are allowed."
        if dev
        else "Receivers on localhost are refused. To allow them, start with --dev (make dev)."
    )
    return f"""
Hookwell is listening on {url}
Admin key: {key_place}
{mode}

Next, in another terminal, add a webhook and publish an event:

  KEY={key}
  curl {url}/v1/accounts/acme/webhooks -H "Authorization: Bearer $KEY" \\
    -d '{{"url": "{receiver}"}}'
  curl {url}/v1/events -H "Authorization: Bearer $KEY" \\
    -d '{{"account": "acme", "event": "invoice.paid", "data": {{"total": 4200}}}}'
"""
