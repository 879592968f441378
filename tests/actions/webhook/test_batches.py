"""Each webhook of a batch gets the result that a request for only that webhook gets."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookwell.domain.http.outcomes import OwnFault

URL = "https://127.0.0.1:9/hook"
OPTIONS = {
    "description": 'Жук "x" \\u0000',
    "events": ["b.*", "a"],
    "secret": "the-first-signing-secret",
    "headers": {"X-Team": "two", "X-Key": "one"},
    "wire": {"headers": {"X-Longer-Name": "{signature}", "X-Id": "{id}"}},
    "rate_limit": 10 / 3,
    "ordered": True,
    "retry_schedule": [],
    "filter": "data.total > 1",
    "status": "paused",
}


def items(*fields):
    return [{"account": "acme", "url": URL} | one for one in fields]


def batch(api, *fields, **more):
    return api.post("/webhooks/batch", webhooks=items(*fields), **more)


def statuses(results):
    return [one["status"] for one in results]


def alone(api, fields):
    (body,) = items(fields)
    return api.http.post(f"/accounts/{body.pop('account')}/webhooks", json=body)


def test_a_webhook_is_stored_with_its_options_history_and_audit_entry(api):
    single = api.get(f"/webhooks/{api.webhook(URL, 'other', **OPTIONS).id}")
    plain, made = batch(api, {}, OPTIONS | {"account": "other"})

    stored = api.get(f"/webhooks/{made['id']}")
    assert stored == single | {"id": made["id"]}
    assert (stored["description"], stored["rate_limit"]) == (OPTIONS["description"], 10 / 3)
    assert list(stored["wire"]["headers"]) == list(OPTIONS["wire"]["headers"])
    for result, account, events in ((plain, "acme", ["*"]), (made, "other", stored["events"])):
        path = f"/webhooks/{result['id']}"
        (entry,) = api.get(f"/audit?target={result['id']}")
        assert (entry["action"], entry["account"]) == ("webhook.created", account)
        assert [one["change"]["events"] for one in api.get(f"{path}/history")] == [events]
        assert (result["status"], result["secret"]) == (201, api.get(f"{path}/secret")["secret"])


def test_each_new_webhook_gets_its_accounts_events(api, receiver):
    batch(api, *({"account": name, "url": receiver.url(f"/{name}")} for name in "ba"))
    for count, name in enumerate("ab", 1):
        api.publish("a", {}, name)
        assert receiver.wait_for(count).path == f"/{name}"


def test_a_bad_webhook_fails_alone(api):
    taken = api.webhook(URL, "other").id
    bad = [
        {"url": "ftp://x"},
        {"secrt": "x"},
        {"ordered": "yes"},
        {"wire": {"body": "unknown"}},
        {"filter": "data.total >"},
        {"older_secrets": [{"secret": "x", "expires_at": "soon"}]},
        {"id": "nonsense"},
        {"id": taken},
        {"account": "not valid"},
    ]
    *results, good = batch(api, *bad, {"account": "good"})
    for result, fields in zip(results, bad, strict=True):
        reply = alone(api, fields)
        error = {"field": None} | reply.json()["error"]
        assert result == {"status": reply.status_code, "id": None, "secret": None, "error": error}
    assert good["status"] == 201
    assert {one["id"] for one in api.every("/accounts")} == {"other", "good"}
    assert statuses(api.post("/webhooks/batch", webhooks=[None, 7, [], {}])) == [422] * 4


def test_a_repeated_batch_creates_nothing(api):
    first, second = ({"id": str(uuid.uuid4())} for _ in range(2))
    made = batch(api, first | OPTIONS, second, second)
    assert statuses(made) == [201, 201, 422]
    again = batch(api, first | OPTIONS, second | {"ordered": True})
    assert (again[0], again[1]["status"]) == (made[0] | {"status": 200}, 409)
    assert len(api.every("/webhooks")) == 2


@pytest.mark.parametrize(("dry_run", "accepted"), [(False, 201), (True, 200)])
def test_the_limit_counts_the_earlier_webhooks_of_the_batch(start, dry_run, accepted):
    api = start(max_webhooks=2).api
    api.webhook(URL)
    results = batch(api, {"url": "ftp://x"}, {}, {}, {"account": "other"}, dry_run=dry_run)
    assert statuses(results) == [422, accepted, 409, accepted]
    assert len(api.every("/webhooks")) == (1 if dry_run else 3)
    assert len(api.every("/accounts")) == (1 if dry_run else 2)


def test_concurrent_batches_keep_the_limit(start):
    api = start(max_webhooks=3).api
    tokens = [api.using("application") for _ in range(4)]
    with ThreadPoolExecutor() as threads:
        results = threads.map(lambda one: batch(one, {}, {"account": "b"}, {}), tokens)
        assert sum(statuses(one).count(201) for one in results) == 6
    assert len(api.every("/webhooks")) == 6


def test_an_application_cannot_add_to_the_system_account(api):
    assert statuses(batch(api.using("application"), {"account": "_system"}, {})) == [403, 201]


def test_an_outage_or_too_many_webhooks_fail_the_whole_request(server, api, monkeypatch):
    resolve = server.context.resolver.allowed_addresses

    async def failing_for_names(endpoint, fresh):
        if endpoint.host == "acme.test":
            raise OwnFault("planted")
        return await resolve(endpoint, fresh)

    monkeypatch.setattr(server.context.resolver, "allowed_addresses", failing_for_names)
    for webhooks, status in (
        (items({}, {"url": "https://acme.test"}), 503),
        (items({}) * 101, 422),
    ):
        assert api.http.post("/webhooks/batch", json={"webhooks": webhooks}).status_code == status
    assert (batch(api), api.every("/accounts")) == ([], [])
