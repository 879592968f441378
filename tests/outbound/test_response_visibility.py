"""Text from a token endpoint or a redirect may contain a credential, so access is limited."""

import json

import pytest
from structlog.testing import capture_logs

from tests.support.pages import Pages
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite

MARKER = "key-marker"


def seen_by_read_only_callers(api, webhook, delivery_id):
    support, portal = api.using("support"), Pages.portal(api, read_only=True)
    routes = (webhook.path, f"{webhook.path}/deliveries", f"/webhook-deliveries/{delivery_id}")
    pages = ("/portal", f"/portal{webhook.path}", f"/portal/deliveries/{delivery_id}")
    console = Pages.console(api, api.token("support")).get("/console")
    return [*(json.dumps(support.get(one)) for one in routes), *map(portal.get, pages), console]


@pytest.mark.parametrize(
    "said",
    [{"error": "invalid_client", "error_description": f"at /token?{MARKER}"}, {"error": MARKER}],
)
def test_a_token_endpoints_text_is_shown_only_with_full_access(
    start, mailbox, receiver, new_receiver, said
):
    issuer, system = new_receiver(response(400, json.dumps(said).encode())), new_receiver()
    auth = {"type": "oauth2", "token_url": issuer.url(), "client_id": "a", "client_secret": "b"}
    api = start(pause_after=1, **mailbox.settings()).api
    api.put("/accounts/acme", emails=["ops@example.com"])
    api.webhook(system.url(), account="_system", events=["delivery.failed"])
    webhook = api.webhook(receiver.url(), auth=auth, retry_schedule=[])
    with capture_logs() as logs:
        delivery = webhook.attempt_once()

    assert MARKER in delivery["attempt_log"][0]["response"]
    assert MARKER in webhook.do("ping")["response"]
    assert MARKER in Pages.portal(api).get(f"/portal/deliveries/{delivery['id']}")
    email = mailbox.wait_for().get_body(["plain"]).get_content()
    elsewhere = [email, system.wait_for().body.decode(), repr(logs)]
    assert all("The token endpoint answered 400" in text for text in elsewhere)
    for text in elsewhere + seen_by_read_only_callers(api, webhook, delivery["id"]):
        assert MARKER not in text


def test_the_advice_for_a_redirect_shows_where_it_leads(api, receiver):
    location = f"https://www.example.com/<b>?{MARKER}"
    receiver.answer = response(302, b"Moved", f"Location: {location}\r\n")
    webhook = api.webhook(receiver.url())
    delivery = webhook.attempt_once()

    assert delivery["attempt_log"][0]["response"] == f"Location: {location}\n\nMoved"
    portal = Pages.portal(api)
    for text in (
        portal.get(f"/portal/deliveries/{delivery['id']}"),
        portal.post(f"/portal{webhook.path}/test"),
    ):
        assert f"What to do: Your endpoint redirects to {location} but" in text
    assert "<b>" not in portal.source
    assert MARKER not in "".join(seen_by_read_only_callers(api, webhook, delivery["id"]))
