"""How the upgrade converts the filters, filtered events and templates that a release stored."""

import json

import pytest

from tests.support.waiting import eventually
from tests.worker.jobs.test_recovering_filtered import EVER, finished

pytestmark = pytest.mark.parametrize("release", ["0.2.0"], indirect=True)


def path_of(release, name):
    return f"/webhooks/{release.webhooks[name]}"


def sent_to(receiver, name):
    return sorted(one.json["eventId"] for one in receiver.requests if one.path == f"/{name}")


def wait_until_idle(api, release, name):
    eventually(lambda: not api.get(f"{path_of(release, name)}/deliveries?status=pending"))


def test_waiting_deliveries_meet_the_filters_of_their_time(upgrade, release, receiver):
    idle = upgrade(role="api")
    idle.api.patch(path_of(release, "skipped"), filter="false")
    idle.stop()
    api = upgrade().api
    api.patch(path_of(release, "refiltered"), filter="false")
    api.delete(f"/holds/{release.holds['refiltered']}")
    for name in ("refiltered", "skipped"):
        wait_until_idle(api, release, name)
    assert sent_to(receiver, "refiltered") == ["refiltered-2", "refiltered-3"]
    assert sent_to(receiver, "skipped") == ["skipped-2", "skipped-4"]  # as recovered


def test_events_that_the_release_filtered_out_are_counted_and_recoverable(
    upgrade, release, receiver
):
    path = path_of(release, "skipped")
    idle = upgrade(role="api")
    assert idle.api.get(path)["filtered_last_day"] == 1
    idle.stop()
    api = upgrade().api
    finished(api, {"id": release.recoveries["skipped"]})
    api.patch(path, filter=None)
    assert finished(api, api.post(f"{path}/recover", since=EVER, filtered=True))["delivered"] == 2
    assert sent_to(receiver, "skipped") == [f"skipped-{n}" for n in (1, 2, 3, 4)]
    assert api.get(path)["filtered_last_day"] == 0


@pytest.mark.parametrize(("event", "left"), [(None, 0), ("skipped.*", 0), ("skipped", 1)])
def test_a_cancellation_for_one_webhook_covers_what_it_filtered_out(
    upgrade, release, database, event, left
):
    ((pk, account_pk),) = database.sql(
        f"SELECT pk, account_pk FROM webhooks WHERE id = '{release.webhooks['skipped']}'"
    )
    ((action_pk, text),) = database.sql(
        "SELECT pk, selection FROM bulk_actions WHERE kind = 'cancel' AND finished_at IS NOT NULL"
    )
    selection = json.loads(text) | {"account_pk": account_pk, "webhook_pk": pk}
    selection["newest_event_pk"], selection["span"]["event"] = 10_000, event
    database.sql(
        f"UPDATE bulk_actions SET selection = '{json.dumps(selection)}' WHERE pk = {action_pk}"
    )
    wish = {"since": EVER, "filtered": True, "dry_run": True}
    api, path = upgrade(role="api").api, f"{path_of(release, 'skipped')}/recover"
    assert api.post(path, **wish, event_id="skipped-1")["filtered"] == left
    # The other three events have pending deliveries that still wait for the former filter.
    assert api.post(path, **wish)["filtered"] == left + 3


def test_support_sees_stored_bodies_of_formats_but_not_of_templates(api, release):
    support = api.using("support")

    def payloads(name):
        listed = api.get(f"{path_of(release, name)}/deliveries")
        return {support.delivery(one["id"])["payload"] for one in listed if one["attempts"]}

    api.patch(path_of(release, "template"), template=None)
    assert payloads("template") - {None} == {"[hidden]"}
    assert {one[0] for one in payloads("slack")} == {"{"}
    assert len(api.every(f"{path_of(release, 'edited')}/history")) == 200
