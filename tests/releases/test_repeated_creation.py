"""Repeating a create request works for a webhook that was edited before the upgrade."""

import pytest

pytestmark = pytest.mark.slow


def test_repeating_the_original_create_request(api):
    path = "/accounts/acme/webhooks"
    webhook = next(one for one in api.get(path) if one["description"] == "Invoices")
    history = api.get(f"/webhooks/{webhook['id']}/history")
    (edit,) = [one["change"]["fields"] for one in history if one["change"]["kind"] == "edited"]
    (exported,) = [
        one for one in api.every("/webhook-secrets") if one["webhook"]["id"] == webhook["id"]
    ]
    now = {name: webhook[name] for name in ("id", "url", "events", "description")}
    now["headers"] = exported["secrets"]["headers"]
    first = now | {name: change["from"] for name, change in edit.items()}

    assert api.status("POST", path, first) == 200
    assert "differs in: events, description." in api.refusal(409, "POST", path, now)["message"]
    assert api.refusal(409, "POST", path, first | {"url": now["url"] + "x"})["field"] == "url"
    assert api.refusal(409, "POST", path, first | {"status": "paused"})["field"] == "status"
