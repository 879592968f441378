"""Places, lists and lifts holds.

A hold that an admin places is an operator's hold. Any other hold is the account's own, even if the
application placed it.
"""

from dataclasses import replace

from hookwell.actions import selections
from hookwell.domain import audit as details
from hookwell.domain import names, redaction
from hookwell.domain.access import MANAGERS, STAFF, Caller
from hookwell.domain.delivery.holds import MOST_FOR_AN_ACCOUNT, Hold, check_terms
from hookwell.domain.errors import Conflict, Forbidden, Invalid, NotFound
from hookwell.domain.jobs.selection import Selection
from hookwell.domain.paging import MAX_LIMIT, Paging
from hookwell.domain.records import Page
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit
from hookwell.store.db.sql import rolled_back
from hookwell.store.queue import holds


async def place(
    context: Context,
    caller: Caller,
    account: str | None = None,
    webhook: str | None = None,
    *,
    starts_at: int | None = None,
    ends_at: int | None = None,
    reason: str | None = None,
    dry_run: bool = False,
) -> Hold:
    """Places a hold. Without an account or a webhook, the hold applies to all accounts."""
    caller.require(*MANAGERS)
    caller.require_full_access()
    by_operator, now = caller.scope == "admin", context.clock()
    scope = Selection(account, webhook).checked()
    start, end = check_terms(starts_at, ends_at, reason, by_operator=by_operator, now=now)

    def save(conn: Connection) -> Hold:
        owner, webhook_pk = selections.find_scope(conn, caller, scope)
        if owner and owner.id == names.SYSTEM_ACCOUNT:
            raise Invalid(f"{owner.id} cannot be held, because it sends the alerts.", "account")
        if owner and not by_operator:
            accounts.lock_by_pk(conn, [owner.pk])
            if holds.count_own(conn, owner.pk, now) >= MOST_FOR_AN_ACCOUNT:
                raise Conflict(
                    f"An account has at most {MOST_FOR_AN_ACCOUNT} holds. End one first."
                )
        hold = holds.add(
            conn,
            owner.pk if owner else 0,
            webhook_pk or 0,
            now,
            starts_at=start,
            ends_at=end,
            reason=reason or None,
            actor=caller.actor,
            by_operator=by_operator,
        )
        audit.add(conn, caller, "hold.placed", hold.account, hold.id, now, details.of_hold(hold))
        return hold

    return await context.database.write(rolled_back(save) if dry_run else save)


async def list_of(
    context: Context,
    caller: Caller,
    paging: Paging,
    account: str | None = None,
    webhook: str | None = None,
) -> Page[Hold]:
    """Returns active and scheduled holds, or those that affect the given account or webhook."""
    caller.require(*MANAGERS)
    scope = Selection(account or caller.account, webhook).checked()

    def read(conn: Connection) -> Page[Hold]:
        owner, webhook_pk = selections.find_scope(conn, caller, scope, "support")
        account_pk, now = owner.pk if owner else None, context.clock()
        return holds.list_page(conn, paging, now, account_pk, webhook_pk)

    page = await context.database.read(read)
    return Page([_as_seen_by(context, caller, hold) for hold in page.items], page.next_cursor)


async def for_every_page(context: Context, caller: Caller) -> list[Hold]:
    """Returns the holds to show on every page.

    The portal shows all holds that affect the account. The console shows the operators' holds.
    """
    if caller.account:
        return (await list_of(context, caller, Paging(limit=MAX_LIMIT))).items
    caller.require("support")

    def read(conn: Connection) -> list[Hold]:
        paging, now = Paging(limit=MAX_LIMIT), context.clock()
        general = holds.list_page(conn, paging, now, account_pk=0).items
        others = holds.list_page(conn, paging, now, operators_only=True).items
        return general + [hold for hold in others if hold.account]

    return await context.database.read(read)


async def get(context: Context, caller: Caller, hold_id: str) -> Hold:
    return _as_seen_by(
        context, caller, await context.database.read(_find, caller, hold_id, context.clock())
    )


async def lift(context: Context, caller: Caller, hold_id: str) -> None:
    caller.require(*MANAGERS)
    caller.require_full_access()

    def save(conn: Connection) -> None:
        now = context.clock()
        hold = _find(conn, caller, hold_id, now)
        if hold.by_operator and caller.scope != "admin":
            raise Forbidden("Only an admin can lift an operator's hold.")
        holds.lift(conn, hold.pk, now)
        audit.add(conn, caller, "hold.lifted", hold.account, hold.id, now, details.of_hold(hold))

    await context.database.write(save)
    context.signals.holds.set()


def _find(conn: Connection, caller: Caller, hold_id: str, now: int) -> Hold:
    caller.require(*MANAGERS)
    hold = holds.find(conn, names.existing_uuid(hold_id, "hold"), now)
    if hold is None:
        raise NotFound("hold")
    if hold.account is not None:
        caller.require_owner(hold.account, "hold")
    return hold


def _as_seen_by(context: Context, caller: Caller, hold: Hold) -> Hold:
    """Hides an operator's reason from customers, because it may name other customers."""
    if hold.by_operator and caller.scope not in STAFF:
        return replace(hold, reason=None, actor=None)
    return replace(hold, actor=redaction.actor(caller, hold.actor or "", context.settings.brand))
