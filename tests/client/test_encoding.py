from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from types import MappingProxyType
from typing import Any
from uuid import UUID

import pydantic
import pytest

from hookwell.client.encoding import encode_data, format_time


@dataclass
class Line:
    price: Any


class Invoice(pydantic.BaseModel):
    total_due: Any = pydantic.Field(serialization_alias="totalDue")
    card: pydantic.SecretStr = pydantic.SecretStr("4242")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Line(Decimal("0.10000000000000000000001")), '{"price":"0.10000000000000000000001"}'),
        ([Invoice(total_due=Decimal("19.90"))], '[{"totalDue":"19.90","card":"**********"}]'),
        (datetime(2026, 10, 12, 7, tzinfo=UTC), '"2026-10-12T07:00:00Z"'),
        ({UUID(int=1): date(2026, 1, 2)}, '{"00000000-0000-0000-0000-000000000001":"2026-01-02"}'),
        ((10**30, 0.1, None, "Жук"), '[1000000000000000000000000000000,0.1,null,"Жук"]'),
    ],
)
def test_an_applications_values(value, expected):
    assert encode_data(value) == expected.encode()


@pytest.mark.parametrize("number", [float("nan"), float("inf"), Decimal("NaN"), Decimal("-Inf")])
@pytest.mark.parametrize("wrap", [lambda one: [one], Line, lambda one: Invoice(total_due=[one])])
def test_what_is_not_a_number_is_an_error(number, wrap):
    with pytest.raises(ValueError, match="JSON"):
        encode_data(wrap(number))


@pytest.mark.parametrize("value", [b"{}", bytearray(b"{}"), object()])
def test_a_value_that_json_cannot_represent_is_an_error(value):
    with pytest.raises(TypeError, match=type(value).__name__):
        encode_data({"a": value})


def test_an_error_names_the_field():
    with pytest.raises(TypeError, match=r"^data\.lines\[1]\.price: A value of type bytes"):
        encode_data({"id": 1, "lines": [Line(1), Line(b"2")]})
    with pytest.raises(ValueError, match=r"^data\.total: NaN is not allowed in JSON"):
        encode_data(MappingProxyType({"total": Decimal("NaN")}))


def test_times_need_a_zone():
    moment = datetime(2026, 10, 12, 9, tzinfo=timezone(timedelta(hours=2)))
    assert format_time(moment) == "2026-10-12T07:00:00Z"
    with pytest.raises(ValueError, match="no time zone"):
        format_time(moment.replace(tzinfo=None))
