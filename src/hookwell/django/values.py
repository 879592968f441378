"""Converts common Django values, such as lazy translations and querysets, for publishing."""

from datetime import datetime
from enum import Enum
from typing import Any, TypeAlias
from uuid import UUID

import msgspec
from django.conf import settings
from django.db.models import Model, QuerySet
from django.db.models.fields.files import FieldFile
from django.utils.functional import Promise
from django.utils.timezone import get_default_timezone, is_naive, make_aware

from hookwell.client.encoding import as_builtin, encode_data

Name: TypeAlias = str | int | UUID | Enum | Promise


def as_text(value: object, what: str) -> str:
    """Converts an id or a name to a string.

    Other objects are rejected, because the `str()` of a model could be a valid but wrong id.
    """
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, bool) or not isinstance(value, str | int | UUID | Promise):
        raise TypeError(
            f"{what} must be a string, an integer or a UUID, not {type(value).__name__}."
        )
    return str.__str__(str(value))


def as_json(data: object) -> msgspec.Raw:
    return msgspec.Raw(encode_data(data, _as_builtin))


def with_time_zone(moment: datetime | str | None) -> datetime | str | None:
    """Makes a naive datetime aware if USE_TZ is off. Django's times are then in TIME_ZONE."""
    if not isinstance(moment, datetime | str | None):
        raise TypeError(f"occurred_at must be a datetime, not {type(moment).__name__}.")
    if isinstance(moment, datetime) and is_naive(moment) and not settings.USE_TZ:
        return make_aware(moment, get_default_timezone())
    return moment


def _as_builtin(value: Any) -> object:
    if isinstance(value, Promise):
        return str(value)
    if isinstance(value, QuerySet):
        return list(value)
    if isinstance(value, Model):
        raise TypeError(
            f"A {value._meta.object_name} cannot be sent as JSON. "
            "Pass a dict of the fields that your customers may see."
        )
    if isinstance(value, FieldFile):
        raise TypeError(
            f"The file in {type(value.instance).__name__}.{value.field.name} cannot be sent as "
            "JSON. Pass its .url or .name."
        )
    return as_builtin(value)
