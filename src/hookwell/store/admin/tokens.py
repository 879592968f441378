"""API tokens. Only their hashes are kept."""

import uuid
from collections.abc import Iterable

from sqlalchemy import Connection, delete, exists, insert, select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, Scope, Token
from hookwell.store.admin import accounts as account_store
from hookwell.store.admin import sign_ins
from hookwell.store.db.paging import newest_first
from hookwell.store.db.rows import TEXT, Packed, Rows, among
from hookwell.store.log import gauges
from hookwell.store.schema import accounts, tokens

REVOCATIONS = "tokens revoked"  # a counter

_SELECT = select(
    tokens.c.pk, tokens.c.id, tokens.c.scope, accounts.c.id, tokens.c.name, tokens.c.created_at
).outerjoin(accounts, accounts.c.pk == tokens.c.account_pk)
_hashes = Rows("hashes", hash=TEXT)
_BY_HASHES = _SELECT.add_columns(tokens.c.hash).where(among(tokens.c.hash, select(_hashes.c.hash)))
_MISSING = Packed(
    select(_hashes.c.hash).where(~exists().where(tokens.c.hash == _hashes.c.hash)), tuple[str]
)


def create(
    conn: Connection, hashed: str, scope: Scope, account: str | None, name: str | None, now: int
) -> Token:
    token_id = str(uuid.uuid4())
    account_pk = account_store.lock_or_create(conn, account, now) if account else None
    pk = conn.execute(
        insert(tokens)
        .values(
            id=token_id, hash=hashed, scope=scope, account_pk=account_pk, name=name, created_at=now
        )
        .returning(tokens.c.pk)
    ).scalar_one()
    return Token(pk, token_id, scope, account, name, now)


def find_by_id(conn: Connection, token_id: str) -> Token | None:
    row = conn.execute(_SELECT.where(tokens.c.id == token_id)).first()
    return Token(*row) if row else None


def find_all(conn: Connection, hashes: Iterable[str]) -> dict[str, Token]:
    rows = conn.execute(_BY_HASHES, _hashes.of([(one,) for one in hashes]))
    return {hashed: Token(*token) for *token, hashed in rows}


def missing(conn: Connection, hashes: Iterable[str]) -> set[str]:
    return {hashed for (hashed,) in _MISSING.all(conn, _hashes.of([(one,) for one in hashes]))}


def list_page(conn: Connection, paging: Paging) -> Page[Token]:
    return newest_first(conn, _SELECT, tokens.c.pk, paging, Token)


def revoke(conn: Connection, token_id: str) -> bool:
    scope = conn.scalar(delete(tokens).where(tokens.c.id == token_id).returning(tokens.c.scope))
    if scope == "admin":  # only this scope makes links, so it may have opened those
        sign_ins.end_those_of_unknown_opener(conn)
    if scope is not None:
        gauges.add(conn, {REVOCATIONS: 1})
    return scope is not None
