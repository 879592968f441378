"""The audit log."""

from sqlalchemy import Connection, insert

from hookwell.domain.access import Caller
from hookwell.store.schema import audit


def add(
    conn: Connection, caller: Caller, action: str, account: str | None, target: str | None, now: int
) -> None:
    """Call it in the transaction that makes the change. `target` is never a secret or a tag."""
    entry = {"actor": caller.actor, "actor_name": caller.name, "action": action}
    conn.execute(insert(audit).values(at=now, account=account, target=target, **entry))
