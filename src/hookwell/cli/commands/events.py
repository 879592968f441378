"""Finding events, and erasing their data."""

from functools import partial
from typing import Annotated

import typer

from hookwell.cli.arguments import Account, AccountFilter, EventFilter, Limit, Since, Until, Yes
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.domain.numbers import counted

app = typer.Typer(help="What was published.", no_args_is_help=True)
commands = typer.Typer()

Tag = Annotated[str | None, typer.Option(help="Those with this tag, such as user:42.")]


@command(app, "list")
def list_events(
    session: CommandSession,
    account: AccountFilter = None,
    tag: Tag = None,
    event_id: Annotated[str | None, typer.Option("--id", help="Those with this id.")] = None,
    event: EventFilter = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 50,
) -> None:
    """List the events of one account, or of all."""
    client = session.client
    account = client.about().account if account is None else account
    find = client.find_events if account is None else partial(client.list_events, account)
    found = find(id=event_id, tag=tag, event=event, since=since, until=until)
    session.show_list(found, ["id", "account", "created_at", "event", "tags", "cancelled"], limit)


@command(app)
def show(
    session: CommandSession,
    account: Account,
    event_id: Annotated[str, typer.Argument(help="Its id.")],
) -> None:
    """Show an event, and what became of it at each webhook."""
    columns = ["webhook_id", "delivery_id", "status", "skipped"]
    session.show(session.client.get_event(account, event_id), outcomes=columns)


@command(commands)
def erase(
    session: CommandSession,
    account: Account,
    tag: Tag = None,
    event_id: Annotated[str | None, typer.Option(help="This one event.")] = None,
    yes: Yes = False,
) -> None:
    """Remove events' data for good, as when a person asks for it."""
    if (tag is None) == (event_id is None):
        raise typer.BadParameter("Give either --tag or --event-id.")
    which = f"the event {event_id}" if tag is None else f"all events tagged {tag}"
    confirm(f"Erase the data of {which} in the account {account}, for good?", yes)
    erased = session.client.erase(account, tag=tag, event_id=event_id)
    session.report({"erased": erased}, f"Erased {counted(erased, 'event')}.")
