"""Creates webhooks, one at a time or in a batch.

Both follow the same steps: look for repeated requests, check the options, and store the webhooks
in one transaction. Each webhook of a batch succeeds or fails by itself.
"""

import asyncio
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hookwell.actions.webhook import repeats
from hookwell.actions.webhook.options import GivenOptions, check_new
from hookwell.actions.webhook.secrets import CarriedOver, sealed_columns
from hookwell.actions.webhook.webhooks import reveal_secret
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, Invalid, NotFound, RequestError, TryLater
from hookwell.domain.http import signing
from hookwell.domain.records import PauseReason, Webhook
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, audit, keys, webhooks
from hookwell.store.db.sql import rolled_back
from hookwell.store.log import history


@dataclass(frozen=True, repr=False)
class NewWebhook:
    account: str
    options: GivenOptions
    secret: str | None = None
    id: str | None = None
    paused: PauseReason | None = None
    carried: CarriedOver = CarriedOver()  # noqa: RUF009 (it is frozen)


class Created(NamedTuple):
    webhook: Webhook
    secret: str
    is_new: bool


class CreatedInBatch(NamedTuple):
    id: str
    secret: str
    is_new: bool


class _Checked(NamedTuple):
    id: str
    secret: str
    columns: dict[str, Any]


# The result of a step for one webhook. A `Webhook` is the one that an earlier request created.
_Step = _Checked | Webhook | RequestError


async def create(
    context: Context, caller: Caller, new: NewWebhook, *, dry_run: bool = False
) -> Created:
    wanted = {0: _permitted(caller, new)}
    checked = await _check_all(context, caller, wanted)

    def save(conn: Connection) -> Created | Webhook | RequestError:
        step = _store_all(conn, context, caller, wanted, checked)[0]
        if not isinstance(step, _Checked):
            return step
        stored = webhooks.find(conn, step.id)
        assert stored is not None
        return Created(stored, step.secret, is_new=not dry_run)

    result: Created | _Step = checked[0]
    if isinstance(result, _Checked):
        result = await context.database.write(rolled_back(save) if dry_run else save)
    if isinstance(result, RequestError):
        raise result
    if isinstance(result, Webhook):
        return Created(result, await reveal_secret(context, caller, result.id), is_new=False)
    return result


async def create_batch(
    context: Context, caller: Caller, batch: Sequence[NewWebhook | RequestError], *, dry_run: bool
) -> list[CreatedInBatch | RequestError]:
    """Returns a result for each item. An item that is already an error is returned as it is."""
    caller.require("application")
    steps: dict[int, _Step] = {}
    wanted: dict[int, NewWebhook] = {}
    ids: set[str | None] = set()
    for index, item in enumerate(batch):
        try:
            if isinstance(item, RequestError):
                raise item
            new = _permitted(caller, item)
            if new.id and new.id in ids:
                raise Invalid("An earlier webhook in this batch has the same id.", "id")
            wanted[index] = new
            ids.add(new.id)
        except RequestError as error:
            steps[index] = error
    checked = await _check_all(context, caller, wanted)

    def save(conn: Connection) -> dict[int, _Step]:
        return _store_all(conn, context, caller, wanted, checked)

    async def result_of(step: _Step) -> CreatedInBatch | RequestError:
        if isinstance(step, RequestError):
            return step
        if isinstance(step, _Checked):
            return CreatedInBatch(step.id, step.secret, is_new=not dry_run)
        try:
            return CreatedInBatch(step.id, await reveal_secret(context, caller, step.id), False)
        except NotFound as error:  # it has just been deleted
            return error

    steps |= await context.database.write(rolled_back(save) if dry_run else save)
    return [await result_of(steps[index]) for index in range(len(batch))]


def _permitted(caller: Caller, new: NewWebhook) -> NewWebhook:
    """Checks the caller's rights, and returns the webhook with its id in the stored form."""
    caller.require_owner(new.account, "account")
    caller.require_full_access()
    new.carried.check_allowed(caller)
    names.check_id(new.account, "account")
    return new if new.id is None else replace(new, id=names.check_uuid(new.id, "id"))


async def _check_all(
    context: Context, caller: Caller, wanted: Mapping[int, NewWebhook]
) -> dict[int, _Step]:
    """Checks the webhooks concurrently, as each may wait for DNS. Raises if one can be retried."""
    steps: dict[int, _Step] = {}
    if any(new.id for new in wanted.values()):
        # Look for repeats before the checks, because a URL's host may have stopped resolving.
        steps = await context.database.read(_made_before, context, caller, wanted)

    async def check(index: int) -> None:
        try:
            steps[index] = await _check(context, caller, wanted[index])
        except RequestError as error:
            steps[index] = error

    async with asyncio.TaskGroup() as checks:
        for index in wanted.keys() - steps.keys():
            checks.create_task(check(index))
            await asyncio.sleep(0)  # one check in each pass of the event loop, like one request
    for step in steps.values():
        if isinstance(step, TryLater):
            raise step
    return steps


async def _check(context: Context, caller: Caller, new: NewWebhook) -> _Checked:
    restore = new.carried.restore
    any_length = restore or new.options.get("wire") is not None
    secret = signing.choose_secret(new.secret, any_length=any_length)
    columns, credentials = await check_new(context, caller, new.options, secret, restore)
    columns |= sealed_columns(context, new.carried.added_to(credentials, context.clock()))
    columns["first_values"] = repeats.first_values_if_paused() if new.paused else None
    return _Checked(new.id or str(uuid.uuid4()), secret, columns)


def _made_before(
    conn: Connection, context: Context, caller: Caller, wanted: Mapping[int, NewWebhook]
) -> dict[int, _Step]:
    """Returns the existing webhook, or the conflict, for each of those whose id is taken."""
    taken = webhooks.pks_by_id(conn, [new.id for new in wanted.values() if new.id])
    steps: dict[int, _Step] = {}
    for index, new in wanted.items():
        if new.id in taken:
            try:
                steps[index] = _repeated(conn, context, caller, new)
            except Conflict as error:
                steps[index] = error
    return steps


def _repeated(conn: Connection, context: Context, caller: Caller, new: NewWebhook) -> Webhook:
    found = webhooks.find(conn, str(new.id))
    if found is None or found.account != new.account or found.status == "deleted":
        raise Conflict("This id is already used by a deleted webhook or by another account.", "id")
    asked = repeats.Creation(new.options, new.secret, new.carried.signing_key, bool(new.paused))
    repeats.check_is_repeat(conn, context, caller, found, asked)
    return found


def _store_all(
    conn: Connection,
    context: Context,
    caller: Caller,
    wanted: Mapping[int, NewWebhook],
    checked: Mapping[int, _Step],
) -> dict[int, _Step]:
    """Stores the webhooks that passed their checks, and returns the final step of every webhook."""
    now, limit = context.clock(), context.settings.max_webhooks
    ready = {index: new for index, new in wanted.items() if isinstance(checked[index], _Checked)}
    account_pks = accounts.lock(conn, {new.account for new in ready.values()})
    steps = {**checked, **_made_before(conn, context, caller, ready)}
    counts = Counter(webhooks.counts_by_account(conn, account_pks.values()))
    accepted: list[tuple[NewWebhook, _Checked]] = []
    for index, new in ready.items():
        if not isinstance(step := steps[index], _Checked):
            continue
        if counts[new.account] >= limit:
            steps[index] = Conflict(f"An account has at most {limit:,} webhooks. Delete one first.")
        else:
            counts[new.account] += 1
            accepted.append((new, step))
    if not accepted:
        return steps

    missing = {new.account for new, _ in accepted} - account_pks.keys()
    account_pks |= accounts.create(conn, missing, now)
    keys.register(conn, context.vault)
    rows = [
        webhooks.NewRow(account_pks[new.account], step.id, step.columns, new.paused)
        for new, step in accepted
    ]
    firsts = {
        pk: {"kind": "created", "url": row.values["url"], "events": row.values["events"]}
        for pk, row in zip(webhooks.create(conn, rows, now), rows, strict=True)
    }
    history.start(conn, firsts, caller.actor, now)
    made = [(new.account, step.id, audit.origin_of(step.columns["url"])) for new, step in accepted]
    audit.add_all(conn, caller, "webhook.created", made, now)
    return steps
