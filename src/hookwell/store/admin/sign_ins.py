"""Portal links and sign-ins. Only hashes of their tokens are kept."""

from collections.abc import Collection
from dataclasses import asdict

from sqlalchemy import Connection, delete, insert, select, update

from hookwell.domain.access import CONSOLE_CREDENTIAL, TOKEN_CREDENTIAL
from hookwell.domain.records import SignIn
from hookwell.store.schema import accounts, sign_ins, tokens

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
    del values["account"]
    conn.execute(insert(sign_ins).values(hash=hashed, account_pk=account_pk, **values))


def find(conn: Connection, hashes: Collection[str], now: int) -> dict[str, SignIn]:
    """Returns the links and sign-ins that have not ended, by hash.

    The credential that opened each is checked at every use. Deleting its rows when it ends would
    miss one that is still being added.
    """
    query = _SELECT.where(sign_ins.c.hash.in_(hashes), sign_ins.c.expires_at > now)
    found = {hashed: SignIn(*fields) for hashed, *fields in conn.execute(query)}
    openers = {one.opened_by for one in found.values() if one.opened_by}
    ended = {opener for opener in openers if _has_ended(conn, opener, now)}
    return {hashed: one for hashed, one in found.items() if one.opened_by not in ended}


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


def end_those_of_unknown_opener(conn: Connection) -> None:
    unknown = delete(sign_ins).where(sign_ins.c.opened_by.is_(None))
    # Links first: that waits for one that is being followed, whose sign-in the second then sees.
    conn.execute(unknown.where(sign_ins.c.kind == "link"))
    conn.execute(unknown.where(sign_ins.c.kind != "console"))


def _has_ended(conn: Connection, opener: str, now: int) -> bool:
    if opener.startswith(CONSOLE_CREDENTIAL):
        return not find(conn, [opener.removeprefix(CONSOLE_CREDENTIAL)], now)
    if opener.startswith(TOKEN_CREDENTIAL):
        hashed = opener.removeprefix(TOKEN_CREDENTIAL)
        return conn.scalar(select(tokens.c.pk).where(tokens.c.hash == hashed)) is None
    return False  # after a change of the admin key, no token leads to the row
