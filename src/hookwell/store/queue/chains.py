"""Ordered delivery. The pending deliveries of one webhook and ordering key form a *chain*.

The oldest delivery *leads* the chain, and is an ordinary entry in the queue. The others have the
claim token `BEHIND_EARLIER_EVENT`, so no worker sees them. However many there are, a stuck key
therefore costs the other keys nothing.

Callers that change a chain must lock its webhook first.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    case,
    false,
    literal_column,
    select,
    true,
    update,
)

from hookwell.domain.records import Webhook
from hookwell.store.db import direct
from hookwell.store.db.rows import TEXT, Rows, among, keys
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import BEHIND_EARLIER_EVENT, queue

_chains = Rows("chains", name=TEXT)
LEADER = queue.alias("leader")


def _first(name: str, *, leads: bool) -> ScalarSelect[int]:
    """Returns a subquery for a column of the leader, or of the oldest follower, of `_chains`."""
    entry = queue.alias("chained")
    in_chain = (entry.c.chain == _chains.c.name) & (entry.c.leads == (true() if leads else false()))
    first = (
        select(entry.c[name]).where(in_chain).order_by(entry.c.position).limit(literal_column("1"))
    )
    return first.correlate(_chains.table).scalar_subquery()


_OVERTAKEN = (
    select(_first("delivery_pk", leads=True))
    .select_from(_chains.table)
    .where(
        _first("claim_token", leads=True) == ZERO,
        _first("position", leads=False) < _first("position", leads=True),
    )
)
_NEXT = (
    select(_first("delivery_pk", leads=False))
    .select_from(_chains.table)
    .where(_first("delivery_pk", leads=True).is_(None))
)
_DEMOTE = (
    update(queue)
    .where(among(queue.c.delivery_pk, _OVERTAKEN))
    .values(leads=False, claim_token=BEHIND_EARLIER_EVENT)
)
_PROMOTE = update(queue).where(among(queue.c.delivery_pk, _NEXT)).values(leads=True, claim_token=0)
_CHOSEN = update(queue).where(among(queue.c.delivery_pk))


def name(webhook_pk: int, generation: int, key: str | None) -> str:
    return f"{webhook_pk} {generation} {key or ''}"


def entering(
    chain: ColumnElement[str], claim_token: ColumnElement[int]
) -> tuple[ColumnElement[int], ColumnElement[bool]]:
    """Returns a new entry's claim token and `leads`. In a chain, it waits until `advance`."""
    in_chain = chain.is_not(None)
    return case((in_chain, literal_column(str(BEHIND_EARLIER_EVENT))), else_=claim_token), case(
        (in_chain, false())
    )


def of_event(webhook: Webhook, key: str | None) -> str | None:
    return name(webhook.pk, webhook.generation, key) if webhook.ordered else None


def advance(conn: Connection, chains: Iterable[str | None]) -> None:
    """Makes the oldest delivery of each chain its leader, unless the leader is claimed."""
    names = [(chain,) for chain in set(chains) if chain is not None]
    if names:
        direct.execute(conn, _DEMOTE, _chains.of(names))
        direct.execute(conn, _PROMOTE, _chains.of(names))


def of(conn: Connection, delivery_pks: Collection[int]) -> list[str | None]:
    query = select(queue.c.chain).where(among(queue.c.delivery_pk))
    return list(conn.scalars(query, keys(delivery_pks)))


def of_leader(test: ColumnElement[bool]) -> ScalarSelect[bool]:
    """Returns a subquery for rows of `queue` that applies `test` to their chain's `LEADER`."""
    leads_it = (LEADER.c.chain == queue.c.chain, LEADER.c.leads == true())
    return select(test).where(*leads_it).correlate(queue).limit(1).scalar_subquery()


def leader_of(conn: Connection, delivery_pk: int) -> int | None:
    (chain,) = of(conn, [delivery_pk]) or [None]
    leading = select(queue.c.delivery_pk).where(queue.c.chain == chain, queue.c.leads == true())
    leader: int | None = conn.scalar(leading) if chain else None
    return leader


def unchain_waiting(conn: Connection, webhook_pk: int, generation: int, limit: int) -> int:
    """Takes up to `limit` followers out of their chains, to be sent. Returns how many."""
    behind = select(queue.c.delivery_pk).where(
        queue.c.webhook_pk == webhook_pk,
        queue.c.generation == generation,
        queue.c.claim_token == BEHIND_EARLIER_EVENT,
    )
    pks = conn.scalars(behind.limit(limit)).all()
    conn.execute(_CHOSEN.values(chain=None, leads=None, position=None, claim_token=0), keys(pks))
    return len(pks)
