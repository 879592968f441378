"""Queries for API tokens. Only their hashes are stored."""

import uuid
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, or_, select, update

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Scope, Token
from hookwell.store.db.paging import newest_first
from hookwell.store.db.rows import TEXT, Packed, Rows, among
from hookwell.store.log import gauges
from hookwell.store.schema import accounts, tokens

REVOCATIONS = "tokens revoked"  # the name of a counter

_SELECT = select(
    tokens.c.pk,
    tokens.c.id,
    tokens.c.scope,
    accounts.c.id,
    tokens.c.name,
    tokens.c.created_at,
    tokens.c.expires_at,
    tokens.c.last_used_at,
).outerjoin(accounts, accounts.c.pk == tokens.c.account_pk)
_hashes = Rows("hashes", hash=TEXT)
_BY_HASHES = _SELECT.add_columns(tokens.c.hash).where(among(tokens.c.hash, select(_hashes.c.hash)))
_IS_LIVE = or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > bindparam("now"))
_ENDED = Packed(
    select(_hashes.c.hash).where(~exists().where(tokens.c.hash == _hashes.c.hash, _IS_LIVE)),
    tuple[str],
)
# Locked rows are skipped. Another node is revoking or updating them, and waiting could deadlock.
_USED_EARLIER = (
    select(tokens.c.pk)
    .where(
        tokens.c.id == bindparam("token"), func.coalesce(tokens.c.last_used_at, 0) < bindparam("at")
    )
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_NOTE_USE = (
    update(tokens).where(tokens.c.pk.in_(_USED_EARLIER)).values(last_used_at=bindparam("at"))
)


def create(
    conn: Connection,
    hashed: str,
    scope: Scope,
    account_pk: int | None,
    name: str | None,
    now: int,
    expires_at: int | None,
) -> Token:
    values = {"id": str(uuid.uuid4()), "hash": hashed, "scope": scope, "account_pk": account_pk}
    conn.execute(insert(tokens).values(name=name, created_at=now, expires_at=expires_at, **values))
    return find_all(conn, [hashed])[hashed]


def find_by_id(conn: Connection, token_id: str) -> Token | None:
    row = conn.execute(_SELECT.where(tokens.c.id == token_id)).first()
    return Token(*row) if row else None


def find_all(conn: Connection, hashes: Iterable[str]) -> dict[str, Token]:
    rows = conn.execute(_BY_HASHES, _hashes.of([(one,) for one in hashes]))
    return {hashed: Token(*token) for *token, hashed in rows}


def ended(conn: Connection, hashes: Iterable[str], now: int) -> set[str]:
    """Returns the hashes whose tokens are revoked or expired."""
    asked = {**_hashes.of([(one,) for one in hashes]), "now": now}
    return {hashed for (hashed,) in _ENDED.all(conn, asked)}


def note_uses(conn: Connection, times: Mapping[str, int]) -> None:
    conn.execute(_NOTE_USE, [{"token": token_id, "at": at} for token_id, at in times.items()])


def list_page(conn: Connection, paging: Paging) -> Page[Token]:
    return newest_first(conn, _SELECT, tokens.c.pk, paging, Token)


def revoke(conn: Connection, token_id: str) -> bool:
    found = conn.execute(delete(tokens).where(tokens.c.id == token_id)).rowcount > 0
    if found:
        gauges.add(conn, {REVOCATIONS: 1})
    return found
