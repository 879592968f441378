"""The commands under `hookwell deliveries`, and `resend`, `replay` and `retry`."""

from typing import Annotated, Literal

import typer

from hookwell.cli import output
from hookwell.cli.arguments import EventFilter, Limit, Since, Until, WebhookId
from hookwell.cli.session import CommandSession, command

app = typer.Typer(help="Inspect deliveries and their attempts.", no_args_is_help=True)
commands = typer.Typer()

DeliveryIds = Annotated[list[str], typer.Argument(help="The deliveries' ids.")]

# Explanations for the values of `waiting_for` that are not obvious.
_WAITS = {
    "hold": "hold (see `hookwell holds list`)",
    "hookwell": "hookwell (Hookwell cannot send; see `hookwell status`)",
    "pushback": "pushback (the endpoint has asked Hookwell to slow down)",
}


@command(app, "list")
def list_deliveries(
    session: CommandSession,
    webhook: WebhookId,
    status: Annotated[
        Literal["pending", "delivered", "failed", "cancelled"] | None,
        typer.Option(help="Limit to this status."),
    ] = None,
    event: EventFilter = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 50,
) -> None:
    """List a webhook's deliveries."""
    found = session.client.list_deliveries(
        webhook, status=status, event=event, since=since, until=until
    )
    columns = ["id", "created_at", "event", "status", "attempts", "last_error"]
    session.show_list(found, columns, limit)


@command(app)
def show(
    session: CommandSession, delivery: Annotated[str, typer.Argument(help="The delivery's id.")]
) -> None:
    """Show a delivery with its body and attempts."""
    columns = ["attempt", "started_at", "duration_ms", "status_code", "error", "response"]
    found = session.client.get_delivery(delivery)
    if found.waiting_for in _WAITS and not session.json:
        found.waiting_for = _WAITS[found.waiting_for]
    session.show(found, attempt_log=columns)
    others = {
        f"attempt {one.attempt} sent": one.payload or "nothing"
        for one in found.attempt_log
        if one.payload is not None
    }
    if others and not session.json:
        output.say("")
        output.print_fields(others)


@command(commands)
def resend(session: CommandSession, deliveries: DeliveryIds) -> None:
    """Send deliveries one more time, immediately."""
    session.for_each(deliveries, session.client.resend, "requeued")


@command(commands)
def replay(session: CommandSession, deliveries: DeliveryIds) -> None:
    """Restart deliveries from the beginning of their retry schedule."""
    session.for_each(deliveries, session.client.replay, "requeued")


@command(commands)
def retry(session: CommandSession, deliveries: DeliveryIds) -> None:
    """Make an extra attempt now for deliveries that are waiting. Their schedule is unchanged."""
    session.for_each(deliveries, session.client.retry, "requeued")
