"""Every change, secret read and sign-in adds an audit entry, and no other request does."""

import pytest

from hookwell.store.admin import audit
from tests.support.api import ADMIN_KEY, Api
from tests.support.examples import DATA, TAG, URL_PATH, all_pages, all_routes, call, visit
from tests.support.pages import Pages

NOT_AUDITED = None

# Every route and form that is not a GET, and those GETs that leave an entry.
ACTIONS = {
    "POST /v1/events": NOT_AUDITED,
    "POST /v1/events/batch": NOT_AUDITED,
    "PUT /v1/accounts/{account}": "account.saved",
    "POST /v1/accounts/batch": "account.saved",
    "DELETE /v1/accounts/{account}": "account.deleted",
    "POST /v1/accounts/{account}/erase": "events.erased",
    "POST /v1/accounts/{account}/portal-links": "portal.link_created",
    "DELETE /v1/accounts/{account}/portal-sessions": "portal.all_signed_out",
    "POST /v1/accounts/{account}/webhooks": "webhook.created",
    "POST /v1/webhooks/batch": "webhook.created",
    "PATCH /v1/webhooks/{webhook_id}": "webhook.edited",
    "DELETE /v1/webhooks/{webhook_id}": "webhook.deleted",
    "POST /v1/webhooks/{webhook_id}/pause": "webhook.paused",
    "POST /v1/webhooks/{webhook_id}/resume": "webhook.resumed",
    "GET /v1/webhooks/{webhook_id}/secret": "secret.read",
    "GET /v1/webhook-secrets": "secret.exported",
    "POST /v1/webhooks/{webhook_id}/rotate-secret": "secret.rotated",
    "POST /v1/webhooks/{webhook_id}/ping": "webhook.pinged",
    "POST /v1/webhooks/{webhook_id}/test": "webhook.tested",
    "POST /v1/webhooks/{webhook_id}/preview": NOT_AUDITED,
    "POST /v1/webhooks/{webhook_id}/recover": "recovery.started",
    "POST /v1/webhook-deliveries/{delivery_id}/resend": "delivery.resent",
    "POST /v1/webhook-deliveries/{delivery_id}/replay": "delivery.replayed",
    "POST /v1/webhook-deliveries/{delivery_id}/retry": "delivery.retried",
    "POST /v1/recover": "recovery.started",
    "POST /v1/cancel": "cancellation.started",
    "POST /v1/holds": "hold.placed",
    "DELETE /v1/holds/{hold_id}": "hold.lifted",
    "PUT /v1/event-types/{name}": "event_type.saved",
    "DELETE /v1/event-types/{name}": "event_type.deleted",
    "POST /v1/tokens": "token.created",
    "DELETE /v1/tokens/{token_id}": "token.revoked",
    "POST /v1/outbox/rejected/{seq}/retry": "outbox.retried",
    "DELETE /v1/outbox/rejected/{seq}": "outbox.discarded",
    "GET /portal/enter": "portal.signed_in",
    "POST /portal/sign-out": "portal.signed_out",
    "POST /portal/webhooks/new": "webhook.created",
    "POST /portal/preview": NOT_AUDITED,
    "POST /portal/webhooks/{id}/test": "webhook.pinged",
    "POST /portal/webhooks/{id}/settings": "webhook.edited",
    "GET /portal/webhooks/{id}/secret": "secret.read",
    "POST /portal/webhooks/{id}/secret/rotate": "secret.rotated",
    "POST /portal/webhooks/{id}/recover": "recovery.started",
    "POST /portal/webhooks/{id}/pause": "webhook.paused",
    "POST /portal/webhooks/{id}/resume": "webhook.resumed",
    "POST /portal/webhooks/{id}/delete": "webhook.deleted",
    "POST /portal/deliveries/{id}/resend": "delivery.resent",
    "POST /portal/deliveries/{id}/retry": "delivery.retried",
    "POST /portal/webhooks/{id}/retry": "recovery.started",
    "POST /portal/webhooks/{id}/hold": "hold.placed",
    "POST /portal/holds/{id}/end": "hold.lifted",
    "POST /console/holds": "hold.placed",
    "POST /console/holds/{id}/lift": "hold.lifted",
    "POST /console/bulk/cancel": "cancellation.started",
    "POST /console/bulk/recover": "recovery.started",
    "POST /console/sign-in": "console.signed_in",
    "POST /console/sign-out": "console.signed_out",
    "POST /console/open": "portal.link_created",
    "POST /console/outbox/{id}/retry": "outbox.retried",
    "POST /console/outbox/{id}/discard": "outbox.discarded",
    "POST /console/tokens": "token.created",
    "POST /console/tokens/{id}/revoke": "token.revoked",
}


def test_every_changing_route_and_form_is_listed(api):
    everything = all_routes(api) | all_pages()
    assert {one for one in everything if not one.startswith("GET ")} <= ACTIONS.keys()
    assert ACTIONS.keys() <= everything


def _prepare(things, route):
    """Returns a function that sends the request."""
    example = things.example(route)
    if route not in all_pages():
        return lambda: call(Api(things.api.url), example, ADMIN_KEY)
    in_portal = " /portal" in route
    pages = Pages.portal(things.api, things.account) if in_portal else Pages.console(things.api)
    return lambda: visit(pages, example)


@pytest.mark.slow
def test_each_request_adds_exactly_its_own_entry(new_things):
    api, seen, expected = new_things().api, {}, {}
    for route in sorted(all_routes(api) | all_pages()):
        things = new_things()
        send = _prepare(things, route)
        things.server.clock.now += 1
        before = api.get("/audit?limit=1")
        assert send().status_code < 400, route
        entries = api.get("/audit?limit=10")
        seen[route] = [entry["action"] for entry in entries if entry["at"] > before[0]["at"]]
        action = ACTIONS.get(route)
        expected[route] = [] if action is NOT_AUDITED else [action]
    assert seen == expected

    log = str(api.every("/audit"))
    for private in (TAG, DATA, URL_PATH, "whsec_", "hw_", ADMIN_KEY):
        assert private not in log


@pytest.mark.slow
def test_no_change_is_made_if_its_entry_cannot_be_stored(new_things, monkeypatch):
    def fail(*arguments):
        raise RuntimeError("the entry cannot be written")

    def state(api):
        lists = ("/accounts", "/event-types", "/tokens", "/outbox/rejected")
        webhooks = api.get(f"/accounts/{things.account}/webhooks")
        histories = [api.get(f"/webhooks/{one['id']}/history") for one in webhooks]
        return [api.get(path) for path in lists], webhooks, histories

    for route, action in ACTIONS.items():
        if action is NOT_AUDITED:
            continue
        things = new_things()
        send = _prepare(things, route)
        before = state(things.api)
        with monkeypatch.context() as patch:
            patch.setattr(audit, "add_all", fail)
            assert send().status_code == 500, route
        assert state(things.api) == before, route
