"""What "Try it out" in /docs sends when nothing is changed."""

import json

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

# The order matters, because later operations use what earlier ones create.
FIRST = ["put_account", "put_event_type", "create_webhook", "publish_event", "create_token"]
LAST = ["erase_events", "pause_webhook", "delete_webhook", "delete_event_type", "erase_account"]


def operations_of(api):
    return {
        operation["operationId"]: operation | {"method": method, "path": path}
        for path, operations in api.health("/openapi.json").json()["paths"].items()
        for method, operation in operations.items()
        if path.startswith("/v1/")
    }


def body_of(operation):
    content = operation.get("requestBody", {}).get("content")
    return content and content["application/json"]["example"]


def try_out(api, operation, **replaced):
    values = {"path": {}, "query": {}}
    for parameter in operation.get("parameters", ()):
        if "example" in parameter:
            values[parameter["in"]][parameter["name"]] = parameter["example"]
    url = api.url + operation["path"].format_map(values["path"] | replaced)
    return api.http.request(
        operation["method"], url, params=values["query"], json=body_of(operation)
    )


@pytest.mark.slow
def test_every_example_works_and_touches_only_acme(start, names, new_receiver, application):
    # This fake proxy stops the requests that are sent to the example's URL.
    dead_end = new_receiver(502, tls=False)
    names.records["example.com"] = ["127.0.0.1"]
    server = start(proxy_url=dead_end.url(""), outbox_url=application.url, retry_schedule="1s")
    api = server.api
    operations = operations_of(api)
    made = {
        name: try_out(api, operations.pop(name)).raise_for_status().json()["data"] for name in FIRST
    }
    webhook_id = made["create_webhook"]["id"]
    (delivery,) = api.get(f"/webhooks/{webhook_id}/deliveries")
    # An example cannot know the ids that the server generates.
    ids = {
        "webhook_id": webhook_id,
        "event_id": made["publish_event"]["id"],
        "delivery_id": delivery["id"],
        "token_id": made["create_token"]["id"],
        "recovery_id": api.post(f"/webhooks/{webhook_id}/recover")["id"],
        "cancellation_id": api.post("/cancel", account="acme", tag="unused")["id"],
    }
    eventually(lambda: api.get(f"/recoveries/{ids['recovery_id']}")["status"] == "done")

    for name in [*(name for name in operations if name not in LAST), *LAST]:
        operation = operations[name]
        assert {one["id"] for one in api.get("/accounts")} - {"_system"} == {"acme"}
        if "_id}" in operation["path"] or "{seq}" in operation["path"]:
            assert try_out(api, operation).status_code == 404, name
        if "{delivery_id}" in operation["path"]:
            server.run_out(delivery["id"])  # a pending one cannot be sent again
        if name == "retry_delivery":
            api.post(f"/webhook-deliveries/{delivery['id']}/replay")
            api.wait_for(delivery["id"], waiting_for="retry")
        if "{seq}" not in operation["path"]:
            reply = try_out(api, operation, **ids)
            assert reply.is_success, (name, reply.text)
            if name == "place_hold":
                ids["hold_id"] = reply.json()["data"]["id"]


def test_swagger_ui_sends_the_examples_as_they_are(api, new_tab):
    operations, tab = operations_of(api), new_tab()
    tab.goto(f"{api.url}/docs/")
    tab.get_by_role("button", name="Authorize").click()
    tab.get_by_role("textbox").fill(ADMIN_KEY)
    tab.get_by_role("button", name="Apply credentials").click()
    tab.get_by_role("button", name="Close", exact=True).last.click()
    for name, path in [
        ("publish_event", "/events"),
        ("put_account", "/accounts/acme"),
        ("search_events", "/events"),
    ]:
        section = tab.locator(f".opblock[id$='-{name}']")
        section.get_by_role("button").first.click()
        section.get_by_role("button", name="Try it out").click()
        with tab.expect_response(lambda reply: "/v1/" in reply.url) as answered:
            section.get_by_role("button", name="Execute").click()
        reply = answered.value
        assert (reply.url, reply.ok) == (f"{api.url}/v1{path}", True)
        assert json.loads(reply.request.post_data or "null") == body_of(operations[name])
