"""Which encryption keys this database depends on."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from hookwell.domain.errors import CannotStart
from hookwell.store.schema import encryption_keys
from hookwell.store.sql import insert_missing

_REGISTER = insert_missing(encryption_keys)


def in_use(conn: Connection) -> set[str]:
    return set(conn.scalars(select(encryption_keys.c.fingerprint)))


def check_and_register(conn: Connection, fingerprints: Sequence[str]) -> None:
    if not in_use(conn) <= set(fingerprints):
        raise CannotStart(
            "HOOKWELL_ENCRYPTION_KEY lacks a key that this database's secrets are encrypted with. "
            "To change keys, list the new one first and keep the old ones after it."
        )
    conn.execute(_REGISTER[conn.dialect.name], {"fingerprint": fingerprints[0]})
