"""Tests reading outbox rows that other programs wrote.

`test_outbox_helpers.py` tests each kind of connection.
"""

from contextlib import closing

import psycopg.rows
import pytest

from hookwell.testing import outbox_events

TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


def read(application):
    with closing(application.connect()) as connection:
        return outbox_events(connection)


def test_rows_are_read_in_order_and_stay(application):
    assert read(application) == []
    application.insert({"id": "b", "tags": '["z", 1]', "traceparent": TRACE}, {"id": "a"})
    found = [(one.id, one.tags, one.traceparent) for one in read(application)]
    assert found == [("b", ["1", "z"], TRACE), ("a", [], None)]
    assert application.waiting() == 2


def test_a_table_without_the_optional_column(application):
    application.sql("ALTER TABLE hookwell_outbox DROP COLUMN traceparent")
    application.insert({"data": "[1]"})
    assert [(one.data, one.traceparent) for one in read(application)] == [([1], None)]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"data": "{'a': 1}"}, "not JSON"),
        ({"occurred_at": "2026-10-12 07:00:00"}, "no offset"),
        ({"tags": "a,b"}, "JSON array"),
    ],
)
def test_a_row_that_the_server_would_reject(application, columns, cause):
    application.insert({}, columns)
    with pytest.raises(ValueError, match=f"row 2: .*{cause}"):
        read(application)


@pytest.mark.postgresql
def test_columns_of_json_and_rows_as_dicts(application):
    application.sql("ALTER TABLE hookwell_outbox ALTER data TYPE jsonb USING data::jsonb")
    application.insert({"data": '{"a": 1}'}, {"data": '"text"'})
    with psycopg.connect(application.url, row_factory=psycopg.rows.dict_row) as connection:
        assert [one.data for one in outbox_events(connection)] == [{"a": 1}, "text"]
