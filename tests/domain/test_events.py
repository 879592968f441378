import json
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import envelope
from hookwell.domain.errors import Invalid
from hookwell.domain.event.publish_bodies import read_one
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.names import ID_PATTERN, delivery_id, new_event_id
from hookwell.domain.times import format_duration, format_instant, parse_duration, parse_instant

VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text('"\\[{ é'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('"\\]} '), inner),
)


def data_of(text):
    return read_one(f'{{"account":"a","event":"e","data":{text}}}'.encode(), 0)[0].data


@given(VALUES, st.booleans())
def test_only_white_space_between_tokens_goes(value, escaped):
    spacious = json.dumps(value, indent=2, ensure_ascii=escaped).replace("\n", "\r\n")
    assert data_of(spacious).decode() == json.dumps(value, separators=",:", ensure_ascii=escaped)


@given(st.text('"\\[]{}'))
def test_depth_is_limited_to_128_whatever_the_strings_hold(noise):
    def nested(depth):
        return f"[{json.dumps(noise)}," * depth + "0" + "]" * depth

    assert data_of(nested(128)) == nested(128).encode()
    with pytest.raises(Invalid, match="128"):
        data_of(nested(129))


def test_the_envelope_never_changes():
    message = Message(
        delivery_id="d-1",
        event_type="invoice.paid",
        event_id='e"1',
        occurred_at=1791788400000,
        data=b'{"b":1.10,"a":"\\u00e9"}',
    )
    assert envelope(message, "a\\b") == (
        rb'{"id":"d-1","event":"invoice.paid","eventId":"e\"1","accountId":"a\\b",'
        rb'"occurredAt":"2026-10-12T07:00:00.000Z","data":{"b":1.10,"a":"\u00e9"}}'
    )


@given(st.uuids(), st.from_regex(ID_PATTERN, fullmatch=True))
def test_a_delivery_id_is_the_uuid5_of_webhook_and_event(webhook, event_id):
    assert delivery_id(str(webhook), event_id) == str(uuid.uuid5(webhook, event_id))


def test_generated_event_ids_are_uuids_in_time_order():
    ids = [new_event_id(1791788400000 + step) for step in range(50)]
    assert ids == sorted(ids)
    assert {uuid.UUID(one).version for one in ids} == {7}


@pytest.mark.parametrize(
    ("pattern", "event", "wanted"),
    [
        ("*", "anything", True),
        ("invoice.paid", "invoice.paid", True),
        ("invoice.paid", "Invoice.Paid", False),
        ("invoice.paid", "invoice.paid.late", False),
        ("invoice.*", "invoice.line.added", True),
        ("invoice.*", "invoice", False),
        ("invoice.*", "invoices.paid", False),
        ("orders/*", "orders/create", True),
    ],
)
def test_subscriptions(pattern, event, wanted):
    assert Subscription([pattern]).wants(event) is wanted


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2026-10-12T09:00:00+02:00", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12t07:00:00.123999999z", "2026-10-12T07:00:00.123Z"),
        ("2026-10-12 07:00:00-00:30", "2026-10-12T07:30:00.000Z"),
        ("2026-10-12T07:00:00+0000", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12 09:00:00.5+02", "2026-10-12T07:00:00.500Z"),
        ("2026-10-12 12:30:00 +0530", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12 07:00:00 UTC", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12T07:00Z", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12T07:00:00,25Z", "2026-10-12T07:00:00.250Z"),
        ("20261012T070000Z", "2026-10-12T07:00:00.000Z"),
        ("20261012T0300-04", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12T03:00:00\u221204:00", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12T09:00+02:00[Europe/Paris]", "2026-10-12T07:00:00.000Z"),
        ("2026-10-12T24:00:00Z", "2026-10-13T00:00:00.000Z"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59.999Z"),
        ("0001-01-01T00:00:00Z", "0001-01-01T00:00:00.000Z"),
        ("1969-12-31T23:59:59.5Z", "1969-12-31T23:59:59.500Z"),
    ],
)
def test_times_come_out_in_utc(text, utc):
    assert format_instant(parse_instant(text, "at")) == utc


@pytest.mark.parametrize(
    "text",
    [
        *("2026-10-12", "2026-02-30T00:00:00Z", "0001-01-01T00:00:00+01:00", "1791788400", ""),
        *("2026-10-12T07:00:00", "2026-10-12T07-05", "2026-10-12T07:00.5Z", "2026-10-12T24:01Z"),
        *("2026-10-12T07:00+24", "2026-10-12T07:00+0260", "2026-10-12T07:00:00 CET"),
        *("2026-10-12T07:00:61Z", "9999-12-31T24:00Z", "2026-1012T07:00Z", "2026-10-12T07:0000Z"),
    ],
)
def test_bad_times_are_refused(text):
    with pytest.raises(Invalid):
        parse_instant(text, "at")


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("0s", 0),
        ("500ms", 500),
        ("10s", 10_000),
        ("5m", 300_000),
        ("2h", 7_200_000),
        ("30d", 2_592_000_000),
    ],
)
def test_durations(text, length):
    assert parse_duration(text) == length
    assert format_duration(length) == text
