"""Creating a webhook again with its id succeeds only with the fields that it was created with."""

import uuid

import pytest

from hookwell.installation import open_installation
from hookwell.store.admin import keys

PATH = "/accounts/acme/webhooks"
FIELDS = {
    "url": "https://127.0.0.1:9/first",
    "events": ["invoice.*", "refund.made"],
    "description": "Billing",
    "secret": "the-first-signing-secret",
    "headers": {"X-Key": "one", "X-Team": "two"},
    "auth": {"type": "basic", "username": "acme", "password": "first"},
    "retry_schedule": ["60s"],
    "rate_limit": 5,
    "template": '{"id": {{ data.id }} }',
    "status": "paused",
}
OTHERS = [
    ("url", "https://127.0.0.1:9/second"),
    ("events", ["invoice.*"]),
    ("description", None),
    ("secret", "another-signing-secret"),
    ("headers", {"X-Key": "other", "X-Team": "two"}),
    ("headers", {"X-Key": "one"}),
    ("auth", FIELDS["auth"] | {"password": "second"}),
    ("auth", None),
    ("retry_schedule", ["2m"]),
    ("rate_limit", 6),
    ("template", "{}"),
    ("ordered", True),
    ("status", "active"),
]
RESPELLED = {
    "url": f" {FIELDS['url']} ",
    "events": ["refund.made", "invoice.*"],
    "headers": {"X-Team": "two", "X-Key": "one"},
    "retry_schedule": ["1m"],
    "rate_limit": 5.0,
    "max_in_flight": 512,
    "secret": None,
}


def create(api, fields):
    body = fields | {"id": str(uuid.uuid4())}
    return api.webhook(**body), body


def edit_everything(webhook):
    for name, value in OTHERS:
        if name not in ("secret", "status"):
            webhook.edit(**{name: value})
    webhook.do("rotate-secret", secret="another-signing-secret", grace="0s")
    webhook.do("resume")


@pytest.mark.parametrize("since", [id, edit_everything], ids=["unchanged", "edited"])
def test_a_repeat_is_compared_with_the_first_request(api, database, since):
    webhook, body = create(api, FIELDS)
    since(webhook)
    database.sql("DELETE FROM history")  # as its retention does
    before = webhook.read()

    for repeat in (body, body | RESPELLED):
        reply = api.http.post(PATH, json=repeat)
        assert reply.status_code == 200, reply.text
        assert reply.json()["data"].items() >= before.items()
    for name, value in OTHERS:
        error = api.refusal(409, "POST", PATH, body | {name: value})
        assert (error["field"], f"differs in: {name}." in error["message"]) == (name, True)
    assert api.status("POST", PATH, body | {"ordered": True, "dry_run": True}) == 409
    assert api.get(PATH) == [before]


def test_replaced_secrets_are_still_compared_under_a_new_encryption_key(start):
    server = start(encryption_key="o" * 32)
    webhook, body = create(server.api, FIELDS)
    edit_everything(webhook)
    server.stop()
    settings = server.context.settings.model_copy(update={"encryption_key": ("n" * 32, "o" * 32)})
    with open_installation(settings, migrate=False) as opened:
        opened.database.run_at_start(keys.reseal_some, opened.vault, 0)
        opened.database.run_at_start(keys.forget_old_keys, opened.vault, 0)

    api = start(encryption_key="n" * 32).api
    assert api.status("POST", PATH, body) == 200
    assert api.status("POST", PATH, body | {"secret": "another-signing-secret"}) == 409


def test_another_token_cannot_confirm_a_guess_at_a_password(api):
    creator, colleague = api.using("account", "acme"), api.using("account", "acme")
    _, body = create(creator, {name: FIELDS[name] for name in ("url", "auth")})
    guess = body | {"auth": FIELDS["auth"] | {"password": "guess"}}

    assert creator.status("POST", PATH, guess) == 409
    assert colleague.status("POST", PATH, guess) == colleague.status("POST", PATH, body) == 200
    assert colleague.status("POST", PATH, body | {"auth": None}) == 409


def test_earlier_values_are_not_kept_in_the_clear_and_go_with_the_webhook(api, database):
    webhook, _ = create(api, FIELDS)
    edit_everything(webhook)
    assert "first" not in str(database.sql("SELECT first_values FROM webhooks"))

    api.delete(webhook.path)
    assert database.sql("SELECT first_values FROM webhooks") == [(None,)]
