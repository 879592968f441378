"""Creates, reads and changes accounts. `erasures.py` erases them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.emails import check_emails
from hookwell.domain.errors import Invalid, NotFound, RequestError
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
    checked = {account: _checked(caller, account, "account", changes)}
    (saved,) = await _save(context, caller, checked, dry_run)
    return saved


async def put_all(
    context: Context, caller: Caller, batch: Sequence[tuple[str, AccountChanges]], dry_run: bool
) -> list[Account]:
    """Like `put`, for all the accounts or none. An error has the index of its account."""
    caller.require("application")
    checked: dict[str, AccountChanges] = {}
    try:
        for account, changes in batch:
            if account in checked:
                raise Invalid("An earlier account in this batch has the same id.", "id")
            checked[account] = _checked(caller, account, "id", changes)
    except RequestError as error:
        error.index = len(checked)
        raise
    return await _save(context, caller, checked, dry_run)


async def _save(
    context: Context, caller: Caller, checked: dict[str, AccountChanges], dry_run: bool
) -> list[Account]:
    def save(conn: Connection) -> list[Account]:
        now = context.clock()
        accounts.lock_or_create_all(conn, checked, now)
        stored = accounts.find_all(conn, checked)
        saved = [replace(stored[account], **changes) for account, changes in checked.items()]
        accounts.save_details(conn, saved)
        entries = [(one, None, {"fields": sorted(checked[one]) or None}) for one in checked]
        audit.add_all(conn, caller, "account.saved", entries, now)
        return saved

    return await context.database.write(rolled_back(save) if dry_run else save)


def _checked(
    caller: Caller, account: str, id_field: str, changes: AccountChanges
) -> AccountChanges:
    caller.require_provider(account)
    names.check_id(account, id_field)
    values: AccountChanges = {}
    if "name" in changes:
        values["name"] = names.check_label(changes["name"], "name", names.MAX_NAME_LENGTH)
    if "emails" in changes:
        values["emails"] = check_emails(changes["emails"])
    return values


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
