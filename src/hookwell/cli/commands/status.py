"""The `hookwell status` command."""

import msgspec
import typer

from hookwell.cli import output
from hookwell.cli.commands.holds import describe_holds, holds_in_force
from hookwell.cli.session import CommandSession, ExitCode, command
from hookwell.client.models import CannotSend, OutboxStatus, OverdueErasure, Status
from hookwell.domain.numbers import counted
from hookwell.domain.times import HOUR, MINUTE, SECOND

commands = typer.Typer()


@command(commands)
def status(session: CommandSession) -> None:
    """Show the backlog, delays and holds. Exit with status 1 if any part of Hookwell is failing."""
    health = session.client.health()
    failing = [name for name, result in health.checks.items() if result != "ok"]
    # The figures need the database, so do not ask for them while it is failing.
    figures = None if "database" in failing else session.client.status()
    holds = holds_in_force(session) if figures else []
    if figures and not figures.workers:
        failing.append("workers")
    if figures and figures.cannot_send:
        failing.append("sending")
    if figures and figures.outbox and not figures.outbox.reachable and "outbox" not in failing:
        failing.append("outbox")
    if session.json:
        details = {**msgspec.to_builtins(figures), "holds": holds} if figures else {}
        output.print_json({"failing": failing, **details})
    else:
        state = f"failing: {', '.join(failing)}" if failing else "ok"
        if figures and figures.lagging_webhooks:
            state += f"; {counted(figures.lagging_webhooks, 'webhook is', 'webhooks are')} lagging"
        if any(hold.account is None for hold in holds):
            state += "; everything is on hold"
        summary = {"server": session.client.url, "status": state}
        output.print_fields({**summary, **(_describe_status(figures) if figures else {})})
        if holds:
            output.say("")
            output.say(f"{counted(len(holds), 'hold')} in force:")
            for line in describe_holds(holds):
                output.say(f"  {line}")
    if failing:
        raise typer.Exit(ExitCode.FAILED)


def _describe_status(figures: Status) -> dict[str, str]:
    problems = {"cannot send": figures.cannot_send, "erasure overdue": figures.overdue_erasure}
    return {
        **{name: _describe_problem(problem) for name, problem in problems.items() if problem},
        "workers": f"{figures.workers:,}",
        "backlog": counted(figures.backlog, "delivery", "deliveries"),
        "own delay": _describe_duration(figures.own_delay_ms),
        "endpoints' delay": _describe_duration(figures.endpoint_delay_ms),
        "last hour": f"{figures.succeeded_last_hour:,} succeeded, "
        f"{figures.failed_last_hour:,} failed",
        "webhooks": f"{figures.failing_webhooks:,} failing, "
        f"{figures.lagging_webhooks:,} lagging, {figures.paused_webhooks:,} paused",
        "outbox": _describe_outbox(figures.outbox),
    }


def _describe_problem(problem: CannotSend | OverdueErasure) -> str:
    return f"since {output.format_value(problem.since)}: {problem.reason}"


def _describe_outbox(outbox: OutboxStatus | None) -> str:
    if outbox is None:
        return "not set up"
    if not outbox.reachable:
        waiting = f", with {outbox.waiting:,} waiting" if outbox.waiting else ""
        return f"failing{waiting}: {outbox.fault or 'see the server log'}"
    oldest = f" (the oldest for {_describe_duration(outbox.oldest_ms)})" if outbox.oldest_ms else ""
    return f"{outbox.waiting:,} waiting{oldest}, {outbox.rejected:,} rejected"


def _describe_duration(duration: int) -> str:
    for unit, size in (("h", HOUR), ("min", MINUTE), ("s", SECOND)):
        if duration >= size:
            return f"{duration / size:,.1f} {unit}"
    return f"{duration} ms"
