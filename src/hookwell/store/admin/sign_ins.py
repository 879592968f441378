"""Queries for portal links and sign-ins. Only hashes of their tokens are stored."""

from collections.abc import Collection
from dataclasses import asdict, replace

from sqlalchemy import Connection, delete, insert, select, update

from hookwell.domain.access import CONSOLE_CREDENTIAL, TOKEN_CREDENTIAL
from hookwell.domain.records import SignIn, Token
from hookwell.store.admin import tokens
from hookwell.store.schema import accounts, sign_ins

_SELECT = select(
    sign_ins.c.hash,
    sign_ins.c.kind,
    accounts.c.id,
    sign_ins.c.actor,
    sign_ins.c.read_only,
    sign_ins.c.webhook_id,
    sign_ins.c.expires_at,
    sign_ins.c.opened_by,
).outerjoin(accounts, accounts.c.pk == sign_ins.c.account_pk)


def add(conn: Connection, hashed: str, sign_in: SignIn, account_pk: int | None) -> None:
    values = asdict(sign_in)
    del values["account"], values["token"]
    conn.execute(insert(sign_ins).values(hash=hashed, account_pk=account_pk, **values))


def find(conn: Connection, hashes: Collection[str], now: int) -> dict[str, SignIn]:
    """Returns the links and sign-ins that have not ended, by hash.

    The credential that opened each (its "opener") is checked at every use. Deleting the rows when
    the opener ends would miss a row that is still being inserted.
    """
    query = _SELECT.where(sign_ins.c.hash.in_(hashes), sign_ins.c.expires_at > now)
    found = {hashed: SignIn(*fields) for hashed, *fields in conn.execute(query)}
    live = _live_openers(conn, {one.opened_by for one in found.values()}, now)
    return {
        hashed: replace(one, token=live[one.opened_by])
        for hashed, one in found.items()
        if one.opened_by in live
    }


def lock(conn: Connection, hashed: str) -> None:
    conn.execute(select(sign_ins.c.hash).where(sign_ins.c.hash == hashed).with_for_update())


def extend(conn: Connection, hashes: Collection[str], until: int) -> None:
    conn.execute(update(sign_ins).where(sign_ins.c.hash.in_(hashes)).values(expires_at=until))


def mark_used(conn: Connection, link_hash: str) -> None:
    conn.execute(update(sign_ins).where(sign_ins.c.hash == link_hash).values(kind="used_link"))


def end(conn: Connection, hashes: Collection[str]) -> None:
    conn.execute(delete(sign_ins).where(sign_ins.c.hash.in_(hashes)))


def end_all(conn: Connection, account_pk: int) -> None:
    conn.execute(delete(sign_ins).where(sign_ins.c.account_pk == account_pk))


def _live_openers(
    conn: Connection, openers: set[str | None], now: int
) -> dict[str | None, Token | None]:
    """Returns the openers that have not ended, each with its API token if it has one."""
    live: dict[str | None, Token | None] = {}
    for opener in openers:
        if opener and opener.startswith(CONSOLE_CREDENTIAL):
            hashed = opener.removeprefix(CONSOLE_CREDENTIAL)
            if console := find(conn, [hashed], now).get(hashed):
                live[opener] = console.token
        elif opener and opener.startswith(TOKEN_CREDENTIAL):
            hashed = opener.removeprefix(TOKEN_CREDENTIAL)
            token = tokens.find_all(conn, [hashed]).get(hashed)
            if token and not token.has_expired(now):
                live[opener] = token
        else:  # the admin key; changing it changes the hash, so the row is not found
            live[opener] = None
    return live
