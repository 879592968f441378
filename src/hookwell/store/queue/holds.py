"""Holds: which there are, and whether one covers a webhook."""

from sqlalchemy import ColumnElement, func, or_, select

from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.store.db.sql import ZERO
from hookwell.store.schema import accounts, holds

_SYSTEM = select(accounts.c.pk).where(accounts.c.id == SYSTEM_ACCOUNT).correlate(None)


def on_hold(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int], now: ColumnElement[int] | int
) -> ColumnElement[bool]:
    return _covered(webhook_pk, account_pk, holds.c.starts_at <= now, holds.c.ends_at > now)


def _covered(
    webhook_pk: ColumnElement[int], account_pk: ColumnElement[int], *when: ColumnElement[bool]
) -> ColumnElement[bool]:
    # Counted, as PostgreSQL may answer an EXISTS by reading all holds.
    some = select(func.count()).select_from(holds).where(*when)
    general = some.where(holds.c.account_pk == ZERO).scalar_subquery()
    own = some.where(
        holds.c.account_pk == account_pk,
        or_(holds.c.webhook_pk == ZERO, holds.c.webhook_pk == webhook_pk),
    ).scalar_subquery()
    return (own > ZERO) | (
        (general > ZERO) & account_pk.is_distinct_from(_SYSTEM.scalar_subquery())
    )
