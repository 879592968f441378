"""Reads background jobs, for the API's progress routes and the console's list."""

from typing import NamedTuple

from hookwell.domain import names
from hookwell.domain.access import MANAGERS, STAFF, Caller
from hookwell.domain.errors import NotFound
from hookwell.domain.jobs.job import Job, JobVerb
from hookwell.domain.jobs.selection import Selection
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, webhooks
from hookwell.store.jobs import job_table


class JobWithScope(NamedTuple):
    job: Job
    scope: Selection  # the ids of the job's account and webhook; "" for one that has been removed


async def find(context: Context, caller: Caller, verb: JobVerb, job_id: str) -> Job:
    noun = "cancellation" if verb == "cancel" else "recovery"
    caller.require(*(("support",) if verb == "cancel" else MANAGERS))

    def read(conn: Connection) -> Job:
        job = job_table.find(conn, names.existing_uuid(job_id, noun))
        if job is None or job.verb != verb:
            raise NotFound(noun)
        if job.kind == "recovery" or caller.scope not in STAFF:
            account = accounts.id_of(conn, job.selected.account_pk or 0)
            if account is None:
                raise NotFound(noun)
            caller.require_owner(account, noun)
        return job

    return await context.database.read(read)


async def describe(context: Context, caller: Caller, job: Job) -> JobWithScope:
    caller.require("support")
    return await context.database.read(_with_scope, job)


async def list_recent(context: Context, caller: Caller, paging: Paging) -> Page[JobWithScope]:
    """Lists cancellations and recoveries, newest first."""
    caller.require("support")

    def read(conn: Connection) -> Page[JobWithScope]:
        jobs = job_table.newest_listed(conn, paging.position(2), paging.size + 1)
        page = paging.page(jobs, lambda job: (job.started_at, job.pk))
        return Page([_with_scope(conn, job) for job in page.items], page.next_cursor)

    return await context.database.read(read)


def _with_scope(conn: Connection, job: Job) -> JobWithScope:
    account_pk, webhook_pk = job.selected.account_pk, job.selected.webhook_pk
    if webhook_pk is None:
        account = (accounts.id_of(conn, account_pk) or "") if account_pk else None
        return JobWithScope(job, Selection(account))
    found = webhooks.load(conn, [webhook_pk]).get(webhook_pk)
    return JobWithScope(job, Selection(found.account, found.id) if found else Selection("", ""))
