"""Ordered delivery. The pending deliveries of one webhook and ordering key form a *chain*.

The oldest delivery *leads* the chain, and is an ordinary entry in the queue. The others have the
claim token `BEHIND_EARLIER_EVENT`, so no worker sees them. However many there are, a stuck key
therefore costs the other keys nothing.

Callers that change a chain must lock its webhook first.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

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
from hookwell.store.db.rows import TEXT, Rows, among, keys
from hookwell.store.schema import BEHIND_EARLIER_EVENT, queue

_chains = Rows("chains", name=TEXT)
LEADER = queue.alias("leader")


def _first(column: ColumnElement[int], chain: ColumnElement[str], leads: bool) -> ScalarSelect[int]:
    in_chain = (queue.c.chain == chain) & (queue.c.leads == (true() if leads else false()))
    return select(column).where(in_chain).order_by(queue.c.position).limit(1).scalar_subquery()


_FRONTS = select(
    *(
        _first(queue.c[name], _chains.c.name, True)
        for name in ("delivery_pk", "position", "claim_token")
    ),
    *(_first(queue.c[name], _chains.c.name, False) for name in ("delivery_pk", "position")),
).select_from(_chains.table)
_CHOSEN = update(queue).where(among(queue.c.delivery_pk))
_PROMOTE = _CHOSEN.values(leads=True, claim_token=0)
_DEMOTE = _CHOSEN.values(leads=False, claim_token=BEHIND_EARLIER_EVENT)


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
    if not names:
        return
    promoted, behind = [], []
    fronts: Sequence[Any] = conn.execute(_FRONTS, _chains.of(names)).all()
    for leader, leader_position, claim_token, follower, position in fronts:
        if follower is not None and leader is None:
            promoted.append(follower)
        elif follower is not None and claim_token == 0 and position < leader_position:
            promoted.append(follower)
            behind.append(leader)
    for statement, pks in ((_DEMOTE, behind), (_PROMOTE, promoted)):
        if pks:
            conn.execute(statement, keys(pks))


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
