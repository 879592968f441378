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

# Option values in the API's format, by option name. Each must have its option's type.
GivenOptions = Mapping[str, Any]


class Edit(NamedTuple):
    columns: dict[str, Any]  # the new values
    history: dict[str, Any]  # "from" and "to" of each option that changed


class Checked(NamedTuple):
    # The values to store. Secret options are not here, because they depend on what is stored.
    values: dict[str, Any]
    errors: ErrorList  # the errors of the options that are missing from `values`


async def check_given(
    context: Context,
    caller: Caller,
    given: GivenOptions,
    restore: bool = False,
    saved: Webhook | None = None,
) -> Checked:
    """Checks the given options.

    A value that `saved` already has is not rejected by a rule that was added after it was saved.
    """
    values, errors = {}, ErrorList()
    for name, option in OPTIONS.items():
        if name not in given:
            continue
        if option.admin_only:
            caller.require_operator(option.admin_only, name)
        if not option.secret and name != "url":
            with errors.collect():
                values[name] = option.check(given[name], context.settings.brand)
    new = {name: value for name, value in values.items() if value != getattr(saved, name, None)}
    await check_sources(context, caller, new, errors, restore)
    if not restore:
        errors += placeholders.in_headers(given.get("headers") or {})
    if "url" in given:
        with errors.collect():
            if not restore and given["url"] != (saved and saved.url):
                placeholders.check_url(given["url"], "URL", "url")
            values["url"] = await check_url(context, caller, given["url"], restore)
    if token_url := token_url_of(given.get("auth")):
        with errors.collect():
            if not restore and token_url != token_url_of(saved.auth if saved else None):
                placeholders.check_url(token_url, "token URL", "auth", "token_url")
            await check_token_url(context, caller, token_url, restore)
    return Checked(values, errors)


async def check_new(
    context: Context, caller: Caller, given: GivenOptions, secret: str, restore: bool
) -> tuple[dict[str, Any], Credentials]:
    """Returns a new webhook's columns, and its credentials before encryption."""
    errors, secret_values = ErrorList(), {}
    for option, kind in SECRET_OPTIONS:
        with errors.collect():
            filled = kind.fill_blanks(given.get(option.name, option.default), option.default)
            secret_values[option.name] = check_secret_option(context, option, filled, restore)
    checked = await check_given(context, caller, given, restore)
    errors += checked.errors
    with errors.collect():
        check_one_body(checked.values)
    columns = {name: option.default for name, option in OPTIONS.items() if not option.secret}
    columns |= checked.values
    with errors.collect():
        # Use the given values, so that a conflict is found even if one has another error too.
        _check_headers_apart(columns | _as_given(given, "headers", "auth"), given)
    with errors.collect():
        check_key(columns["wire"], secret, "secret")
    errors.raise_any()
    credentials = signing_with(Credentials([Secret(secret)], **secret_values), columns["signature"])
    return columns | _implied_columns(columns), credentials


def plan_edit(
    conn: Connection, context: Context, webhook: Webhook, given: GivenOptions, checked: Checked
) -> Edit:
    """Returns the changes that an edit makes. The webhook's row must be locked.

    `checked` is the result of `check_given` for `given`.
    """
    errors = ErrorList(checked.errors)
    columns = {name: new for name, new in checked.values.items() if new != getattr(webhook, name)}
    with errors.collect():
        require_secrets_again(webhook, given)
    with errors.collect():
        check_one_body(columns, webhook)
    changed = [OPTIONS[name] for name in columns]

    credentials, secret_values = context.vault.open(webhook.credentials), {}
    for option, kind in SECRET_OPTIONS:
        public_part = getattr(webhook, option.attribute)
        # A secret that is given again always counts as a change. Otherwise the history would reveal
        # whether a guess was right.
        if option.name in given and not kind.keeps_all(given[option.name], public_part):
            filled = kind.fill_blanks(given[option.name], getattr(credentials, option.name))
            with errors.collect():
                secret_values[option.name] = check_secret_option(context, option, filled)
            changed.append(option)
    credentials = credentials.replacing(**secret_values)
    if "signature" in columns:
        credentials = signing_with(credentials, columns["signature"])

    if "wire" in columns or any(option.secret for option in changed):
        resulting = {"headers": credentials.headers, "auth": credentials.auth, "wire": webhook.wire}
        resulting |= columns | _as_given(given, "headers", "auth")
        with errors.collect():
            _check_headers_apart(resulting, [option.name for option in changed])
    with errors.collect():
        check_key(columns.get("wire"), credentials.secrets[0].text, "wire")
    errors.raise_any()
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
    """Checks that no two options set the same header. The error names the changed option."""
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
