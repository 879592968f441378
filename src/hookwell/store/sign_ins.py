"""Portal links and sign-ins. Only hashes of their tokens are kept."""

from dataclasses import asdict

from sqlalchemy import Connection, delete, insert, select

from hookwell.domain.records import SignIn
from hookwell.store.schema import accounts, sign_ins

_SELECT = select(
    sign_ins.c.kind,
    accounts.c.id,
    sign_ins.c.actor,
    sign_ins.c.read_only,
    sign_ins.c.webhook_id,
    sign_ins.c.expires_at,
).outerjoin(accounts, accounts.c.pk == sign_ins.c.account_pk)


def add(conn: Connection, hashed: str, sign_in: SignIn, account_pk: int | None) -> None:
    values = asdict(sign_in)
    del values["account"]
    conn.execute(insert(sign_ins).values(hash=hashed, account_pk=account_pk, **values))


def find(conn: Connection, hashed: str, kind: str, now: int) -> SignIn | None:
    row = conn.execute(_SELECT.where(sign_ins.c.hash == hashed)).first()
    found = SignIn(*row) if row else None
    return found if found and found.kind == kind and now < found.expires_at else None


def end(conn: Connection, hashed: str) -> None:
    conn.execute(delete(sign_ins).where(sign_ins.c.hash == hashed))


def end_all(conn: Connection, account_pk: int) -> None:
    conn.execute(delete(sign_ins).where(sign_ins.c.account_pk == account_pk))
