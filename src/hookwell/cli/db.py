import typer

from hookwell.cli.shared import ConfigFile, configure, one_line_errors
from hookwell.installation import open_installation

app = typer.Typer(help="Look after the database.", no_args_is_help=True)


@app.command()
def migrate(config: ConfigFile = None) -> None:
    """Bring the database's schema up to date."""
    with one_line_errors(), open_installation(configure(config), migrate=True):
        typer.echo("The database is up to date.")
