"""The commands under `hookwell events`, and `hookwell erase`."""

from functools import partial
from typing import Annotated

import typer

from hookwell.cli.arguments import Account, AccountFilter, EventFilter, Limit, Since, Until, Yes
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.domain.numbers import counted

app = typer.Typer(help="Inspect published events.", no_args_is_help=True)
commands = typer.Typer()

Tag = Annotated[str | None, typer.Option(help="Select the events with this tag, such as user:42.")]


@command(app, "list")
def list_events(
    session: CommandSession,
    account: AccountFilter = None,
    tag: Tag = None,
    event_id: Annotated[
        str | None, typer.Option("--id", help="Select the events with this id.")
    ] = None,
    event: EventFilter = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 50,
) -> None:
    """List the events of one account, or of all accounts."""
    client = session.client
    account = client.about().account if account is None else account
    find = client.find_events if account is None else partial(client.list_events, account)
    found = find(id=event_id, tag=tag, event=event, since=since, until=until)
    session.show_list(found, ["id", "account", "created_at", "event", "tags", "cancelled"], limit)


@command(app)
def show(
    session: CommandSession,
    account: Account,
    event_id: Annotated[str, typer.Argument(help="The event's id.")],
) -> None:
    """Show an event and its outcome at each webhook."""
    columns = ["webhook_id", "delivery_id", "status", "skipped"]
    session.show(session.client.get_event(account, event_id), outcomes=columns)


@command(commands)
def erase(
    session: CommandSession,
    account: Account,
    tag: Tag = None,
    event_id: Annotated[str | None, typer.Option(help="Select the event with this id.")] = None,
    yes: Yes = False,
) -> None:
    """Permanently erase the data of events, for example when a person requests deletion."""
    if (tag is None) == (event_id is None):
        raise typer.BadParameter("Give either --tag or --event-id.")
    which = f"the event {event_id}" if tag is None else f"all events tagged {tag}"
    confirm(f"Permanently erase the data of {which} in the account {account}?", yes)
    erased = session.client.erase(account, tag=tag, event_id=event_id)
    session.report({"erased": erased}, f"Erased {counted(erased, 'event')}.")
