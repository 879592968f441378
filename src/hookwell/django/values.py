"""Django's usual values, as Hookwell takes them."""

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
    """Refuses other objects, as the `str()` of a model may well be a valid id, and a wrong one."""
    if isinstance(value, Enum):
        value = value.value
    if isinstance(value, bool) or not isinstance(value, str | int | UUID | Promise):
        raise TypeError(f"{what} is a text, an integer or a UUID, not {type(value).__name__}.")
    return str.__str__(str(value))


def as_json(data: object) -> msgspec.Raw:
    return msgspec.Raw(encode_data(data, _as_builtin))


def with_time_zone(moment: datetime | str | None) -> datetime | str | None:
    """Without USE_TZ, all of Django's times are in TIME_ZONE and do not say so."""
    if not isinstance(moment, datetime | str | None):
        raise TypeError(f"occurred_at is a datetime, not {type(moment).__name__}.")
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
            "Give the fields that your customers may see, as a dict."
        )
    if isinstance(value, FieldFile):
        raise TypeError(
            f"The file in {type(value.instance).__name__}.{value.field.name} cannot be sent as "
            "JSON. Give its .url or .name."
        )
    return as_builtin(value)
