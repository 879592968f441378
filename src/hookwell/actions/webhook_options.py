"""Checks the options that a caller gives for a webhook, and works out what they change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hookwell.actions.source_check import check_one_body, check_sources
from hookwell.actions.url_check import check_url
from hookwell.domain.access import Caller
from hookwell.domain.errors import Forbidden, Invalid, Refusals
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.headers import check_apart
from hookwell.domain.http.signing import Secret
from hookwell.domain.http.urls import parse_url
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.option import Option
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import keys

# Values as the API spells them, by the option's name. They must be of the option's type.
GivenOptions = Mapping[str, Any]


class Edit(NamedTuple):
    columns: dict[str, Any]  # the new values
    history: dict[str, Any]  # "from" and "to" of each option that changed


class Checked(NamedTuple):
    values: dict[
        str, Any
    ]  # stored forms, but not of secret options, which depend on what is stored
    refusals: Refusals  # of the options that `values` lacks


async def check_given(context: Context, caller: Caller, given: GivenOptions) -> Checked:
    values, refusals = {}, Refusals()
    for name, option in OPTIONS.items():
        if name not in given:
            continue
        if option.admin_only and caller.scope not in ("admin", "application"):
            raise Forbidden(
                f"Only an admin or the application sets a webhook's {option.admin_only}.", name
            )
        if not option.secret and name != "url":
            with refusals.noting():
                values[name] = option.check(given[name], context.settings.brand)
    await check_sources(context, caller, values, refusals)
    if "url" in given:
        with refusals.noting():
            values["url"] = await check_url(context, caller, given["url"])
    return Checked(values, refusals)


async def check_new(
    context: Context, caller: Caller, given: GivenOptions, secret: str
) -> tuple[dict[str, Any], Credentials]:
    """Returns a new webhook's columns, and what is still to be encrypted."""
    refusals, secret_values = Refusals(), {}
    for option, kind in SECRET_OPTIONS:
        with refusals.noting():
            filled = kind.fill_blanks(given.get(option.name, option.default), option.default)
            secret_values[option.name] = option.check(filled, context.settings.brand)
    checked = await check_given(context, caller, given)
    refusals += checked.refusals
    with refusals.noting():
        check_one_body(checked.values)
    refusals.raise_any()
    credentials = Credentials([Secret(secret)], **secret_values)
    columns = {name: option.default for name, option in OPTIONS.items() if not option.secret}
    columns |= checked.values
    _check_headers_apart(list(credentials.headers), columns["wire"], "wire")
    return columns | _implied_columns(columns), credentials


def plan_edit(
    conn: Connection, context: Context, webhook: Webhook, given: GivenOptions, checked: Checked
) -> Edit:
    """`checked` is what `check_given` made of `given`. The webhook's row must be locked."""
    refusals = Refusals(checked.refusals)
    columns = {name: new for name, new in checked.values.items() if new != getattr(webhook, name)}
    if _leaves_the_origin(webhook, given):
        with refusals.noting():
            _require_secrets_again(webhook, given)
    with refusals.noting():
        check_one_body(columns, webhook)
    changed = [OPTIONS[name] for name in columns]

    credentials, secret_values = context.vault.open(webhook.credentials), {}
    for option, kind in SECRET_OPTIONS:
        keeps_all = kind.with_blanks(getattr(webhook, option.attribute))
        # A secret that is given again counts as a change, or the history would confirm a guess.
        if given.get(option.name, keeps_all) != keeps_all:
            filled = kind.fill_blanks(given[option.name], getattr(credentials, option.name))
            with refusals.noting():
                secret_values[option.name] = option.check(filled, context.settings.brand)
            changed.append(option)
    if secret_values:
        columns |= seal(conn, context, replace(credentials, **secret_values))

    if columns.keys() & {"wire", "header_names"}:
        with refusals.noting():
            _check_headers_apart(
                columns.get("header_names", webhook.header_names),
                columns.get("wire", webhook.wire),
                "wire" if "wire" in columns else "headers",
            )
    refusals.raise_any()
    history = {option.attribute: _history_of(option, webhook, given, columns) for option in changed}
    return Edit(columns | _implied_columns(columns), history)


def seal(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    """Returns the columns that hold the encrypted credentials and their public parts."""
    keys.register(conn, context.vault)
    return {"credentials": context.vault.seal(credentials)} | {
        option.attribute: kind.public_part(getattr(credentials, option.name))
        for option, kind in SECRET_OPTIONS
    }


def _history_of(
    option: Option, webhook: Webhook, given: GivenOptions, columns: Mapping[str, Any]
) -> dict[str, Any]:
    before = getattr(webhook, option.attribute)
    entry = {"from": option.show(before), "to": option.show(columns[option.attribute])}
    if option.secret and (replaced := option.secret.replaced(given[option.name], before)):
        entry["replaced"] = replaced
    return entry


def _leaves_the_origin(webhook: Webhook, given: GivenOptions) -> bool:
    try:
        new = parse_url(given.get("url", webhook.url).strip())
    except Invalid:  # which `check_given` has noted
        return False
    return new.origin != parse_url(webhook.url).origin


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
