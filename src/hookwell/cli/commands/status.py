import msgspec
import typer

from hookwell.cli import output
from hookwell.cli.commands.holds import describe_holds, holds_in_force
from hookwell.cli.session import Exit, Session, command
from hookwell.client.models import CannotSend, OutboxStatus, OverdueErasure, Status
from hookwell.domain.numbers import counted
from hookwell.domain.times import HOUR, MINUTE, SECOND

commands = typer.Typer()


@command(commands)
def status(session: Session) -> None:
    """Show the backlog, delays and holds. Fails if Hookwell cannot send, or a part is down."""
    health = session.client.health()
    failing = [name for name, result in health.checks.items() if result != "ok"]
    # The figures come from the database.
    figures = None if "database" in failing else session.client.status()
    held = holds_in_force(session) if figures else []
    if figures and not figures.workers:
        failing.append("workers")
    if figures and figures.cannot_send:
        failing.append("sending")
    if figures and figures.outbox and not figures.outbox.reachable and "outbox" not in failing:
        failing.append("outbox")
    if session.json:
        details = {**msgspec.to_builtins(figures), "holds": held} if figures else {}
        output.print_json({"failing": failing, **details})
    else:
        state = f"failing: {', '.join(failing)}" if failing else "ok"
        if figures and figures.lagging_webhooks:
            state += f"; {counted(figures.lagging_webhooks, 'webhook is', 'webhooks are')} lagging"
        if any(hold.account is None for hold in held):
            state += "; everything is on hold"
        summary = {"server": session.client.url, "status": state}
        output.print_fields({**summary, **(_in_words(figures) if figures else {})})
        if held:
            output.say("")
            output.say(f"{counted(len(held), 'hold')} in force:")
            for line in describe_holds(held):
                output.say(f"  {line}")
    if failing:
        raise typer.Exit(Exit.FAILED)


def _in_words(figures: Status) -> dict[str, str]:
    faults = {"cannot send": figures.cannot_send, "erasure overdue": figures.overdue_erasure}
    return {
        **{name: _fault(fault) for name, fault in faults.items() if fault},
        "workers": f"{figures.workers:,}",
        "backlog": counted(figures.backlog, "delivery", "deliveries"),
        "own delay": _span(figures.own_delay_ms),
        "endpoints' delay": _span(figures.endpoint_delay_ms),
        "last hour": f"{figures.succeeded_last_hour:,} succeeded, "
        f"{figures.failed_last_hour:,} failed",
        "webhooks": f"{figures.failing_webhooks:,} failing, "
        f"{figures.lagging_webhooks:,} lagging, {figures.paused_webhooks:,} paused",
        "outbox": _outbox(figures.outbox),
    }


def _fault(fault: CannotSend | OverdueErasure) -> str:
    return f"since {output.shown(fault.since)}: {fault.reason}"


def _outbox(outbox: OutboxStatus | None) -> str:
    if outbox is None:
        return "not set up"
    if not outbox.reachable:
        waiting = f", with {outbox.waiting:,} waiting" if outbox.waiting else ""
        return f"failing{waiting}: {outbox.fault or 'see the log of the server'}"
    oldest = f" (the oldest for {_span(outbox.oldest_ms)})" if outbox.oldest_ms else ""
    return f"{outbox.waiting:,} waiting{oldest}, {outbox.rejected:,} rejected"


def _span(duration: int) -> str:
    for unit, size in (("h", HOUR), ("min", MINUTE), ("s", SECOND)):
        if duration >= size:
            return f"{duration / size:,.1f} {unit}"
    return f"{duration} ms"
