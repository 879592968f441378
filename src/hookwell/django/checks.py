"""The app's Django system checks. They connect neither to Hookwell nor to a database."""

from collections.abc import Iterable

import django
from django.apps import apps
from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import connections, router
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SqliteConnection
from django.urls import URLPattern, URLResolver, get_resolver

from hookwell.django.configuration import MissingKey, account_hook, hookwell_settings, make_client
from hookwell.django.publishing import outbox_alias, unsupported_database_message


def check_settings(**_: object) -> list[checks.CheckMessage]:
    try:
        keys = hookwell_settings().keys()
    except ImproperlyConfigured as error:
        return [checks.Error(str(error), id="hookwell.E001")]
    found: list[checks.CheckMessage] = []
    has_portal = "PORTAL_ACCOUNT" in keys or (
        getattr(settings, "ROOT_URLCONF", None) and _has_view(get_resolver().url_patterns)
    )
    if has_portal:
        try:
            account_hook()
        except ImproperlyConfigured as error:
            found.append(checks.Error(str(error), id="hookwell.E002"))
    if has_portal or keys:
        try:
            try:
                make_client().close()
            except MissingKey as error:
                # This is only a warning, because builds and migrations often run without secrets.
                found.append(checks.Warning(str(error), id="hookwell.W001"))
                make_client(key="unused").close()
        except ImproperlyConfigured as error:
            found.append(checks.Error(str(error), id="hookwell.E003"))
    return found


def check_database(**_: object) -> list[checks.CheckMessage]:
    connection = connections[outbox_alias()]
    if message := unsupported_database_message(connection):
        return [checks.Warning(message, id="hookwell.W002")]
    found: list[checks.CheckMessage] = []
    if not router.allow_migrate_model(connection.alias, apps.get_model("hookwell", "OutboxRow")):
        found.append(
            checks.Warning(
                f"The routers write the outbox to the database {connection.alias!r}, "
                "but do not allow migrate to create its table there.",
                hint=(
                    "Make db_for_write and allow_migrate choose the same database for the app "
                    "'hookwell'."
                ),
                id="hookwell.W003",
            )
        )
    if _may_fail_on_a_lock(connection):
        found.append(
            checks.Warning(
                f"Transactions on the database {connection.alias!r} may fail with "
                '"database is locked" while Hookwell writes to it.',
                hint='Add "transaction_mode": "IMMEDIATE" to its OPTIONS.',
                id="hookwell.W004",
            )
        )
    return found


def _has_view(patterns: Iterable[URLPattern | URLResolver]) -> bool:
    return any(
        _has_view(one.url_patterns)
        if isinstance(one, URLResolver)
        else getattr(one, "lookup_str", None) == "hookwell.django.views.portal"
        for one in patterns
    )


def _may_fail_on_a_lock(connection: BaseDatabaseWrapper) -> bool:
    """Returns whether the connection uses SQLite's deferred transactions.

    A deferred transaction that has already read does not wait for the write lock. It fails instead.
    """
    if not isinstance(connection, SqliteConnection) or connection.is_in_memory_db():
        return False
    mode = connection.settings_dict["OPTIONS"].get("transaction_mode") or "DEFERRED"
    # Before Django 5.1, the mode cannot be configured.
    return django.VERSION >= (5, 1) and mode.upper() == "DEFERRED"
