"""Creating, editing and deleting webhooks, and their history."""

import uuid
from concurrent.futures import ThreadPoolExecutor

from hookwell.domain.times import format_instant

CREATE = "/accounts/acme/webhooks"


def test_a_new_webhook(api, receiver, clock):
    reply = api.http.post(CREATE, json={"url": receiver.url(), "headers": {"X-Key": "hidden"}})
    created = reply.json()["data"]
    secret = created.pop("secret")

    assert (reply.status_code, reply.headers["Cache-Control"]) == (201, "no-store")
    assert created == {
        "id": str(uuid.UUID(created["id"])),
        "account": "acme",
        "url": receiver.url(),
        "description": None,
        "events": ["*"],
        "header_names": ["X-Key"],
        "status": "active",
        "pause_reason": None,
        "paused_at": None,
        "failing_since": None,
        "last_error": None,
        "consecutive_failures": 0,
        "max_in_flight": 512,
        "rate_limit": None,
        "ordered": False,
        "retry_schedule": None,
        "wire": None,
        "format": "envelope",
        "signature": "hmac",
        "filtered_last_day": 0,
        **dict.fromkeys(["filter", "filter_error", "filter_failed_at", "template", "timeout"]),
        **dict.fromkeys(["auth", "tls", "tls_expires_at", "public_key"]),
        **dict.fromkeys(["lagging_since", "lag_reason"]),
        "created_at": format_instant(clock.now),
    }
    assert api.get(f"/webhooks/{created['id'].upper()}") == created
    assert api.get(CREATE) == [created]
    assert api.get(f"/webhooks/{created['id']}/secret") == {"secret": secret}


BAD_FIELDS = [
    ("headers", {"user-AGENT": "x"}, "reserved"),
    ("headers", {"Webhook-Signature": "x"}, "reserved"),
    ("headers", {"webhook_id": "x"}, "reserved"),
    ("headers", {"x-hookwell-anything": "x"}, "reserved"),
    ("headers", {"Transfer-Encoding": "x"}, "reserved"),
    ("headers", {"Proxy-Authorization": "x"}, "reserved"),
    ("headers", {"X-Key": "a", "x-key": "b"}, "twice"),
    ("headers", {"X-Key": "hunter2\n"}, "line breaks"),
    ("headers", {"X-Key": "hunter2é"}, "ASCII"),
    ("headers", {"X Key": "x"}, "valid header name"),
    ("headers", {"": "x"}, "needs a name"),
    ("headers", {"X-Key": 7}, "string"),
    ("headers", {f"X-{n}": "x" for n in range(21)}, "20"),
    ("headers", {"X-Key": "x" * 8188}, "8 KB"),
    ("headers", ["X-Key: hunter2"], "dictionary"),
    ("events", [], "at least one"),
    ("events", ["*.paid"], "before its end"),
    ("events", ["invoice paid"], "letters"),
    ("events", [f"type{n}" for n in range(501)], "500"),
    ("events", [""], "letters"),
    ("events", "invoice.paid", "list"),
    ("description", "x" * 1001, "1,000"),
    ("description", "a\0b", "Control"),
    ("max_in_flight", 0, "1 to 1,024"),
    ("max_in_flight", 1025, "1 to 1,024"),
    ("max_in_flight", True, "integer"),
    ("rate_limit", 0.5, "from 1"),
    ("ordered", "yes", "boolean"),
    ("retry_schedule", ["soon"], "duration"),
    ("retry_schedule", ["1s"] * 51, "50"),
    ("url", 7, "string"),
    ("url", None, "string"),
    ("colour", "red", "not a known field"),
]


def test_bad_fields_are_named_with_the_cause_and_change_nothing(api, receiver):
    webhook = api.webhook(receiver.url())
    before = api.get(CREATE)
    for field, value, cause in BAD_FIELDS:
        body = {"url": receiver.url("/new"), field: value}
        for error in (
            api.refusal(422, "POST", CREATE, body),
            api.refusal(422, "PATCH", webhook.path, body),
        ):
            assert (error["code"], error["field"]) == ("invalid", field)
            assert cause in error["message"]
            assert "hunter2" not in error["message"]
    assert api.get(CREATE) == before


def test_bad_secrets_and_graces_are_refused(api, receiver):
    webhook = api.webhook(receiver.url())
    rotate = f"{webhook.path}/rotate-secret"
    for secret in ("x" * 15, "x" * 256, "x" * 20 + "\n", "é" * 20):
        assert (
            api.refusal(422, "POST", CREATE, {"url": receiver.url(), "secret": secret})["field"]
            == "secret"
        )
        assert api.refusal(422, "POST", rotate, {"secret": secret})["field"] == "secret"
    for grace in ("soon", "-1h", "24", 24, "9" * 15 + "d"):
        assert api.refusal(422, "POST", rotate, {"grace": grace})["field"] == "grace"
    assert api.get(f"{webhook.path}/secret") == {"secret": webhook.secret}


def test_an_edit_changes_only_what_it_names(api, receiver):
    webhook = api.webhook(receiver.url(), description="Billing", headers={"X-Key": "k"})
    before = webhook.read()
    assert webhook.edit() == before
    assert webhook.edit(events=["user.*"], description=None) == before | {
        "events": ["user.*"],
        "description": None,
    }
    assert api.publish("invoice.paid")["deliveries"] == 0
    api.publish("user.created")
    assert receiver.wait_for().headers["x-key"] == "k"


def test_header_values_do_not_follow_the_url_to_another_origin(api, receiver, new_receiver):
    webhook, elsewhere = api.webhook(receiver.url(), headers={"X-Key": "k"}), new_receiver()
    assert webhook.edit(url=receiver.url("/other-path"))["header_names"] == ["X-Key"]
    assert api.refusal(422, "PATCH", webhook.path, {"url": elsewhere.url()})["field"] == "headers"

    assert webhook.edit(url=elsewhere.url(), headers={})["header_names"] == []
    webhook.publish()
    assert "x-key" not in elsewhere.wait_for().headers


def test_the_limit_on_webhooks_survives_concurrent_requests_and_deleting_makes_room(
    start, receiver
):
    api, body = start(max_webhooks=3).api, {"url": receiver.url()}
    with ThreadPoolExecutor(10) as pool:
        statuses = sorted(pool.map(lambda _: api.status("POST", CREATE, body), range(10)))
    assert statuses == [201] * 3 + [409] * 7
    api.delete(f"/webhooks/{api.get(CREATE)[0]['id']}")
    assert api.status("POST", CREATE, body) == 201


def test_the_history_says_who_changed_what_and_contains_no_secret(api, receiver, clock):
    receiver.answer = 410
    token = api.post("/tokens", scope="account", account="acme")
    webhook = api.webhook(receiver.url())
    webhook.attempt_once()
    webhook.api = type(api)(api.url, token["token"])
    webhook.edit(url=receiver.url("/new"), events=["*"], headers={"X-Key": "hunter2"})
    webhook.do("resume")
    webhook.do("rotate-secret", grace="2h")
    webhook.do("pause")
    api.delete(webhook.path)

    customer, history = f"token:{token['id']}", api.every(f"{webhook.path}/history", limit=2)
    edits = {
        "url": {"from": receiver.url(), "to": receiver.url("/new")},
        "header_names": {"from": [], "to": ["X-Key"]},
    }
    assert {entry["at"] for entry in history} == {format_instant(clock.now)}
    assert [(entry["actor"], entry["change"]) for entry in reversed(history)] == [
        ("admin", {"kind": "created", "url": receiver.url(), "events": ["*"]}),
        ("system", {"kind": "paused", "reason": "gone"}),
        (customer, {"kind": "edited", "fields": edits}),
        (customer, {"kind": "resumed"}),
        (customer, {"kind": "secret_rotated", "grace": "2h"}),
        (customer, {"kind": "paused", "reason": "manual"}),
        ("admin", {"kind": "deleted"}),
    ]
