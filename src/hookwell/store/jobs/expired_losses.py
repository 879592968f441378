"""Records that retention has removed events that a webhook never received.

Nothing else shows that these events existed, so without this record a recovery would appear to be
complete. Only sweeps write to the table, and they run one at a time.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select

from hookwell.store.db.rows import among, keys
from hookwell.store.jobs.undelivered import MAY_BE_RECOVERED
from hookwell.store.schema import deliveries, expired_losses, skips, webhooks


def note_deliveries(conn: Connection, delivery_pks: Collection[int]) -> None:
    """Records the failed ones among these deliveries. Call it before they are removed."""
    is_lost = (deliveries.c.status == "failed") & MAY_BE_RECOVERED
    newest = select(deliveries.c.webhook_pk, func.max(deliveries.c.created_at).filter(is_lost))
    _note(conn, newest.where(among(deliveries.c.pk)), delivery_pks)


def note_skips(conn: Connection, event_pks: Collection[int]) -> None:
    """Records the skips of these events. Call it before the skips are removed."""
    newest = select(skips.c.webhook_pk, func.max(skips.c.accepted_at))
    _note(conn, newest.where(among(skips.c.event_pk)), event_pks)


def newest_for(conn: Connection, scope: Sequence[ColumnElement[bool]], since: int) -> int | None:
    """Returns when the newest removed, undelivered event of these webhooks was accepted.

    An event counts only if it was accepted from `since` on, or during an outage that continues.
    """
    at = expired_losses.c.newest_at
    matters = (at >= since) | (webhooks.c.in_outage & (at >= webhooks.c.outage_at))
    query = select(func.max(at)).where(webhooks.c.pk == expired_losses.c.webhook_pk)
    newest: int | None = conn.scalar(query.where(*scope, matters))
    return newest


def _note(conn: Connection, newest: Select[int, int], pks: Collection[int]) -> None:
    rows = conn.execute(newest.group_by(newest.selected_columns[0]), keys(pks))
    if not (lost := {pk: at for pk, at in rows if at is not None}):
        return
    # A skip may outlive its webhook.
    kept = conn.scalars(select(webhooks.c.pk).where(among(webhooks.c.pk)), keys(lost)).all()
    removed = delete(expired_losses).where(among(expired_losses.c.webhook_pk))
    returning = removed.returning(expired_losses.c.webhook_pk, expired_losses.c.newest_at)
    before = dict(conn.execute(returning, keys(kept)).all())
    if latest := [{"webhook_pk": pk, "newest_at": max(lost[pk], before.get(pk, 0))} for pk in kept]:
        conn.execute(insert(expired_losses), latest)
