"""Searches the audit log. Each action adds its own entries."""

import re

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.paging import Paging
from hookwell.domain.records import AuditEntry, Page
from hookwell.domain.times import check_span
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import audit
from hookwell.store.db.scans import Scan

_ACTOR = re.compile(r"admin|system|portal|(portal|token):.+", re.DOTALL)
_ACTION = re.compile(r"[a-z_]{1,40}\.([a-z_]{1,40}|\*)")
_MAX_ACTOR_LENGTH = len("portal:") + names.MAX_NAME_LENGTH


async def list_all(
    context: Context,
    caller: Caller,
    paging: Paging,
    *,
    actor: str | None = None,
    account: str | None = None,
    action: str | None = None,
    target: str | None = None,
    since: int | None = None,
    until: int | None = None,
) -> Page[AuditEntry]:
    """Returns matching entries. `actor` may be a token's name, and `action` may end in `.*`."""
    caller.require()
    names.check_label(actor, "actor", _MAX_ACTOR_LENGTH)
    names.check_label(target, "target", _MAX_ACTOR_LENGTH)
    if action is not None and not _ACTION.fullmatch(action):
        raise Invalid(
            f"{quoted(action)} is not an action such as webhook.paused or webhook.*.", "action"
        )
    check_span(since, until)
    is_name = actor is not None and not _ACTOR.fullmatch(actor)
    prefix = action[:-1] if action and action.endswith("*") else None
    wanted = audit.AuditFilter(
        actor=None if is_name else actor,
        actor_name=actor if is_name else None,
        account=None if account is None else names.check_id(account, "account"),
        action=None if prefix else action,
        action_prefix=prefix,
        target=target,
        since=since,
        until=until,
    )
    scan = Scan()

    def read(conn: Connection) -> Page[AuditEntry]:
        page = audit.list_page(conn, wanted, paging, scan)
        audit.add_pages(conn, page.items, context.clock())
        return page

    return await context.database.read(read)
