from typing import Annotated, Literal

import typer

from hookwell.cli.startup import ConfigFile
from hookwell.cli.whole_numbers import number_option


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
        int, number_option("Processes to run on one port. Needs PostgreSQL.", least=1)
    ] = 1,
) -> None:
    """Run the API and deliver webhooks."""
    from hookwell.cli.process.runner import run
    from hookwell.server import Role

    run(config, dev, Role(role), workers)
