"""The `hookwell audit` command."""

from typing import Annotated

import typer

from hookwell.cli.arguments import AccountFilter, Limit, Since, Until
from hookwell.cli.session import CommandSession, command

commands = typer.Typer()


@command(commands)
def audit(
    session: CommandSession,
    actor: Annotated[
        str | None, typer.Option(help="Limit to this actor, or to the token with this name.")
    ] = None,
    account: AccountFilter = None,
    action: Annotated[
        str | None, typer.Option(help="Limit to this action, or to a prefix such as webhook.*.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(help="Limit to entries about this object, such as a webhook's id.")
    ] = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 50,
) -> None:
    """Show the audit log: who made changes, read secrets or signed in."""
    entries = session.client.list_audit(
        actor=actor, account=account, action=action, target=target, since=since, until=until
    )
    columns = ["at", "action", "account", "target", "actor", "actor_name", "summary", "link"]
    session.show_list(entries, columns, limit)
