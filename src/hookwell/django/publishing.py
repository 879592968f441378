"""Defines `publish`, which adds an event to the outbox in the current Django transaction."""

from collections.abc import Iterable
from datetime import datetime

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import NotSupportedError, connections, router
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.transaction import TransactionManagementError

from hookwell import outbox
from hookwell.django.values import Name, as_json, as_text, with_time_zone


def publish(
    account: Name,
    event: Name,
    data: object,
    *,
    id: Name | None = None,  # noqa: A002 - as in the API
    occurred_at: datetime | str | None = None,
    ordering_key: Name | None = None,
    tags: Iterable[Name] | None = None,
    traceparent: str | None = None,
    using: str | None = None,
) -> str:
    """Adds an event to the outbox, and returns its id.

    Hookwell sends the event only if the current transaction commits. Outside a transaction, the
    event is committed immediately. `using` is the database alias, and defaults to the one that your
    routers choose for `OutboxRow`.

    Raises ValueError or TypeError if the event is invalid.
    """
    connection = connections[using or outbox_alias()]
    if message := unsupported_database_message(connection):
        raise NotSupportedError(message)
    if using is None:
        _check_no_other_transaction(connection)
    return outbox.add(
        connection,
        as_text(account, "account"),
        as_text(event, "event"),
        as_json(data),
        id=None if id is None else as_text(id, "id"),
        occurred_at=with_time_zone(occurred_at),
        ordering_key=None if ordering_key is None else as_text(ordering_key, "ordering_key"),
        # A single string is passed on unchanged, so that `outbox.add` rejects it.
        tags=tags if isinstance(tags, str) else [as_text(tag, "A tag") for tag in tags or ()],
        traceparent=traceparent,
    )


def outbox_alias() -> str:
    if not apps.is_installed("hookwell.django"):
        raise ImproperlyConfigured('Add "hookwell.django" to INSTALLED_APPS, and run migrate.')
    return router.db_for_write(apps.get_model("hookwell", "OutboxRow"))


def unsupported_database_message(connection: BaseDatabaseWrapper) -> str | None:
    """Returns an error message if Hookwell cannot read an outbox in this database."""
    if connection.vendor in ("postgresql", "sqlite"):
        return None
    return (
        f"The outbox must be in PostgreSQL or SQLite, but the database {connection.alias!r} "
        "is neither. Publish with hookwell.Client instead."
    )


def _check_no_other_transaction(connection: BaseDatabaseWrapper) -> None:
    """Raises an error if the only open transaction is on another database.

    The event would be sent even if that transaction were rolled back.
    """
    if _in_transaction(connection):
        return
    for other in connections.all(initialized_only=True):
        if _in_transaction(other):
            raise TransactionManagementError(
                f"The transaction is on the database {other.alias!r}, but the outbox is in "
                f"{connection.alias!r}. Route the app 'hookwell' to {other.alias!r}, or pass "
                f"using={connection.alias!r} to publish even if the transaction fails."
            )


def _in_transaction(connection: BaseDatabaseWrapper) -> bool:
    if not connection.in_atomic_block:
        return connection.connection is not None and not connection.autocommit
    # Ignore the atomic blocks that TestCase opens, so that a test fails where production would.
    return not all(getattr(block, "_from_testcase", False) for block in connection.atomic_blocks)
