"""The `hookwell cancel` and `hookwell recover` commands.

Both select events, start a background job on the server, and by default wait for it to finish.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, TypeVar, cast

import typer
from msgspec import structs

from hookwell.cli import output
from hookwell.cli.arguments import Since, Until, Yes, non_empty_option
from hookwell.cli.commands.holds import holds_in_force, warn_about_holds
from hookwell.cli.session import CommandSession, command, confirm, warn_if_response_is_lost
from hookwell.client.models import Cancellation, OpenSelection, Recovery, Selection
from hookwell.domain.jobs.job import describe_untried
from hookwell.domain.numbers import counted

commands = typer.Typer()

Job = TypeVar("Job", Cancellation, Recovery)

Account = Annotated[str | None, non_empty_option("Limit to this account.", "--account", "-a")]
Event = Annotated[
    str | None, non_empty_option("Limit to this event type, or to a prefix such as invoice.*.")
]
EventId = Annotated[str | None, non_empty_option("Limit to the event with this id.")]
Tag = Annotated[str | None, non_empty_option("Limit to events with this tag, such as user:42.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Only count the deliveries, and change nothing.")
]

_POLL_SECONDS = 0.25


@command(commands)
def cancel(
    session: CommandSession,
    account: Account = None,
    webhook: Annotated[str | None, non_empty_option("Limit to this webhook.")] = None,
    event: Event = None,
    event_id: EventId = None,
    tag: Tag = None,
    since: Since = None,
    until: Until = None,
    dry_run: DryRun = False,
    wait: Annotated[bool, typer.Option(help="Wait until the cancellation has finished.")] = True,
    yes: Yes = False,
) -> None:
    """Cancel the selected events, so that they are not sent now or by a later recovery."""
    parts = _given(
        account=account,
        webhook=webhook,
        event=event,
        event_id=event_id,
        tag=tag,
        since=since,
        until=until,
    )
    if not parts:
        raise typer.BadParameter(
            "Select the events to cancel, for example with --event, --account or --since."
        )
    start = partial(session.client.cancel, **cast(Selection, parts))
    count = start(dry_run=True)
    preview = f"Would cancel {_total(count)}."
    if dry_run:
        session.report(count, preview)
        return
    _print_preview(parts, preview)
    # Ask even if the count is 0. The selection may contain delivered events, which customers can
    # resend until they are cancelled.
    confirm("Permanently cancel the selected events, including any that were delivered?", yes)
    with warn_if_response_is_lost(
        "The cancellation may have begun. To count what is left, add --dry-run."
    ):
        job = start()
    if wait:
        job = _wait_for_job(job, session.client.get_cancellation, "Cancelling", "cancellation")
    verb = "Cancelling" if job.status == "running" else "Cancelled"
    session.report(job, f"{verb} {_total(job)}.")
    warn_about_holds(holds_in_force(session, account, webhook), "Still in force:")


@command(commands)
def recover(
    session: CommandSession,
    webhook: Annotated[
        str | None,
        typer.Argument(help="The webhook's id. Omit it to recover all selected webhooks."),
    ] = None,
    account: Account = None,
    event: Event = None,
    event_id: EventId = None,
    tag: Tag = None,
    since: Since = None,
    until: Until = None,
    missed: Annotated[
        bool,
        typer.Option(help="Include the events that were skipped while the webhook was paused."),
    ] = True,
    filtered: Annotated[
        bool,
        typer.Option(
            "--filtered",
            help="Include the events that were filtered out, if they match the current filter.",
        ),
    ] = False,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume",
            help=(
                "Resume the webhook if it is paused. Without a webhook id, resume only those "
                "that were paused for failures."
            ),
        ),
    ] = False,
    dry_run: DryRun = False,
    wait: Annotated[
        bool, typer.Option(help="Wait until every delivery has been attempted.")
    ] = True,
    yes: Yes = False,
) -> None:
    """Send undelivered events again: for one webhook since its last outage, or for many."""
    parts = _given(account=account, event=event, event_id=event_id, tag=tag, until=until)
    start: Callable[..., Recovery]
    if filtered and since is None:
        raise typer.BadParameter("--filtered needs --since, such as --since 1d.")
    if webhook is not None:
        if account is not None:
            raise typer.BadParameter("Give either a webhook or --account.")
        start = partial(
            session.client.recover, webhook, event=event, event_id=event_id, tag=tag, until=until
        )
    elif since is None:
        raise typer.BadParameter(
            "Give a webhook's id. To recover many webhooks, give --since, such as --since 1h."
        )
    else:
        start = partial(session.client.recover_selection, **cast(OpenSelection, parts))
    start = partial(start, since=since, missed=missed, filtered=filtered, resume=resume)

    if dry_run or webhook is None:
        count = start(dry_run=True)
        is_idle = webhook is None and count.exact and not count.total and not resume
        if dry_run or is_idle:
            session.report(count, _describe_recovery(count, webhook))
            return
        _print_preview(parts | _given(since=since), _describe_recovery(count, webhook))
        also = ", and resume the webhooks that were paused for failures" if resume else ""
        confirm(f"Recover the selected events{also}?", yes)
    # Read the holds before starting. An error afterwards would hide that the recovery has begun.
    holds = holds_in_force(session, account, webhook)
    with warn_if_response_is_lost(
        "The recovery may have begun. To count what is left, add --dry-run."
    ):
        job = start()
    if job.total or not job.exact:
        warn_about_holds(holds, "Deliveries that are on hold will be sent when these holds end:")
        if wait:
            job = _wait_for_job(job, session.client.get_recovery, "Recovering", "recovery")
    session.report(job, _describe_recovery(job, webhook))


def _given(**parts: str | None) -> dict[str, str]:
    return {name: value for name, value in parts.items() if value is not None}


def _print_preview(parts: dict[str, str], count: str) -> None:
    scope = [] if parts.keys() & {"account", "webhook"} else ["all accounts"]
    named = [f"{name.replace('_', ' ')} {value}" for name, value in parts.items()]
    output.warn(f"Selected: {', '.join(scope + named)}.")
    output.warn(count)


def _total(job: Cancellation | Recovery) -> str:
    return ("" if job.exact else "at least ") + counted(job.total, "delivery", "deliveries")


def _describe_recovery(recovery: Recovery, webhook: str | None) -> str:
    total = f"{_total(recovery)} ({recovery.failed:,} failed, {recovery.missed:,} missed, "
    total += f"{recovery.waiting:,} waiting for a retry"
    if recovery.filtered:
        total += (
            f", {recovery.filtered:,} filtered out and sent only if they match the current filter"
        )
    total += ")"
    if not recovery.total and recovery.exact:
        lines = ["There is nothing to recover in that period."]
    elif recovery.id is None:
        lines = [f"Would send {total}."]
    elif recovery.status == "running":
        lines = [f"Sending {total}."]
    else:
        lines = [f"Tried {recovery.done:,} of {total}."]
        if recovery.delivered is not None:
            lines.append(
                f"{recovery.delivered:,} delivered, {recovery.failed_again:,} failed again."
            )
            lines += describe_untried(structs.asdict(recovery.untried))
        if (recovery.delivered or 0) + recovery.untried.filtered != recovery.total:
            where = f"deliveries list {webhook}" if webhook else "status"
            lines.append(f"To see the results, run: hookwell {where}")
    lines[1:1] = _describe_left_out(recovery)
    return " ".join(lines)


def _describe_left_out(recovery: Recovery) -> Iterator[str]:
    at_least = "" if recovery.others_exact else "at least "
    if recovery.earlier:
        earlier = f"{at_least}{recovery.earlier:,}"
        yield (
            f"Not included: {earlier} from before this period. Use an earlier --since to send them."
        )
    if recovery.left_out or (recovery.left_out_webhooks and at_least):
        paused = counted(recovery.left_out_webhooks, "paused webhook")
        yield f"Not included: {at_least}{recovery.left_out:,} for {paused}."
    if recovery.expired_until:
        yield (
            "Part of the outage cannot be recovered: undelivered events up to "
            f"{recovery.expired_until:%Y-%m-%d %H:%M} UTC are older than RETENTION."
        )


def _wait_for_job(job: Job, read: Callable[[str], Job], label: str, noun: str) -> Job:
    """Polls a background job until it ends, showing a progress bar, and returns its last state."""
    try:
        with output.progress_bar() as progress:
            task = progress.add_task(label, total=None)
            while job.id and job.status == "running":
                total = job.total if job.exact else None
                progress.update(task, completed=job.done, total=total)
                time.sleep(_POLL_SECONDS)
                job = read(job.id)
    finally:
        if job.status == "running":
            output.warn(f"The {noun} continues on the server.")
    return job
