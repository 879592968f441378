"""Reads and writes the rows of `background_jobs`, which all kinds of job share.

A dispatch cycle increments a job's counts while it has locked webhooks. To avoid a deadlock, a
transaction must therefore lock its webhooks before it changes a job's row.
"""

import uuid
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import (
    Connection,
    Text,
    bindparam,
    cast,
    insert,
    literal,
    select,
    text,
    tuple_,
    update,
)

from hookwell.domain.jobs.job import Job, JobCursor, JobKind, Untried
from hookwell.domain.jobs.selection import RecoveryCounts, ResolvedSelection, SelectionCounts
from hookwell.store.db import direct
from hookwell.store.db.rows import Packed, Rows, among, keys
from hookwell.store.db.sql import ZERO, Exclusive, NewPks, wait_for_exclusive
from hookwell.store.schema import JOB_IS_RUNNING, background_jobs

TOTALS = [f"total_{reason}" for reason in RecoveryCounts._fields]
UNTRIED = [f"untried_{reason}" for reason in Untried._fields if reason != "other"]
HAS_CURSOR = background_jobs.c.cursor.is_not(None)

_job = background_jobs.c
# The fields of `Job` that are stored unchanged, each in the column with the same name.
_PLAIN = (
    *("pk", "id", "kind", "actor", "generation", "done"),
    *("delivered", "failed_again", "started_at", "finished_at"),
)
_AS_JSON = ("selection", "estimate", "cursor", "queued")
_READ = (*_PLAIN, *_AS_JSON, *TOTALS, *UNTRIED)
_SELECT = select(*(cast(_job.id, Text) if name == "id" else _job[name] for name in _READ))
_BY_ID = _SELECT.where(_job.id == bindparam("id"))
_BY_PKS = Packed(_SELECT.where(among(_job.pk)), tuple[Any, ...])
_SELECTION = msgspec.json.Decoder(ResolvedSelection)
_CURSOR = msgspec.json.Decoder(JobCursor)
_COUNTS = msgspec.json.Decoder(RecoveryCounts)

_new = Rows("new_jobs", **{one.name: one.type for one in _job})
_ADD = insert(background_jobs).from_select(_new.c.keys(), select(_new.table))
_SAVED = (*_AS_JSON, *TOTALS, *UNTRIED, "done", "finished_at")
_saved = Rows("saved_jobs", **{name: _job[name].type for name in ("pk", *_SAVED)})
_SAVE = (
    update(background_jobs)
    .where(_job.pk == _saved.c.pk)
    .values({name: _saved.c[name] for name in _SAVED})
)


def add(conn: Connection, job: Job) -> Job:
    """Stores a new job with its cursor at the start, and returns the job with its pk and id."""
    return add_all(conn, [job])[0]


def add_all(conn: Connection, jobs: Sequence[Job], parent_pk: int | None = None) -> list[Job]:
    started: list[dict[str, Any]] = [{"id": str(uuid.uuid4()), "cursor": JobCursor()} for _ in jobs]
    rows = []
    for job, fields in zip(jobs, started, strict=True):
        owner = "webhook_pk" if job.kind == "recovery" else "account_pk"
        columns = _to_columns(vars(job) | fields) | {
            owner: getattr(job.selected, owner),
            "parent_pk": parent_pk,
            "listed": parent_pk is None and job.span.with_failed,
        }
        rows.append([columns.get(column.name) for column in _new.c[1:]])
    pks = NewPks(conn, background_jobs).insert(_ADD, _new, rows)
    return [replace(job, pk=pk, **new) for job, pk, new in zip(jobs, pks, started, strict=True)]


def save(conn: Connection, recoveries: Sequence[Job]) -> None:
    """Stores the progress of recoveries that were read after their webhooks were locked."""
    if recoveries:
        changed = (_to_columns(vars(one)) for one in recoveries)
        rows = [[columns[name] for name in ("pk", *_SAVED)] for columns in changed]
        direct.execute(conn, _SAVE, _saved.of(rows))


def restart(conn: Connection, job: Job, selected: ResolvedSelection, found: SelectionCounts) -> Job:
    """Gives a running job a new selection, and moves its cursor back to the start."""
    fields: dict[str, Any] = {"selected": selected, "found": found, "cursor": JobCursor()}
    change(conn, job, **fields, listed=_job.parent_pk.is_(None) & selected.span.with_failed)
    return replace(job, **fields)


def change(conn: Connection, job: Job, **fields: Any) -> None:
    """Stores new values for some fields of `Job`."""
    conn.execute(update(background_jobs).where(_job.pk == job.pk).values(_to_columns(fields)))


def add_done(conn: Connection, job: Job, count: int) -> None:
    change(conn, job, done=_job.done + count)


def move_cursor(conn: Connection, job: Job, cursor: JobCursor | None) -> None:
    """Stores a bulk action's new cursor. None means that it has gone through its selection."""
    if cursor is None:
        # The empty placeholder lets the console show that a tag or an event id was given.
        change(conn, job, cursor=None, selected=job.selected.without_personal_data(""))
    else:
        change(conn, job, cursor=cursor)


def begin_step(conn: Connection, seen: Job) -> bool:
    """Waits for other jobs' steps. Returns False if another node has already taken this step."""
    wait_for_exclusive(conn, Exclusive.SWEEP)
    job = find(conn, seen.id)
    return job is not None and job.finished_at is None and job.cursor == seen.cursor


def find(conn: Connection, job_id: str | None) -> Job | None:
    row = conn.execute(_BY_ID, {"id": job_id}).first()
    return _from_row(row) if row else None


def load(conn: Connection, pks: Collection[int]) -> list[Job]:
    """Returns those of the jobs that are still running, oldest first."""
    jobs = map(_from_row, sorted(_BY_PKS.all(conn, keys(pks))) if pks else ())
    return [job for job in jobs if job.finished_at is None]


def latest_recovery(conn: Connection, webhook_pk: int) -> Job | None:
    query = _SELECT.where(_job.webhook_pk == webhook_pk).order_by(_job.pk.desc())
    row = conn.execute(query.limit(1)).first()
    return _from_row(row) if row else None


def newest_listed(conn: Connection, below: tuple[int, ...] | None, limit: int) -> list[Job]:
    """Returns jobs for the console's list, newest first. `below` is a start time and a pk."""
    key = (_job.started_at, _job.pk)
    # SQLite uses a partial index only if the condition is spelled as it is in the index.
    query = _SELECT.where(text("listed"), *([tuple_(*key) < below] if below else []))
    rows = conn.execute(query.order_by(*(column.desc() for column in key)).limit(limit))
    return [_from_row(row) for row in rows]


def running(conn: Connection, kind: JobKind) -> list[Job]:
    """Returns the running jobs oldest first, so that all callers lock them in the same order."""
    rows = conn.execute(_SELECT.where(JOB_IS_RUNNING, _job.kind == kind))
    return sorted(map(_from_row, rows), key=lambda job: job.pk)


def running_after(
    conn: Connection, kinds: tuple[JobKind, ...], after_pk: int, limit: int, *, has_cursor: bool
) -> list[int]:
    """Returns the pks of the next running jobs, in order."""
    found = _running_after(kinds, has_cursor).all(conn, {"after": after_pk, "most": limit})
    return sorted(pk for (pk,) in found)


@cache
def _running_after(kinds: tuple[JobKind, ...], has_cursor: bool) -> Packed[tuple[int, ...]]:
    # Adding zero keeps the planner from using the primary key, and so from reading finished jobs.
    pk = (_job.pk + ZERO).label("running_pk")
    query = select(pk).where(
        JOB_IS_RUNNING,
        _job.kind.in_([literal(kind) for kind in kinds]),
        HAS_CURSOR if has_cursor else ~HAS_CURSOR,
        pk > bindparam("after"),
    )
    return Packed(select(query.order_by(pk).limit(bindparam("most")).subquery()), tuple[int, ...])


def _to_columns(fields: dict[str, Any]) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for name, value in fields.items():
        match name:
            case "found":
                estimate = dict(vars(value))
                columns.update(zip(TOTALS, estimate.pop("counts"), strict=True))
                columns["estimate"] = _to_json(estimate)
            case "counted_untried":
                columns.update(zip(UNTRIED, value[:-1], strict=True))
            case "selected":
                columns["selection"] = _to_json(value)
            case "cursor" | "queued":
                columns[name] = None if value is None else _to_json(value)
            case _:
                columns[name] = value
    return columns


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _from_row(row: Sequence[Any]) -> Job:
    columns = dict(zip(_READ, row, strict=True))
    counts = RecoveryCounts(*(columns[name] for name in TOTALS))
    return Job(
        **{name: columns[name] for name in _PLAIN},
        selected=_SELECTION.decode(columns["selection"]),
        found=SelectionCounts(counts, **msgspec.json.decode(columns["estimate"])),
        cursor=_CURSOR.decode(columns["cursor"]) if columns["cursor"] else None,
        queued=_COUNTS.decode(columns["queued"]),
        counted_untried=Untried(*(columns[name] for name in UNTRIED)),
    )
