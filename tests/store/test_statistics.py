"""PostgreSQL's statistics are samples of rows, and would outlast an erasure."""

import pytest

from hookwell.outbox_store.table import schema_sql
from tests.support.receivers import response

pytestmark = pytest.mark.postgresql

PRIVATE = "ann-private"


def test_none_are_gathered_of_what_erasures_remove(api, receiver, database):
    receiver.answer = response(500, PRIVATE.encode())
    account = f"account-of-{PRIVATE}"
    for number in (1, 2):
        api.put(f"/accounts/{account}{number}", name=PRIVATE)
        webhook = api.webhook(
            receiver.url(f"/{PRIVATE}"),
            f"{account}{number}",
            description=PRIVATE,
            ordered=True,
            template="[{{ data }}]",
            filter=f'data.name == "{PRIVATE}"',
        )
        fields = {"id": PRIVATE, "tags": [PRIVATE], "ordering_key": PRIVATE}
        api.wait_for(webhook.publish(data={"name": PRIVATE}, **fields), logged=1)
        api.post("/holds", webhook=webhook.id, reason=PRIVATE)
    database.sql("ANALYZE")
    # The audit log outlives an account on purpose.
    assert database.statistics_that_show(PRIVATE) == [("audit", "account")]
    assert ("events", "type") in database.statistics_that_show("invoice.paid")


def test_nor_of_the_outbox(database):
    database.sql(schema_sql("postgresql"))
    columns = "account, event, data, id, ordering_key, tags, traceparent, reason"
    values = ", ".join([f"'{PRIVATE}'"] * 8)
    database.sql(f"INSERT INTO hookwell_outbox ({columns}) VALUES ({values}), ({values})")
    database.sql("ANALYZE")
    assert database.statistics_that_show(PRIVATE) == [("hookwell_outbox", "event")]
