"""Tracks which encryption keys the database depends on, and replaces old keys.

`hookwell db rekey` encrypts all credentials again with the first key, so that the others can be
removed.
"""

from sqlalchemy import Connection, bindparam, delete, func, select, update

from hookwell.domain.access import SYSTEM
from hookwell.domain.errors import CannotStart
from hookwell.domain.times import system_clock
from hookwell.domain.vault import Vault
from hookwell.store.admin import audit
from hookwell.store.cluster import nodes
from hookwell.store.db.sql import insert_missing, is_shared
from hookwell.store.db.sqlite_file import deletions
from hookwell.store.schema import encryption_keys, webhooks

_REGISTER = insert_missing(encryption_keys)


def in_use(conn: Connection) -> set[str]:
    return set(conn.scalars(select(encryption_keys.c.fingerprint)))


def check(conn: Connection, vault: Vault) -> None:
    """Raises unless the vault has every key that the database needs."""
    needed = in_use(conn)
    if not needed:
        register(conn, vault)  # so that a node with a different key is detected at once
    if not needed <= set(vault.fingerprints):
        raise CannotStart(
            "HOOKWELL_ENCRYPTION_KEY lacks a key that this database's secrets are encrypted with. "
            "To change keys, list the new one first and keep the old ones after it."
        )


def register(conn: Connection, vault: Vault) -> None:
    """Records the key in use. Call it in the transaction that stores what the key encrypted."""
    conn.execute(_REGISTER[conn.dialect.name], {"fingerprint": vault.fingerprints[0]})


_ROWS_PER_TRANSACTION = 200
_SEALED = webhooks.c.credentials != ""
_RESEAL = update(webhooks).where(webhooks.c.pk == bindparam("key"))


def check_nobody_uses_an_old_key(conn: Connection, vault: Vault) -> None:
    if is_shared(conn) and nodes.encrypting_keys(conn) - {vault.fingerprints[0]}:
        raise CannotStart(
            "A running node still encrypts with another key. "
            "Put the new key first in HOOKWELL_ENCRYPTION_KEY on every node, and restart them."
        )


def count(conn: Connection) -> int:
    """Returns how many webhooks have encrypted credentials."""
    return conn.execute(select(func.count()).where(_SEALED)).scalar_one()


def reseal_some(conn: Connection, vault: Vault, after_pk: int) -> list[int]:
    """Encrypts the next webhooks' credentials with the first key. Returns their pks, in order."""
    rows = conn.execute(
        select(webhooks.c.pk, webhooks.c.credentials)
        .where(webhooks.c.pk > after_pk, _SEALED)
        .order_by(webhooks.c.pk)
        .limit(_ROWS_PER_TRANSACTION)
        .with_for_update(key_share=True)
    ).all()
    if rows:
        register(conn, vault)
        deletions.note_erasure(conn, system_clock())
        conn.execute(
            _RESEAL, [{"key": pk, "credentials": vault.seal(vault.open(old))} for pk, old in rows]
        )
    return [pk for pk, _ in rows]


def forget_old_keys(conn: Connection, vault: Vault, now: int) -> None:
    check_nobody_uses_an_old_key(conn, vault)
    if any(
        map(vault.needs_an_old_key, conn.scalars(select(webhooks.c.credentials).where(_SEALED)))
    ):
        raise CannotStart(
            "A node has encrypted with an old key meanwhile. Restart it, and try again."
        )
    register(conn, vault)
    current = vault.fingerprints[0]
    conn.execute(delete(encryption_keys).where(encryption_keys.c.fingerprint != current))
    audit.add(conn, SYSTEM, "database.rekeyed", None, None, now)
