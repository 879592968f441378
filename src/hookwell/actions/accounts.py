"""Creates, reads and changes accounts. `erasures.py` erases them."""

from typing import Any, TypedDict

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.emails import check_emails
from hookwell.domain.errors import NotFound
from hookwell.domain.paging import Paging
from hookwell.domain.records import Account, Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.db.scans import Scan
from hookwell.store.db.sql import rolled_back


class AccountChanges(TypedDict, total=False):
    name: str | None
    emails: list[str]


async def put(
    context: Context, caller: Caller, account: str, changes: AccountChanges, dry_run: bool = False
) -> Account:
    """Creates or updates the account. Fields that are not in `changes` keep their values."""
    caller.require_provider(account)
    names.check_id(account, "account")
    values: dict[str, Any] = {}
    if "name" in changes:
        values["name"] = names.check_label(changes["name"], "name", names.MAX_NAME_LENGTH)
    if "emails" in changes:
        values["emails"] = check_emails(changes["emails"])

    def save(conn: Connection) -> Account:
        pk = accounts.lock_or_create(conn, account, context.clock())
        if values:
            accounts.change(conn, pk, **values)
        changed = {"fields": sorted(values) or None}
        audit.add(conn, caller, "account.saved", account, None, context.clock(), changed)
        return _existing(conn, account)

    return await context.database.write(rolled_back(save) if dry_run else save)


async def get(context: Context, caller: Caller, account: str) -> Account:
    caller.require_owner(account, "account")
    return await context.database.read(_existing, names.check_id(account, "account"))


async def list_all(
    context: Context,
    caller: Caller,
    paging: Paging,
    containing: str = "",
    *,
    unreachable: bool = False,
) -> Page[Account]:
    caller.require("application", "support")
    names.check_label(containing, "q", names.MAX_NAME_LENGTH)
    page = await context.database.read(
        accounts.list_page, paging, Scan(), containing, unreachable=unreachable
    )
    return Page([one for one in page.items if caller.reaches(one.id)], page.next_cursor)


def _existing(conn: Connection, account: str) -> Account:
    found = accounts.find(conn, account)
    if found is None:
        raise NotFound("account")
    return found
