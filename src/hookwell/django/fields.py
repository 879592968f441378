"""Model fields whose columns have the types and defaults that the relay and plain SQL need.

Django 4.2 has no `db_default`, so these fields declare their own database defaults. A test database
that is created without migrations then has the defaults too.
"""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.timezone import get_default_timezone, is_naive, make_aware, make_naive

from hookwell.domain.times import SECOND, format_instant

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
    _DateTimeField = models.DateTimeField[datetime | str | None, datetime | None]
else:
    _TextField, _DateTimeField = models.TextField, models.DateTimeField


class EventIdField(_TextField):
    """A text field whose database default is a random id."""

    def db_type_suffix(self, connection: BaseDatabaseWrapper) -> str | None:
        return {
            "postgresql": "DEFAULT gen_random_uuid()::text",
            "sqlite": "DEFAULT (lower(hex(randomblob(16))))",
        }.get(connection.vendor)


class TimeField(_DateTimeField):
    """A time that is stored as RFC 3339 text on SQLite.

    Django's own format has no UTC offset, so the relay would reject it.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str | None:
        return "text" if connection.vendor == "sqlite" else super().db_type(connection)

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> Any:
        moment = value if prepared else self.get_prep_value(value)
        if connection.vendor != "sqlite" or not isinstance(moment, datetime):
            return super().get_db_prep_value(moment, connection, prepared=True)
        if is_naive(moment):
            moment = make_aware(moment, get_default_timezone())
        return format_instant(round(moment.timestamp() * SECOND))

    def from_db_value(self, value: datetime | None, *_: object) -> datetime | None:
        if value is None or settings.USE_TZ or is_naive(value):
            return value
        return make_naive(value, get_default_timezone())


class CreationTimeField(TimeField):
    """A time whose database default is the current time."""

    def db_type_suffix(self, connection: BaseDatabaseWrapper) -> str | None:
        return {
            "postgresql": "DEFAULT clock_timestamp()",
            "sqlite": "DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))",
        }.get(connection.vendor)
