"""`hookwell cancel` and `hookwell recover`, which work on a selection."""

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

Account = Annotated[str | None, non_empty_option("Only this account.", "--account", "-a")]
Event = Annotated[str | None, non_empty_option("Only this type, or a prefix like invoice.*.")]
EventId = Annotated[str | None, non_empty_option("Only the event with this id.")]
Tag = Annotated[str | None, non_empty_option("Only events with this tag, such as user:42.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only count.")]

_POLL_SECONDS = 0.25


@command(commands)
def cancel(
    session: CommandSession,
    account: Account = None,
    webhook: Annotated[str | None, non_empty_option("Only this webhook.")] = None,
    event: Event = None,
    event_id: EventId = None,
    tag: Tag = None,
    since: Since = None,
    until: Until = None,
    dry_run: DryRun = False,
    wait: Annotated[bool, typer.Option(help="Stay until all are cancelled.")] = True,
    yes: Yes = False,
) -> None:
    """Keep the selected events from being sent, now and by any recovery."""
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
        raise typer.BadParameter("Select something, as with --event, --account or --since.")
    start = partial(session.client.cancel, **cast(Selection, parts))
    count = start(dry_run=True)
    preview = f"Would cancel {_total(count)}."
    if dry_run:
        session.report(count, preview)
        return
    _print_preview(parts, preview)
    # With a count of 0 there may still be delivered events, which customers could send again.
    confirm("Cancel the selected events, for good?", yes)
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
        str | None, typer.Argument(help="The webhook's id. Without it, all that are selected.")
    ] = None,
    account: Account = None,
    event: Event = None,
    event_id: EventId = None,
    tag: Tag = None,
    since: Since = None,
    until: Until = None,
    missed: Annotated[bool, typer.Option(help="Also the events that a pause skipped.")] = True,
    filtered: Annotated[
        bool,
        typer.Option(
            "--filtered", help="Also those that the filter left out, if they meet it now."
        ),
    ] = False,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Resume it if paused. Of many, those paused for failures."),
    ] = False,
    dry_run: DryRun = False,
    wait: Annotated[bool, typer.Option(help="Stay until each has had an attempt.")] = True,
    yes: Yes = False,
) -> None:
    """Send what one webhook lacks since its latest outage, or what many lack since a time."""
    parts = _given(account=account, event=event, event_id=event_id, tag=tag, until=until)
    start: Callable[..., Recovery]
    if filtered and since is None:
        raise typer.BadParameter("--filtered needs --since, as in --since 1d.")
    if webhook is not None:
        if account is not None:
            raise typer.BadParameter("Give either a webhook or --account.")
        start = partial(
            session.client.recover, webhook, event=event, event_id=event_id, tag=tag, until=until
        )
    elif since is None:
        raise typer.BadParameter("Give a webhook, or --since to recover many, as in --since 1h.")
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
    holds = holds_in_force(session, account, webhook)  # now, or an error would hide the start
    with warn_if_response_is_lost(
        "The recovery may have begun. To count what is left, add --dry-run."
    ):
        job = start()
    if job.total or not job.exact:
        warn_about_holds(holds, "What is on hold is sent only when these end:")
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
        total += f", {recovery.filtered:,} filtered out and sent only if they meet the filter now"
    total += ")"
    if not recovery.total and recovery.exact:
        lines = ["There is nothing to recover in that time."]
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
            lines.append(f"See how it went: hookwell {where}")
    lines[1:1] = _describe_left_out(recovery)
    return " ".join(lines)


def _describe_left_out(recovery: Recovery) -> Iterator[str]:
    at_least = "" if recovery.others_exact else "at least "
    if recovery.earlier:
        earlier = f"{at_least}{recovery.earlier:,}"
        yield f"Left out: {earlier} from before. An earlier --since sends them."
    if recovery.left_out or (recovery.left_out_webhooks and at_least):
        paused = counted(recovery.left_out_webhooks, "paused webhook")
        yield f"Left out: {at_least}{recovery.left_out:,} of {paused}."
    if recovery.expired_until:
        yield (
            "Part of the outage cannot be recovered: undelivered events up to "
            f"{recovery.expired_until:%Y-%m-%d %H:%M} UTC have passed RETENTION."
        )


def _wait_for_job(job: Job, read: Callable[[str], Job], label: str, noun: str) -> Job:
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
            output.warn(f"The {noun} goes on in the server.")
    return job
