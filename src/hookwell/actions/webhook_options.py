"""Checks the options that a caller gives for a webhook, and works out what they change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hookwell.actions.url_check import check_url
from hookwell.domain.access import Caller
from hookwell.domain.errors import Forbidden, Invalid
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.headers import check_apart
from hookwell.domain.http.signing import Secret
from hookwell.domain.http.urls import parse_url
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import keys

# Values as the API spells them, by the option's name. They must be of the option's type.
GivenOptions = Mapping[str, Any]


class Edit(NamedTuple):
    columns: dict[str, Any]  # the new values
    history: dict[str, Any]  # "from" and "to" of each option that changed


async def check_given(context: Context, caller: Caller, given: GivenOptions) -> dict[str, Any]:
    """Returns the options' stored forms, except for secret ones, which depend on what is stored."""
    checked = {}
    for name, option in OPTIONS.items():
        if name not in given:
            continue
        if option.admin_only and caller.scope != "admin":
            raise Forbidden(f"Only an admin sets a webhook's {option.admin_only}.", name)
        if not option.secret:
            checked[name] = option.check(given[name], context.settings.brand)
    if "url" in given:  # last, so that a request with another fault causes no name lookup
        checked["url"] = await check_url(context, caller, given["url"])
    return checked


async def check_new(
    context: Context, caller: Caller, given: GivenOptions, secret: str
) -> tuple[dict[str, Any], Credentials]:
    """Returns a new webhook's columns, and what is still to be encrypted."""
    secret_values = {
        option.name: option.check(
            kind.fill_blanks(given.get(option.name, option.default), option.default),
            context.settings.brand,
        )
        for option, kind in SECRET_OPTIONS
    }
    credentials = Credentials([Secret(secret)], **secret_values)
    columns = {name: option.default for name, option in OPTIONS.items() if not option.secret}
    columns |= await check_given(context, caller, given)
    _check_headers_apart(list(credentials.headers), columns["wire"], "wire")
    return columns | _implied_columns(columns), credentials


def plan_edit(
    conn: Connection,
    context: Context,
    webhook: Webhook,
    given: GivenOptions,
    checked: Mapping[str, Any],
) -> Edit:
    """`checked` is what `check_given` made of `given`. The webhook's row must be locked."""
    columns = {name: new for name, new in checked.items() if new != getattr(webhook, name)}
    if "url" in columns and parse_url(columns["url"]).origin != parse_url(webhook.url).origin:
        _require_secrets_again(webhook, given)
    changed = [OPTIONS[name] for name in columns]

    credentials, secret_values = context.vault.open(webhook.credentials), {}
    for option, kind in SECRET_OPTIONS:
        keeps_all = kind.with_blanks(getattr(webhook, option.attribute))
        # A secret that is given again counts as a change, or the history would confirm a guess.
        if given.get(option.name, keeps_all) != keeps_all:
            filled = kind.fill_blanks(given[option.name], getattr(credentials, option.name))
            secret_values[option.name] = option.check(filled, context.settings.brand)
            changed.append(option)
    if secret_values:
        columns |= seal(conn, context, replace(credentials, **secret_values))

    if columns.keys() & {"wire", "header_names"}:
        _check_headers_apart(
            columns.get("header_names", webhook.header_names),
            columns.get("wire", webhook.wire),
            "wire" if "wire" in columns else "headers",
        )
    history = {
        option.attribute: {
            "from": option.show(getattr(webhook, option.attribute)),
            "to": option.show(columns[option.attribute]),
        }
        for option in changed
    }
    return Edit(columns | _implied_columns(columns), history)


def seal(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    """Returns the columns that hold the encrypted credentials and their public parts."""
    keys.register(conn, context.vault)
    return {"credentials": context.vault.seal(credentials)} | {
        option.attribute: kind.public_part(getattr(credentials, option.name))
        for option, kind in SECRET_OPTIONS
    }


def _require_secrets_again(webhook: Webhook, given: GivenOptions) -> None:
    # Otherwise whoever may edit the URL could have the write-only values sent to themselves.
    for option, kind in SECRET_OPTIONS:
        is_kept = option.name not in given or kind.has_blanks(given[option.name])
        if is_kept and getattr(webhook, option.attribute):
            raise Invalid(
                f"The URL moves to another origin: give {kind.noun} again, or drop them.",
                option.name,
            )


def _check_headers_apart(custom: list[str], wire: Mapping[str, Any] | None, field: str) -> None:
    check_apart(custom, wire["headers"] if wire else (), field)


def _implied_columns(columns: Mapping[str, Any]) -> dict[str, Any]:
    if "wire" not in columns:
        return {}
    return {"bare_body": columns["wire"] is not None and columns["wire"]["body"] == "data"}
