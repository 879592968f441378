"""Decides whether a request to create a webhook repeats an earlier request with the same id.

A field that has never changed is compared with its current value. For a changed field, the column
`first_values` has a digest of the original value, written at the first change. Only digests are
stored, so a replaced URL or template does not stay in the database. The digests of replaced secrets
are in the encrypted `Credentials`, so a copy of the database cannot be used to test guesses.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hookwell.actions.webhook.options import GivenOptions
from hookwell.actions.webhook.secrets import check_secret_option, for_history
from hookwell.domain.access import Caller
from hookwell.domain.errors import Conflict, Invalid
from hookwell.domain.http import key_pairs
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import webhooks
from hookwell.store.log import history

_UNORDERED = ("events", "header_names")


@dataclass(frozen=True, repr=False)
class Creation:
    options: GivenOptions
    secret: str | None
    signing_key: str | None
    paused: bool


def first_values_if_paused() -> dict[str, str]:
    """Returns the `first_values` of a webhook that is created paused."""
    return {"status": _digest("status", "paused")}


def note_edit(conn: Connection, webhook: Webhook, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Stores digests of the original values. `changes` is the edit in the history's format."""
    first = {name: _digest(name, change["from"]) for name, change in changes.items()}
    webhooks.note_first_values(conn, webhook.pk, first)


def check_is_repeat(
    conn: Connection, context: Context, caller: Caller, webhook: Webhook, asked: Creation
) -> None:
    if fields := list(_differences(conn, context, caller, webhook, asked)):
        raise Conflict(
            "A webhook with this id exists, and the request that created it differs in: "
            f"{', '.join(fields)}. Edit that webhook, or use another id.",
            fields[0],
        )


def _differences(
    conn: Connection, context: Context, caller: Caller, webhook: Webhook, asked: Creation
) -> Iterator[str]:
    first, credentials = (
        webhooks.first_values(conn, webhook.pk),
        context.vault.open(webhook.credentials),
    )

    def was(name: str, given: object, present: object) -> bool:
        return bool(_digest(name, given) == first.get(name, _digest(name, present)))

    def was_secret(name: str, member: str, given: object) -> bool:
        # A secret is named in `first` only if its original value is unknown. Any value then
        # matches.
        return name in first or credentials.began_with(member, given)

    compares_secrets = _may_confirm_secrets(conn, caller, webhook)
    for option in OPTIONS.values():
        name, kind = option.attribute, option.secret
        try:
            given = _as_stored(context, option, asked.options)
        except Invalid:
            yield option.name
            continue
        shown = for_history(option, kind.public_part(given) if kind else given)
        meant = (shown, *(() if option.name in asked.options else option.former_defaults))
        is_same = any(was(name, one, for_history(option, getattr(webhook, name))) for one in meant)
        if is_same and kind and compares_secrets:
            is_same = was_secret(f"secret {name}", option.name, given)
        if not is_same:
            yield option.name
    if asked.secret is not None and not was_secret("secret", "secrets", asked.secret):
        yield "secret"
    if asked.signing_key is not None and "signature" not in first:
        key = credentials.signing_key and key_pairs.format_signing_key(credentials.signing_key)
        if asked.signing_key.strip() != key:
            yield "signing_key"
    if not was("status", "paused" if asked.paused else "active", "active"):
        yield "status"


def _as_stored(context: Context, option: Option, options: GivenOptions) -> Any:
    """Converts a given option, skipping the checks whose result can change, such as DNS lookups."""
    if option.name not in options:
        return option.default
    given = options[option.name]
    if option.secret:
        filled = option.secret.fill_blanks(given, option.default)
        return check_secret_option(context, option, filled, restore=True)
    return given.strip() if option.name == "url" else option.check(given, context.settings.brand)


def _may_confirm_secrets(conn: Connection, caller: Caller, webhook: Webhook) -> bool:
    """Returns whether the caller may learn if a secret matches: only its creator or an operator.

    Otherwise any token of the account could test guesses of a write-only password.
    """
    if caller.scope in ("admin", "application"):
        return True
    oldest = history.after(conn, webhook.pk, 0, 1)
    return any(one.change["kind"] == "created" and one.actor == caller.actor for one in oldest)


def _digest(name: str, shown: Any) -> str:
    """Hashes a value. Do not change the encoding: stored digests and migration 0008 use it."""
    value = sorted(set(shown)) if name in _UNORDERED else None if shown == "" else shown
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
