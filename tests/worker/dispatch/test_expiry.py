"""A delivery that expires counts as failed wherever deliveries are counted."""

import pytest

from hookwell.domain.times import HOUR
from tests.api.test_metrics import scrape
from tests.support.lagging import backlog
from tests.support.pages import Pages
from tests.support.waiting import eventually


def let_expire(server, webhook):
    """Returns how many expired."""
    server.advance(0)
    server.advance(HOUR + 1)
    webhook.wait_until_idle()
    failed = webhook.deliveries(status="failed")
    assert {one["last_error"][:20] for one in failed} == {"The delivery expired"}
    return len(failed)


def test_expired_deliveries_are_counted_as_failed(start, new_receiver):
    server = start(retention="1h")
    api = server.api
    api.webhook(new_receiver().url(), "_system", events=["delivery.failed"], filter="false")
    webhook = backlog(api, new_receiver(), rate_limit=1)
    expired = let_expire(server, webhook)
    assert expired >= 45

    assert api.get("/status")["failed_last_hour"] == expired
    assert scrape(api)["attempts_total expired"] == expired
    pages = Pages.portal(api)
    assert f"{expired} undelivered {2 * (50 - expired)}% of 50 attempts" in pages.get("/portal")
    assert f"{expired} failed attempts" in pages.get(f"/portal{webhook.path}")
    assert f"{expired} failed attempts" in Pages.console(api).get("/console")
    eventually(lambda: len(api.every("/accounts/_system/events")) == expired)
    assert webhook.do("recover", dry_run=True)["failed"] == expired


@pytest.mark.slow
def test_a_recovery_counts_them_as_failed_again(start, receiver):
    server = start(retention="1h")
    webhook = server.api.webhook(receiver.url(), rate_limit=1)
    webhook.do("pause")
    server.api.publish_many(50)
    path = f"/recoveries/{webhook.do('recover', resume=True)['id']}"
    receiver.wait_for()
    expired = let_expire(server, webhook)
    eventually(lambda: server.api.get(path)["status"] == "done")
    found = server.api.get(path)
    assert (found["delivered"], found["failed_again"]) == (50 - expired, expired)
