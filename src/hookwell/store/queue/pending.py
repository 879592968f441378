"""The `queue` table, which has one narrow row for each pending delivery.

The table is separate from the log, so finding work does not get slower as the log grows. A row's
`claim_token` is 0 while the delivery waits, positive while a worker has claimed it, and
`BEHIND_EARLIER_EVENT` while it waits for another delivery of its chain.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ScalarSelect,
    Select,
    Subquery,
    Text,
    bindparam,
    case,
    cast,
    delete,
    func,
    insert,
    literal_column,
    select,
    true,
    update,
)

from hookwell.domain.delivery.cycles import SMALL_DATA_BYTES, Claim
from hookwell.domain.delivery.generations import is_halted
from hookwell.domain.delivery.tiers import RECOVERY_TIER, TIERS
from hookwell.domain.endpoints.message import Rendering
from hookwell.store.db import direct
from hookwell.store.db.rows import NUMBER, TEXT, Packed, Rows, among, keys, nested
from hookwell.store.db.sql import ZERO, is_shared
from hookwell.store.queue import chains, holds
from hookwell.store.queue.lanes import MINE
from hookwell.store.schema import RUNNING_CANCELLATIONS, deliveries, events, lanes, queue, webhooks


class LaneSnapshot(NamedTuple):
    """The state of a lane at the start of a poll."""

    generation: int
    revision: int
    failing_since: int | None
    has_claims: bool
    first_due: dict[int, int]  # By tier. It is empty while nothing may be claimed.
    on_hold: bool
    cancelling: bool  # True if a cancellation is running, which may cover new claims.

    def due_tiers(self, now: int) -> list[int]:
        return [tier for tier, due_at in self.first_due.items() if due_at <= now]


class LaneTier(NamedTuple):
    webhook_pk: int
    generation: int
    tier: int


class Entry(NamedTuple):
    """A row to add to the queue."""

    delivery_pk: int
    webhook_pk: int
    generation: int
    tier: int
    due_at: int
    chain: str | None = None
    position: int | None = None  # Its position in its chain.
    claim_token: int = 0  # Set if a handoff claims it at once.


_FIRST_DUES = [
    select(func.min(queue.c.due_at))
    .where(
        queue.c.webhook_pk == webhooks.c.pk,
        queue.c.generation == webhooks.c.generation,
        queue.c.claim_token == ZERO,
        queue.c.tier == literal_column(str(tier)),
    )
    .scalar_subquery()
    for tier in TIERS
]
_SNAPSHOT = Packed(
    select(
        webhooks.c.pk,
        webhooks.c.generation,
        webhooks.c.revision,
        webhooks.c.failing_since,
        # This avoids EXISTS, which PostgreSQL may answer by reading every claim of every worker.
        select(func.max(queue.c.claim_token))
        .where(queue.c.webhook_pk == webhooks.c.pk, queue.c.generation == webhooks.c.generation)
        .scalar_subquery(),
        webhooks.c.queueing_recovery,
        lanes.c.blocked_for,
        holds.LANE_IS_ON_HOLD,
        RUNNING_CANCELLATIONS,
        *_FIRST_DUES,
    )
    .join(lanes, lanes.c.webhook_pk == webhooks.c.pk)
    .where(among(webhooks.c.pk), MINE),
    tuple[Any, ...],
)

_tiers = Rows("tiers", webhook_pk=NUMBER, generation=NUMBER, tier=NUMBER, most=NUMBER)
_waiting = queue.alias("waiting")
_FREE = update(queue).where(among(queue.c.delivery_pk)).values(claim_token=0)
_CLAIM = update(queue).where(among(queue.c.delivery_pk)).values(claim_token=bindparam("mine"))
_PUT_BACK = _FREE.where(queue.c.claim_token == bindparam("mine"))

_entries = Rows(
    "entries",
    delivery_pk=NUMBER,
    webhook_pk=NUMBER,
    generation=NUMBER,
    tier=NUMBER,
    due_at=NUMBER,
    chain=TEXT,
    position=NUMBER,
    claim_token=NUMBER,
)
_ADD = insert(queue).from_select(
    [*_entries.c.keys(), "leads"],
    select(*list(_entries.c)[:-1], *chains.entering(_entries.c.chain, _entries.c.claim_token)),
)
_REMOVE = delete(queue).where(among(queue.c.delivery_pk))


def snapshot_lanes(
    conn: Connection, owner: str, webhook_pks: Iterable[int], now: int
) -> dict[int, LaneSnapshot]:
    """Returns what is waiting in each of these lanes, except those that `owner` has lost."""
    snapshots = {}
    for row in _SNAPSHOT.all(conn, {"me": owner, "now": now, **keys(webhook_pks)}):
        pk, generation, revision, since, claim_token, queueing_recovery, blocked = row[:7]
        on_hold, cancelling, *dues = row[7:]
        first_due = {} if queueing_recovery or blocked or on_hold else _by_tier(dues)
        claimed = (claim_token or 0) > 0
        snapshots[pk] = LaneSnapshot(
            generation, revision, since, claimed, first_due, bool(on_hold), bool(cancelling)
        )
    return snapshots


def _by_tier(dues: Sequence[int | None]) -> dict[int, int]:
    return {tier: due_at for tier, due_at in enumerate(dues) if due_at is not None}


def oldest_due(conn: Connection, webhook_pks: Iterable[int], timeout: int) -> dict[int, int]:
    """Returns each lane's oldest due time, ignoring deliveries that a recovery has queued.

    A claimed delivery counts as due one timeout later, to allow for its attempt.
    """
    allowance = func.coalesce(webhooks.c.timeout, timeout)
    claimed = select(func.min(queue.c.due_at)).where(
        queue.c.webhook_pk == webhooks.c.pk,
        queue.c.generation == webhooks.c.generation,
        queue.c.claim_token > ZERO,
        queue.c.tier != RECOVERY_TIER,
    )
    query = select(
        webhooks.c.pk, claimed.scalar_subquery() + allowance, *_FIRST_DUES[:RECOVERY_TIER]
    )
    rows = conn.execute(query.where(among(webhooks.c.pk)), keys(webhook_pks))
    return {pk: min(times.values()) for pk, *dues in rows if (times := _by_tier(dues))}


def claim_due(
    conn: Connection, counts: dict[LaneTier, int], claim_token: int, earliest: int, now: int
) -> dict[int, list[Claim]]:
    """Claims up to the given count of due deliveries from each tier. Returns them by webhook.

    The webhooks must be locked.
    """
    parameters = {"mine": claim_token, "earliest": earliest, "now": now}
    tiers = [(*tier, count) for tier, count in counts.items()]
    claimed: list[Claim] = []
    if not is_shared(conn):
        # SQLite cannot vary a LIMIT by row, so tiers with the same count share a statement.
        for count in set(counts.values()):
            alike = _tiers.of([tier for tier in tiers if tier[-1] == count])
            claimed += _FRONTS.all(conn, parameters | alike | {"most": count})
        if claimed:
            direct.execute(
                conn, _CLAIM, parameters | keys([claim.delivery_pk for claim in claimed])
            )
    elif tiers:
        claimed = _CLAIM_FRONTS.all(conn, parameters | _tiers.of(tiers))
    claims: dict[int, list[Claim]] = defaultdict(list)
    for claim in sorted(claimed):
        claims[claim.webhook_pk].append(claim)
    return claims


def add(conn: Connection, entries: Sequence[Entry]) -> None:
    if entries:
        direct.execute(conn, _ADD, _entries.of(entries))
        chains.advance(conn, [entry.chain for entry in entries])


def put_back(conn: Connection, claims: Sequence[Claim]) -> None:
    """Returns claims to the queue, unless their rows have another claim token by now."""
    by_token: dict[int, list[int]] = defaultdict(list)
    for claim in claims:
        by_token[claim.claim_token].append(claim.delivery_pk)
    for claim_token, pks in by_token.items():
        direct.execute(conn, _PUT_BACK, {"mine": claim_token, **keys(pks)})
    chains.advance(
        conn, [claim.chain for claim in claims]
    )  # An older delivery may have joined the chain meanwhile.


def claimed_from(conn: Connection, webhook_pks: Iterable[int]) -> list[int]:
    """Returns the pks of the claimed deliveries in these lanes."""
    owned = select(webhooks.c.pk, webhooks.c.generation).where(among(webhooks.c.pk)).subquery()
    claimed = select(_waiting.c.delivery_pk).where(
        _waiting.c.webhook_pk == owned.c.pk,
        _waiting.c.generation == owned.c.generation,
        _waiting.c.claim_token > ZERO,
    )
    return list(conn.scalars(_for_each(owned, claimed, conn.dialect.name), keys(webhook_pks)))


def put_back_all(conn: Connection, webhook_pks: Iterable[int], keep: Sequence[Claim] = ()) -> None:
    """Returns all of these lanes' claims to the queue, except those in `keep`."""
    found = claimed_from(conn, webhook_pks)
    # Compare the tokens too. After a failover, a row may have an earlier token that no worker has.
    claim_tokens = select(queue.c.delivery_pk, queue.c.claim_token).where(
        among(queue.c.delivery_pk)
    )
    shown = conn.execute(claim_tokens, keys(found)).all()
    kept = {(claim.delivery_pk, claim.claim_token) for claim in keep}
    freed = [pk for pk, claim_token in shown if (pk, claim_token) not in kept]
    conn.execute(_FREE, keys(freed))
    chains.advance(conn, chains.of(conn, freed))


def of_delivery(column: Column[int], delivery_pk: ColumnElement[int]) -> ScalarSelect[int]:
    """Returns a subquery for a column of a delivery's queue row. Use it instead of a join."""
    return select(column).where(queue.c.delivery_pk == delivery_pk).scalar_subquery()


def overdue(conn: Connection, tier: LaneTier, before: int, limit: int) -> list[int]:
    query = select(queue.c.delivery_pk).where(
        queue.c.webhook_pk == tier.webhook_pk,
        queue.c.generation == tier.generation,
        queue.c.claim_token == ZERO,
        queue.c.tier == tier.tier,
        queue.c.due_at < before,
    )
    return list(conn.scalars(query.limit(limit)))


def make_due(conn: Connection, delivery_pks: Collection[int], now: int) -> None:
    due = update(queue).where(among(queue.c.delivery_pk)).values(due_at=now)
    conn.execute(due, keys(delivery_pks))


def halted(conn: Connection, webhook_pk: int, generation: int, limit: int) -> list[int]:
    query = select(queue.c.delivery_pk).where(
        queue.c.webhook_pk == webhook_pk, is_halted(queue.c.generation, generation)
    )
    return list(conn.scalars(query.limit(limit)))


def fail(conn: Connection, delivery_pks: Collection[int], error: str, now: int) -> None:
    """Marks deliveries as failed without an attempt."""
    ended = update(deliveries).values(status="failed", last_error=error, finished_at=now)
    conn.execute(ended.where(among(deliveries.c.pk)), keys(delivery_pks))
    remove(conn, delivery_pks)


def remove(conn: Connection, delivery_pks: Collection[int]) -> None:
    if delivery_pks:
        direct.execute(conn, _REMOVE, keys(delivery_pks))


def _front(most: ColumnElement[int], dialect: str) -> Select[int]:
    """Selects the pks of the deliveries that are due first in each of `_tiers`."""
    front = select(_waiting.c.delivery_pk).where(
        _waiting.c.webhook_pk == _tiers.c.webhook_pk,
        _waiting.c.generation == _tiers.c.generation,
        _waiting.c.claim_token == ZERO,
        _waiting.c.tier == _tiers.c.tier,
        _waiting.c.due_at.between(bindparam("earliest"), bindparam("now")),
    )
    return _for_each(_tiers.table, front.order_by(_waiting.c.due_at).limit(most), dialect)


def _claims(delivery_pks: Select[int], data: ColumnElement[Any]) -> Packed[Claim]:
    claims = select(
        deliveries.c.webhook_pk,
        deliveries.c.pk,
        bindparam("mine", type_=NUMBER),
        deliveries.c.generation,
        cast(deliveries.c.id, Text),
        deliveries.c.run,
        deliveries.c.attempts,
        nested(Rendering, deliveries),
        deliveries.c.created_at,
        events.c.pk,
        events.c.id,
        events.c.type,
        events.c.occurred_at,
        events.c.size,
        case((func.length(events.c.data) <= literal_column(str(SMALL_DATA_BYTES)), data)),
        of_delivery(queue.c.chain, deliveries.c.pk),
        deliveries.c.test,
        deliveries.c.unfiltered,
        events.c.traceparent,
    ).join_from(deliveries, events, events.c.pk == deliveries.c.event_pk)
    return Packed(claims.where(among(deliveries.c.pk, delivery_pks)), Claim)


def _for_each(outer: Subquery, probe: Select[int], dialect: str) -> Select[int]:
    """Selects the delivery pks that `probe` finds when it is run for each row of `outer`."""
    probe = probe.correlate(outer)
    if dialect == "sqlite":
        found = queue.alias("found")
        return select(found.c.delivery_pk).join_from(outer, found, found.c.delivery_pk.in_(probe))
    # The offset keeps the planner from turning the subquery into an ordinary join.
    lateral = probe.offset(ZERO).lateral("found")
    return select(lateral.c.delivery_pk).join_from(outer, lateral, true())


_FRONTS = _claims(_front(bindparam("most"), "sqlite"), func.hex(events.c.data))
# PostgreSQL finds, claims and reads the deliveries in one statement.
_claimed = (
    update(queue)
    .where(among(queue.c.delivery_pk, _front(_tiers.c.most, "postgresql")))
    .values(claim_token=bindparam("mine", type_=NUMBER))
    .returning(queue.c.delivery_pk)
    .cte("claimed")
)
_CLAIM_FRONTS = _claims(select(_claimed.c.delivery_pk), events.c.data)
