"""Tries every route and page with every scope. `tests/support/examples.py` has the requests."""

import re
import uuid

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.examples import SENT, URL_PATH, all_pages, all_routes, call, visit
from tests.support.pages import Pages

# The scopes that are allowed, besides `admin`.
NOBODY = set()
ANYONE = {"anyone"}
SUPPORT = {"support"}
APPLICATION = {"application"}
PUBLISHERS = {"application", "publish"}
OWNERS = {"application", "account"}
READERS = OWNERS | SUPPORT

ROUTES = {
    "POST /v1/events": PUBLISHERS,
    "POST /v1/events/batch": PUBLISHERS,
    "GET /v1/events": SUPPORT,
    "GET /v1/accounts": APPLICATION | SUPPORT,
    "GET /v1/accounts/{account}": READERS,
    "PUT /v1/accounts/{account}": APPLICATION,
    "POST /v1/accounts/batch": APPLICATION,
    "DELETE /v1/accounts/{account}": APPLICATION,
    "POST /v1/accounts/{account}/erase": APPLICATION,
    "POST /v1/accounts/{account}/portal-links": APPLICATION | SUPPORT,
    "DELETE /v1/accounts/{account}/portal-sessions": APPLICATION,
    "GET /v1/accounts/{account}/events": READERS,
    "GET /v1/accounts/{account}/events/{event_id}": READERS,
    "GET /v1/accounts/{account}/feed": READERS,
    "GET /v1/accounts/{account}/webhooks": READERS,
    "POST /v1/accounts/{account}/webhooks": OWNERS,
    "POST /v1/webhooks/batch": APPLICATION,
    "GET /v1/webhooks/{webhook_id}": READERS,
    "PATCH /v1/webhooks/{webhook_id}": OWNERS,
    "DELETE /v1/webhooks/{webhook_id}": OWNERS,
    "POST /v1/webhooks/{webhook_id}/pause": OWNERS,
    "POST /v1/webhooks/{webhook_id}/resume": OWNERS,
    "GET /v1/webhooks/{webhook_id}/history": READERS,
    "GET /v1/webhooks/{webhook_id}/secret": OWNERS,
    "POST /v1/webhooks/{webhook_id}/rotate-secret": OWNERS,
    "POST /v1/webhooks/{webhook_id}/ping": OWNERS,
    "POST /v1/webhooks/{webhook_id}/test": OWNERS,
    "POST /v1/webhooks/{webhook_id}/preview": READERS,
    "GET /v1/webhooks/{webhook_id}/deliveries": READERS,
    "POST /v1/webhooks/{webhook_id}/recover": OWNERS,
    "GET /v1/recoveries/{recovery_id}": READERS,
    "GET /v1/webhook-deliveries/{delivery_id}": READERS,
    "POST /v1/webhook-deliveries/{delivery_id}/resend": OWNERS,
    "POST /v1/webhook-deliveries/{delivery_id}/replay": OWNERS,
    "POST /v1/webhook-deliveries/{delivery_id}/retry": OWNERS,
    "GET /v1/webhooks": SUPPORT,
    "GET /v1/webhook-secrets": NOBODY,
    "POST /v1/recover": OWNERS,
    "POST /v1/cancel": NOBODY,
    "GET /v1/cancellations/{cancellation_id}": SUPPORT,
    "GET /v1/holds": READERS,
    "POST /v1/holds": OWNERS,
    "DELETE /v1/holds/{hold_id}": OWNERS,
    "GET /v1/event-types": READERS,
    "GET /v1/event-types/{name}": READERS,
    "PUT /v1/event-types/{name}": APPLICATION,
    "DELETE /v1/event-types/{name}": APPLICATION,
    "GET /v1/catalogue": READERS,
    "GET /v1/tokens": NOBODY,
    "POST /v1/tokens": NOBODY,
    "DELETE /v1/tokens/{token_id}": NOBODY,
    "GET /v1/audit": NOBODY,
    "GET /v1/about": READERS,
    "GET /v1/status": SUPPORT,
    "GET /v1/outbox/rejected": SUPPORT,
    "POST /v1/outbox/rejected/{seq}/retry": NOBODY,
    "DELETE /v1/outbox/rejected/{seq}": NOBODY,
    "GET /metrics": SUPPORT | {"metrics"},
    "GET /healthz": ANYONE,
    "GET /livez": ANYONE,
}

# The kind of sign-in that each page needs. `support` has only read-only sign-ins.
NO_SIGN_IN, ANY_SIGN_IN, FULL_ACCESS = "no sign-in", "any sign-in", "full access"

PAGES = {
    "GET /portal/enter": NO_SIGN_IN,
    "GET /portal/arrive": ANY_SIGN_IN,
    "POST /portal/sign-out": ANY_SIGN_IN,
    "GET /portal": ANY_SIGN_IN,
    "GET /portal/webhooks/new": FULL_ACCESS,
    "POST /portal/webhooks/new": FULL_ACCESS,
    "POST /portal/preview": FULL_ACCESS,
    "GET /portal/webhooks/{id}": ANY_SIGN_IN,
    "GET /portal/webhooks/{id}/test": FULL_ACCESS,
    "POST /portal/webhooks/{id}/test": FULL_ACCESS,
    "GET /portal/webhooks/{id}/settings": ANY_SIGN_IN,
    "POST /portal/webhooks/{id}/settings": FULL_ACCESS,
    "GET /portal/webhooks/{id}/secret": FULL_ACCESS,  # its example reveals the secret
    "GET /portal/webhooks/{id}/secret/rotate": FULL_ACCESS,
    "POST /portal/webhooks/{id}/secret/rotate": FULL_ACCESS,
    "GET /portal/webhooks/{id}/history": ANY_SIGN_IN,
    "GET /portal/webhooks/{id}/recover": ANY_SIGN_IN,
    "POST /portal/webhooks/{id}/recover": FULL_ACCESS,
    "GET /portal/webhooks/{id}/pause": FULL_ACCESS,
    "POST /portal/webhooks/{id}/pause": FULL_ACCESS,
    "POST /portal/webhooks/{id}/resume": FULL_ACCESS,
    "GET /portal/webhooks/{id}/delete": FULL_ACCESS,
    "POST /portal/webhooks/{id}/delete": FULL_ACCESS,
    "GET /portal/event": ANY_SIGN_IN,
    "GET /portal/event.json": ANY_SIGN_IN,
    "GET /portal/event-types": ANY_SIGN_IN,
    "GET /portal/event-type": ANY_SIGN_IN,
    "GET /portal/event-types.json": ANY_SIGN_IN,
    "GET /portal/deliveries/{id}": ANY_SIGN_IN,
    "GET /portal/deliveries/{id}/body.json": ANY_SIGN_IN,
    "POST /portal/deliveries/{id}/resend": FULL_ACCESS,
    "POST /portal/webhooks/{id}/retry": FULL_ACCESS,
    "GET /portal/webhooks/{id}/hold": FULL_ACCESS,
    "POST /portal/webhooks/{id}/hold": FULL_ACCESS,
    "POST /portal/holds/{id}/end": FULL_ACCESS,
    "POST /portal/deliveries/{id}/retry": FULL_ACCESS,
    "POST /console/sign-in": NO_SIGN_IN,
    "POST /console/sign-out": ANY_SIGN_IN,
    "GET /console": ANY_SIGN_IN,
    "GET /console/webhooks": ANY_SIGN_IN,
    "GET /console/accounts": ANY_SIGN_IN,
    "POST /console/open": ANY_SIGN_IN,
    "GET /console/events": ANY_SIGN_IN,
    "GET /console/outbox": ANY_SIGN_IN,
    "POST /console/outbox/{id}/retry": FULL_ACCESS,
    "GET /console/outbox/{id}/discard": FULL_ACCESS,
    "POST /console/outbox/{id}/discard": FULL_ACCESS,
    "GET /console/holds": ANY_SIGN_IN,
    "POST /console/holds": FULL_ACCESS,
    "GET /console/holds/{id}/lift": FULL_ACCESS,
    "POST /console/holds/{id}/lift": FULL_ACCESS,
    "GET /console/bulk": ANY_SIGN_IN,
    "GET /console/bulk/cancel": FULL_ACCESS,
    "POST /console/bulk/cancel": FULL_ACCESS,
    "GET /console/bulk/cancel/{id}": ANY_SIGN_IN,
    "GET /console/bulk/recover": FULL_ACCESS,
    "POST /console/bulk/recover": FULL_ACCESS,
    "GET /console/bulk/recover/{id}": ANY_SIGN_IN,
    "GET /console/tokens": FULL_ACCESS,
    "POST /console/tokens": FULL_ACCESS,
    "GET /console/tokens/{id}/revoke": FULL_ACCESS,
    "POST /console/tokens/{id}/revoke": FULL_ACCESS,
    "GET /console/audit": FULL_ACCESS,
}


def _names_an_account(route):
    ids = r"\{(account|webhook_id|delivery_id|recovery_id|hold_id)}"
    return re.search(ids, route) or "account" in SENT.get(route, ())


def test_every_route_and_page_is_listed(api):
    assert all_routes(api) == ROUTES.keys()
    assert all_pages() == PAGES.keys()


def _expected_of_route(route, scope, limited_to):
    if ROUTES[route] == ANYONE or scope == "admin":
        return "allowed"
    if scope not in ROUTES[route]:
        return 401 if scope is None else 403
    if limited_to == "another" and scope == "publish":
        return 403
    return 404 if limited_to == "another" and _names_an_account(route) else "allowed"


def _outcome(reply):
    return "allowed" if reply.status_code < 400 else reply.status_code


def _check_shows_nothing_private(reply, things):
    assert URL_PATH not in reply.text, reply.url
    assert "webhook" not in vars(things) or things.webhook.secret not in reply.text, reply.url


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scope", "limited_to"),
    [
        *((scope, None) for scope in (None, "admin", "application", "support", "metrics")),
        *(("publish", account) for account in (None, "its own", "another")),
        *(("account", account) for account in ("its own", "another")),
    ],
)
def test_routes(new_things, scope, limited_to):
    seen, expected = {}, {}
    for route in ROUTES:
        things = new_things()
        account = things.account if limited_to == "its own" else limited_to
        token = things.api.token(scope, account) if scope else "wrong"
        reply = call(things.api, things.example(route), token)
        seen[route], expected[route] = _outcome(reply), _expected_of_route(route, scope, limited_to)
        if scope == "support":
            _check_shows_nothing_private(reply, things)
    assert seen == expected


@pytest.mark.slow
def test_an_application_does_not_reach_the_system_account(new_things):
    token = new_things("_system").api.token("application")
    for route in filter(_names_an_account, ROUTES):
        if "{hold_id}" in route:  # it cannot be held
            continue
        things = new_things("_system")
        things.event_id = "any"  # nobody can publish one
        status = call(things.api, things.example(route), token).status_code
        is_for_nobody = route == "POST /v1/events" or route.endswith("/portal-links")
        assert status == (422 if is_for_nobody else 403), route
    assert call(things.api, things.example("GET /v1/accounts"), token).json()["data"] == []


@pytest.mark.slow
@pytest.mark.parametrize("unknown", [str(uuid.UUID(int=7)), "nonsense", "%00"])
def test_unknown_ids_are_404(api, unknown):
    for route in ROUTES:
        if (found := re.search(r"\{\w+_id}", route)) and found[0] != "{event_id}":
            method, path = route.replace(found[0], unknown).split()
            assert call(api, (method, path, {}), ADMIN_KEY).status_code == 404, route


def _console(scope):
    return lambda things: Pages.console(things.api, things.api.token(scope), "/console/accounts")


def _portal_from_console(scope):
    def sign_in(things):
        pages = _console(scope)(things)
        pages.post("/console/open", account=things.account)
        del pages.http.cookies["hookwell_console"]
        return pages

    return sign_in


def _portal_by_link(scope, **options):
    return lambda things: Pages.portal(things.api.using(scope), things.account, **options)


def _bearer(things):
    pages = Pages(things.api.url)
    pages.http.headers["Authorization"] = f"Bearer {ADMIN_KEY}"
    return pages


# How each signs in, to which area, and whether with full access.
VISITORS = {
    "a bearer token": (_bearer, None, False),
    "the admin key": (lambda things: Pages.console(things.api), "console", True),
    "admin": (_console("admin"), "console", True),
    "support": (_console("support"), "console", False),
    "admin in a portal": (_portal_from_console("admin"), "portal", True),
    "support in a portal": (_portal_from_console("support"), "portal", False),
    "a link of support": (_portal_by_link("support"), "portal", False),
    "a customer": (_portal_by_link("application"), "portal", True),
    "a read-only customer": (_portal_by_link("application", read_only=True), "portal", False),
}


@pytest.mark.slow
@pytest.mark.parametrize("visitor", VISITORS)
def test_pages(new_things, visitor):
    sign_in, area, has_full_access = VISITORS[visitor]
    seen, expected = {}, dict.fromkeys(PAGES, "allowed")
    for page, need in PAGES.items():
        things = new_things()
        example = things.example(page)
        reply = visit(sign_in(things), example)
        seen[page] = _outcome(reply)
        if need != NO_SIGN_IN and f" /{area}" not in page:
            expected[page] = 401
        elif need == FULL_ACCESS and not has_full_access:
            expected[page] = 403
        if not has_full_access:
            _check_shows_nothing_private(reply, things)
    assert seen == expected


@pytest.mark.slow
def test_every_page_can_refresh_itself(new_things):
    things = new_things()
    visitors = {
        "portal": Pages.portal(things.api, things.account),
        "console": Pages.console(things.api),
    }
    shown = [things.example(page) for page in PAGES if page.startswith("GET ")]
    for example in [*shown, ("GET", "/portal/event", {"id": "unknown"})]:
        pages = visitors[example[1].split("/")[1]]
        pages.http.headers.pop("X-Refresh", None)
        if "data-live" in visit(pages, example).text:
            pages.http.headers["X-Refresh"] = "1"
            reply = visit(pages, example)
            assert (reply.status_code, 'id="holds"' in reply.text) == (200, True), example


@pytest.mark.slow
def test_another_accounts_pages_are_not_found(new_things):
    pages = Pages.portal(new_things().api, "another")
    for page in PAGES:
        if " /portal" in page and "{id}" in page:
            assert visit(pages, new_things().example(page)).status_code == 404, page


@pytest.mark.parametrize("scope", ["application", "publish", "metrics", "account"])
@pytest.mark.slow
def test_only_staff_sign_in_to_the_console(api, scope):
    token = api.token(scope, "acme" if scope == "account" else None)
    pages = Pages(api.url)
    assert f"scope {scope} cannot sign in" in pages.post("/console/sign-in", 401, key=token)
    pages.get("/console", 401)
