"""Checks the options that a caller gives for a webhook, and works out what they change."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from hookwell.actions.webhook.checks import (
    check_one_body,
    check_sources,
    check_token_url,
    check_url,
)
from hookwell.actions.webhook.secrets import (
    check_secret_option,
    for_history,
    require_secrets_again,
    seal,
    signing_with,
)
from hookwell.domain.access import Caller
from hookwell.domain.endpoints.wire import check_key
from hookwell.domain.errors import ErrorList
from hookwell.domain.http.auth import check_sole_authorization, token_url_of
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.headers import check_apart
from hookwell.domain.http.signing import Secret
from hookwell.domain.records import Webhook
from hookwell.domain.webhook import placeholders
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.options import OPTIONS, SECRET_OPTIONS
from hookwell.runtime.context import Context
from hookwell.store import Connection

# Values as the API spells them, by the option's name. They must be of the option's type.
GivenOptions = Mapping[str, Any]


class Edit(NamedTuple):
    columns: dict[str, Any]  # the new values
    history: dict[str, Any]  # "from" and "to" of each option that changed


class Checked(NamedTuple):
    values: dict[
        str, Any
    ]  # stored forms, but not of secret options, which depend on what is stored
    refusals: ErrorList  # of the options that `values` lacks


async def check_given(
    context: Context,
    caller: Caller,
    given: GivenOptions,
    restore: bool = False,
    saved: Webhook | None = None,
) -> Checked:
    """What `saved` has already is not refused for a rule that came after it was saved."""
    values, refusals = {}, ErrorList()
    for name, option in OPTIONS.items():
        if name not in given:
            continue
        if option.admin_only:
            caller.require_operator(option.admin_only, name)
        if not option.secret and name != "url":
            with refusals.collect():
                values[name] = option.check(given[name], context.settings.brand)
    new = {name: value for name, value in values.items() if value != getattr(saved, name, None)}
    await check_sources(context, caller, new, refusals, restore)
    if not restore:
        refusals += placeholders.in_headers(given.get("headers") or {})
    if "url" in given:
        with refusals.collect():
            if not restore and given["url"] != (saved and saved.url):
                placeholders.check_url(given["url"], "URL", "url")
            values["url"] = await check_url(context, caller, given["url"], restore)
    if token_url := token_url_of(given.get("auth")):
        with refusals.collect():
            if not restore and token_url != token_url_of(saved.auth if saved else None):
                placeholders.check_url(token_url, "token URL", "auth", "token_url")
            await check_token_url(context, caller, token_url, restore)
    return Checked(values, refusals)


async def check_new(
    context: Context, caller: Caller, given: GivenOptions, secret: str, restore: bool
) -> tuple[dict[str, Any], Credentials]:
    """Returns a new webhook's columns, and what is still to be encrypted."""
    refusals, secret_values = ErrorList(), {}
    for option, kind in SECRET_OPTIONS:
        with refusals.collect():
            filled = kind.fill_blanks(given.get(option.name, option.default), option.default)
            secret_values[option.name] = check_secret_option(context, option, filled, restore)
    checked = await check_given(context, caller, given, restore)
    refusals += checked.refusals
    with refusals.collect():
        check_one_body(checked.values)
    columns = {name: option.default for name, option in OPTIONS.items() if not option.secret}
    columns |= checked.values
    with refusals.collect():
        # As given, so that a clash is found even if one of the two has a further fault.
        _check_headers_apart(columns | _as_given(given, "headers", "auth"), given)
    with refusals.collect():
        check_key(columns["wire"], secret, "secret")
    refusals.raise_any()
    credentials = signing_with(Credentials([Secret(secret)], **secret_values), columns["signature"])
    return columns | _implied_columns(columns), credentials


def plan_edit(
    conn: Connection, context: Context, webhook: Webhook, given: GivenOptions, checked: Checked
) -> Edit:
    """`checked` is what `check_given` made of `given`. The webhook's row must be locked."""
    refusals = ErrorList(checked.refusals)
    columns = {
        name: new
        for name, new in checked.values.items()
        # As shown, since what an earlier release stored may lack a member that has a default.
        if OPTIONS[name].show(new) != OPTIONS[name].show(getattr(webhook, name))
    }
    with refusals.collect():
        require_secrets_again(webhook, given)
    with refusals.collect():
        check_one_body(columns, webhook)
    changed = [OPTIONS[name] for name in columns]

    credentials, secret_values = context.vault.open(webhook.credentials), {}
    for option, kind in SECRET_OPTIONS:
        public_part = getattr(webhook, option.attribute)
        # A secret that is given again counts as a change, or the history would confirm a guess.
        if option.name in given and not kind.keeps_all(given[option.name], public_part):
            filled = kind.fill_blanks(given[option.name], getattr(credentials, option.name))
            with refusals.collect():
                secret_values[option.name] = check_secret_option(context, option, filled)
            changed.append(option)
    credentials = credentials.replacing(**secret_values)
    if "signature" in columns:
        credentials = signing_with(credentials, columns["signature"])

    if "wire" in columns or any(option.secret for option in changed):
        held = {"headers": credentials.headers, "auth": credentials.auth, "wire": webhook.wire}
        held |= columns | _as_given(given, "headers", "auth")
        with refusals.collect():
            _check_headers_apart(held, [option.name for option in changed])
    with refusals.collect():
        check_key(columns.get("wire"), credentials.secrets[0].text, "wire")
    refusals.raise_any()
    if secret_values or "signature" in columns:
        columns |= seal(conn, context, credentials)
    history = {option.attribute: _history_of(option, webhook, given, columns) for option in changed}
    return Edit(columns | _implied_columns(columns), history)


def _history_of(
    option: Option, webhook: Webhook, given: GivenOptions, columns: Mapping[str, Any]
) -> dict[str, Any]:
    before, after = getattr(webhook, option.attribute), columns[option.attribute]
    entry = {"from": for_history(option, before), "to": for_history(option, after)}
    if option.secret and (replaced := option.secret.replaced(given[option.name], before)):
        entry["replaced"] = replaced
    return entry


def _as_given(given: GivenOptions, *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def _check_headers_apart(values: Mapping[str, Any], changed: Container[str]) -> None:
    """No two options may set the same header. One that is being changed gets the blame."""
    custom = list(values.get("headers") or ())
    of_wire = list(values["wire"]["headers"]) if values["wire"] else []
    check_apart(custom, of_wire, "wire" if "wire" in changed else "headers")
    if values.get("auth"):
        check_sole_authorization(custom, "auth" if "auth" in changed else "headers")
        check_sole_authorization(of_wire, "auth" if "auth" in changed else "wire")


def _implied_columns(columns: Mapping[str, Any]) -> dict[str, Any]:
    if "wire" not in columns:
        return {}
    return {"bare_body": columns["wire"] is not None and columns["wire"]["body"] == "data"}
