"""Real failures of authentication and TLS, and what the pages say to do about them."""

import ssl

import pytest
import trustme

from hookwell.domain.times import DAY
from tests.portal.certificates import CA, client_pair
from tests.support.network import tls_context
from tests.support.pages import Pages
from tests.support.receivers import hang_up, response

pytestmark = [pytest.mark.sqlite, pytest.mark.slow]


def test_each_failure_has_its_own_advice(server, api, receiver, new_receiver):
    def oauth2(answer):
        token_url = new_receiver(answer).url("/token")
        client = {"client_id": "shop", "client_secret": "wrong"}
        return {"url": receiver.url(), "auth": {"type": "oauth2", "token_url": token_url, **client}}

    demanding = tls_context("127.0.0.1")
    demanding.verify_mode = ssl.CERT_REQUIRED
    trustme.CA().configure_trust(demanding)
    gateway = new_receiver(tls=demanding).url()
    private = new_receiver(tls=tls_context("127.0.0.1", ca=trustme.CA())).url()
    as_nginx = new_receiver(response(400, b"No required SSL certificate was sent")).url()
    cases = [
        (oauth2(response(401, b'{"error":"invalid_client"}')), "compare the token URL, client id"),
        (oauth2(503), "Your authorization server had an error"),
        (oauth2(hang_up), "Check the token URL"),
        ({"url": gateway}, "Paste a client certificate"),
        ({"url": as_nginx}, "Paste a client certificate"),
        ({"url": gateway, "tls": client_pair()}, "your server trusts the CA"),
        ({"url": receiver.url(), "tls": client_pair(days=1)}, "Paste a current certificate"),
        ({"url": private}, "paste that CA's certificate"),
        ({"url": private, "tls": {"ca": CA}}, "certificate of the CA that issued"),
        ({"url": receiver.url(), "template": "[{{ 1 / data.message }}]"}, "Fix the template"),
    ]
    webhooks = [(api.webhook(**options), advice) for options, advice in cases]
    server.advance(2 * DAY)
    pages = Pages.portal(api)
    for webhook, advice in webhooks:
        text = pages.post(f"/portal{webhook.path}/test", event="webhook.test")
        assert advice in text.partition("What to do:")[2], text
