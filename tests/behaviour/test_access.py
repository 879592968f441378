"""Who may do what. The routes come from /openapi.json, so a new one cannot be forgotten."""

import uuid

import pytest

from tests.support.api import Api

PUBLISHING = {("POST", "/events"), ("POST", "/events/batch")}
FOR_ANY_ACCOUNT = {
    ("GET", "/about"),
    ("GET", "/catalogue"),
    ("GET", "/event-types"),
    ("GET", "/event-types/{name}"),
}
ADMIN_ONLY = {
    ("GET", "/events"),
    ("GET", "/webhooks"),
    ("GET", "/status"),
    ("GET", "/outbox/rejected"),
    ("POST", "/outbox/rejected/{seq}/retry"),
    ("DELETE", "/outbox/rejected/{seq}"),
    ("PUT", "/event-types/{name}"),
    ("DELETE", "/event-types/{name}"),
    ("POST", "/accounts/{account}/erase"),
    ("GET", "/accounts"),
    ("PUT", "/accounts/{account}"),
    ("DELETE", "/accounts/{account}"),
    ("POST", "/accounts/{account}/portal-links"),
    ("DELETE", "/accounts/{account}/portal-sessions"),
    ("GET", "/tokens"),
    ("POST", "/tokens"),
    ("DELETE", "/tokens/{token_id}"),
}


@pytest.fixture
def statuses(api, receiver):
    """Calls every /v1 route on the things of the account acme, and gives the status by route."""
    webhook = api.webhook(receiver.url())
    ids = {
        "account": "acme",
        "name": api.put("/event-types/a")["name"],
        "seq": 1,
        "webhook_id": webhook.id,
        "delivery_id": webhook.attempt_once()["id"],
        "event_id": api.publish()["id"],
        "recovery_id": webhook.do("recover")["id"],
        "token_id": api.post("/tokens", scope="metrics")["id"],
    }
    bodies = {
        "/events": {"account": "acme", "event": "a", "data": 1},
        "/events/batch": {"events": []},
        "/tokens": {"scope": "admin"},
        "/accounts/{account}/webhooks": {"url": receiver.url()},
    }
    paths = api.health("/openapi.json").json()["paths"]
    routes = [
        (verb.upper(), path[3:]) for path in paths for verb in paths[path] if path[:3] == "/v1"
    ]
    routes.sort(key=lambda route: (route[0] == "DELETE", "account" in route[1], -len(route[1])))
    assert len(routes) >= 25

    def call_all(client, **other_ids):
        return {
            (verb, path): client.status(
                verb, path.format_map(ids | other_ids), bodies.get(path) if verb == "POST" else None
            )
            for verb, path in routes
        }

    return call_all


def refused(statuses, *codes):
    return {route for route, status in statuses.items() if status in (codes or (401, 403, 404))}


def test_without_a_valid_token_everything_is_401(api, statuses):
    assert set(statuses(Api(api.url, "wrong")).values()) == {401}
    reply = api.http.get("/accounts", headers={"Authorization": ""})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_an_admin_token_does_everything(api, statuses):
    assert refused(statuses(api.using("admin"))) == set()


def test_a_publish_token_only_publishes(api, statuses):
    seen = statuses(api.using("publish"))
    assert refused(seen, 403) == seen.keys() - PUBLISHING
    assert refused(seen, 202) == PUBLISHING


def test_a_metrics_token_has_no_api(api, statuses):
    assert set(statuses(api.using("metrics")).values()) == {403}


def test_an_account_token_manages_its_own_webhooks_and_deliveries(api, statuses):
    seen = statuses(api.using("account", "acme"))
    assert refused(seen) == refused(seen, 403) == PUBLISHING | ADMIN_ONLY


def test_to_another_account_nothing_exists(api, statuses):
    seen = statuses(api.using("account", "other"))
    assert refused(seen, 404) == seen.keys() - PUBLISHING - ADMIN_ONLY - FOR_ANY_ACCOUNT


@pytest.mark.parametrize("unknown", [str(uuid.UUID(int=7)), "nonsense", "%00"])
def test_unknown_ids_are_404(api, statuses, unknown):
    seen = statuses(
        api, webhook_id=unknown, delivery_id=unknown, token_id=unknown, recovery_id=unknown
    )
    assert refused(seen, 404) == {
        route for route in seen if "_id}" in route[1] and "event_id" not in route[1]
    }


def test_a_token_is_shown_once_and_revoking_it_works_at_once(api):
    created = api.post("/tokens", scope="publish", name="billing")
    client = Api(api.url, created.pop("token"))
    assert api.get("/tokens") == [created]
    client.publish()

    api.delete(f"/tokens/{created['id']}")
    assert client.status("POST", "/events") == 401
    assert api.get("/tokens") == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "scope"),
        ({"scope": "root"}, "scope"),
        ({"scope": "account"}, "account"),
        ({"scope": "account", "account": "_system"}, "account"),
        ({"scope": "publish", "account": "acme"}, "account"),
    ],
)
def test_bad_tokens_are_refused(api, body, field):
    assert api.refusal(422, "POST", "/tokens", body)["field"] == field
