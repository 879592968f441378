"""`hookwell deliveries`, and the commands that send deliveries again."""

import time
from typing import Annotated, Literal

import typer

from hookwell.cli import output
from hookwell.cli.session import EventFilter, Limit, Session, Since, Until, WebhookId, command
from hookwell.client.models import Recovery
from hookwell.domain.numbers import counted

app = typer.Typer(help="What was sent, and how it went.", no_args_is_help=True)
commands = typer.Typer()

DeliveryIds = Annotated[list[str], typer.Argument(help="The deliveries' ids.")]

_POLL_SECONDS = 0.25
# The values of `waiting_for` that do not explain themselves.
_WAITS = {
    "hookwell": "hookwell (it cannot send, and `hookwell status` says why)",
    "pushback": "pushback (the endpoint has asked for a slower pace)",
}


@command(app, "list")
def list_deliveries(
    session: Session,
    webhook: WebhookId,
    status: Annotated[
        Literal["pending", "delivered", "failed"] | None, typer.Option(help="Only these.")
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
    session.show_all(found, columns, limit)


@command(app)
def show(session: Session, delivery: Annotated[str, typer.Argument(help="Its id.")]) -> None:
    """Show a delivery with its body and attempts."""
    columns = ["attempt", "started_at", "duration_ms", "status_code", "error", "response"]
    found = session.client.get_delivery(delivery)
    if found.waiting_for in _WAITS and not session.json:
        found.waiting_for = _WAITS[found.waiting_for]
    session.show(found, attempt_log=columns)


@command(commands)
def resend(session: Session, deliveries: DeliveryIds) -> None:
    """Send deliveries once more, now."""
    session.for_each(deliveries, session.client.resend, "requeued")


@command(commands)
def replay(session: Session, deliveries: DeliveryIds) -> None:
    """Run deliveries through the whole retry schedule again."""
    session.for_each(deliveries, session.client.replay, "requeued")


@command(commands)
def recover(
    session: Session,
    webhook: WebhookId,
    since: Since = None,
    until: Until = None,
    missed: Annotated[bool, typer.Option(help="Also the events that a pause skipped.")] = True,
    resume: Annotated[bool, typer.Option("--resume", help="Resume it if it is paused.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count.")] = False,
    wait: Annotated[bool, typer.Option(help="Stay until each has had an attempt.")] = True,
) -> None:
    """Send what a webhook lacks since its latest outage, or from a span of time."""
    recovery = session.client.recover(
        webhook, since=since, until=until, missed=missed, resume=resume, dry_run=dry_run
    )
    if wait and not dry_run and recovery.total:
        recovery = _watch(session, recovery)
    total = counted(recovery.total, "delivery", "deliveries")
    total += f" ({recovery.failed:,} failed, {recovery.missed:,} missed, "
    total += f"{recovery.waiting:,} waiting for a retry)"
    if not recovery.total:
        lines = ["There is nothing to recover in that time."]
    elif dry_run:
        lines = [f"Would send {total}."]
    elif recovery.status == "running":
        lines = [f"Sending {total}."]
    else:
        lines = [f"Tried {recovery.done:,} of {total}."]
        if recovery.delivered is not None:
            lines.append(
                f"{recovery.delivered:,} delivered, {recovery.failed_again:,} failed again."
            )
        if recovery.delivered != recovery.total:
            lines.append(f"See how it went: hookwell deliveries list {webhook}")
    if recovery.earlier:
        lines.insert(
            1, f"Left out: {recovery.earlier:,} from before. An earlier --since sends them."
        )
    session.report(recovery, " ".join(lines))


def _watch(session: Session, recovery: Recovery) -> Recovery:
    try:
        with output.progress_bar() as progress:
            task = progress.add_task("Recovering", total=recovery.total)
            while recovery.id and recovery.status == "running":
                time.sleep(_POLL_SECONDS)
                recovery = session.client.get_recovery(recovery.id)
                progress.update(task, completed=recovery.done, total=recovery.total)
    finally:
        if recovery.status == "running":
            output.warn("The recovery goes on in the server.")
    return recovery
