"""Starts bulk actions: cancellations, and recoveries of many webhooks."""

from dataclasses import replace

from hookwell.actions import selections
from hookwell.domain import audit as details
from hookwell.domain.access import MANAGERS, Caller
from hookwell.domain.delivery.holds import NEVER
from hookwell.domain.errors import Conflict, Invalid
from hookwell.domain.jobs.job import Job, JobKind
from hookwell.domain.jobs.selection import ResolvedSelection, Selection, SelectionCounts
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import audit, webhooks
from hookwell.store.jobs import job_table

# Every dispatch cycle checks its claims against each running cancellation, so there is a limit.
MAX_CANCELLATIONS = 20

_AUDIT_ACTIONS = {"cancel": "cancellation.started", "recover": "recovery.started"}


async def cancel(
    context: Context, caller: Caller, selection: Selection, *, dry_run: bool = False
) -> Job:
    """Starts a cancellation, or only counts its deliveries for a dry run.

    This only stores the job. `worker/job_runner.py` runs it, with `store/jobs/cancellations.py`.
    """
    caller.require()
    selection = selection.checked()
    if selection == Selection():
        raise Invalid("Select something, such as an event type or a start time.")
    selected, account = await selections.resolve(context, caller, selection, NEVER)
    found = await selections.count_to_cancel(context, selected)
    return await _start(context, caller, "cancellation", account, selected, found, dry_run)


async def recover(
    context: Context,
    caller: Caller,
    selection: Selection,
    *,
    missed: bool = True,
    filtered: bool = False,
    resume: bool = False,
    dry_run: bool = False,
) -> Job:
    """Starts a bulk recovery, or only counts its deliveries for a dry run.

    With `resume`, the job resumes the webhooks that were paused for failures, but no others.
    """
    caller.require(*MANAGERS)
    if not dry_run:
        caller.require_full_access()
    selection, now = selection.checked(), context.clock()
    if selection.since is None:
        raise Invalid("Give a start time for the recovery.", "since")
    selected, account = await selections.resolve(context, caller, selection, now + 1)
    selected = replace(
        selected, span=replace(selected.span, missed=missed, filtered=filtered), resume=resume
    )
    found = await selections.count_to_recover(context, selected, now, of_many=True)
    return await _start(context, caller, "bulk_recovery", account, selected, found, dry_run)


async def _start(
    context: Context,
    caller: Caller,
    kind: JobKind,
    account: str | None,
    selected: ResolvedSelection,
    found: SelectionCounts,
    dry_run: bool,
) -> Job:
    now = context.clock()
    new = Job(kind=kind, actor=caller.actor, selected=selected, found=found, started_at=now)
    if dry_run:
        return replace(new, finished_at=now)

    def save(conn: Connection) -> Job:
        running = job_table.running(conn, kind)
        if caller.scope != "admin":  # a customer's job must never block an admin
            if any(one.selected.account_pk == selected.account_pk for one in running):
                raise Conflict("A recovery of this account is running. Wait until it ends.")
        elif kind == "cancellation" and len(running) >= MAX_CANCELLATIONS:
            raise Conflict(f"{MAX_CANCELLATIONS} cancellations are running. Wait for one to end.")
        job = job_table.add(conn, new)
        webhook = webhooks.load(conn, [selected.webhook_pk or 0]).get(selected.webhook_pk or 0)
        webhook_id = webhook.id if webhook else None
        asked = (
            details.of_selection(webhook_id, selected.span, now)
            if kind == "cancellation"
            else details.of_recovery(webhook_id, selected.span, selected.resume, now)
        )
        asked["total" if found.exact else "at_least"] = found.counts.total
        audit.add(conn, caller, _AUDIT_ACTIONS[new.verb], account, job.id, now, asked)
        return job

    job = await context.database.write(save)
    context.signals.bulk_actions.set()
    return job
