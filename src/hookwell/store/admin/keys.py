"""Which encryption keys this database depends on."""

from sqlalchemy import Connection, select

from hookwell.domain.errors import CannotStart
from hookwell.domain.vault import Vault
from hookwell.store.db.sql import insert_missing
from hookwell.store.schema import encryption_keys

_REGISTER = insert_missing(encryption_keys)


def in_use(conn: Connection) -> set[str]:
    return set(conn.scalars(select(encryption_keys.c.fingerprint)))


def check(conn: Connection, vault: Vault) -> None:
    needed = in_use(conn)
    if not needed:
        register(conn, vault)  # so that nodes with different keys are found out at once
    if not needed <= set(vault.fingerprints):
        raise CannotStart(
            "HOOKWELL_ENCRYPTION_KEY lacks a key that this database's secrets are encrypted with. "
            "To change keys, list the new one first and keep the old ones after it."
        )


def register(conn: Connection, vault: Vault) -> None:
    """Records the key in use. Call it in the transaction that stores what the key encrypted."""
    conn.execute(_REGISTER[conn.dialect.name], {"fingerprint": vault.fingerprints[0]})
