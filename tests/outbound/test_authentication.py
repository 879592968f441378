"""Authenticating with a password, with a token from Authlib, and with mutual TLS at nginx."""

import ssl
from itertools import permutations

import pytest
import trustme

from hookwell.domain.times import DAY, MINUTE
from tests.support import nginx
from tests.support.authorization_server import OAuth2Server
from tests.support.certificates import CLIENTS, client, in_days, server_context, text
from tests.support.network import free_port
from tests.support.project import code_blocks, program, run
from tests.support.proxy import Proxy

pytestmark = pytest.mark.sqlite

CLIENT_ID, SECRET = "urn:acme hooks", "a+secret/with%20signs=é"
PRIVATE = trustme.CA()


@pytest.fixture
def new_oauth2(request):
    def start(**options):
        oauth2 = OAuth2Server(CLIENT_ID, SECRET, **options)
        request.addfinalizer(oauth2.stop)
        oauth2.auth = {
            "type": "oauth2",
            "token_url": f"{oauth2.url}/token",
            "client_id": CLIENT_ID,
            "client_secret": SECRET,
            "scope": "hooks",
        }
        return oauth2

    return start


def test_basic_authentication(api, receiver):
    auth = {"type": "basic", "username": "Aladdin", "password": "open sesame"}
    webhook = api.webhook(receiver.url(), auth=auth)
    webhook.attempt_once()
    webhook.edit(auth=None)
    webhook.do("ping")
    sent = [request.headers.get("authorization") for request in receiver.requests]
    assert sent == ["Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==", None]  # the example in RFC 7617


@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post"])
@pytest.mark.slow
def test_a_token_is_fetched_once_and_renewed_in_time_or_after_a_401(server, new_oauth2, method):
    oauth2 = new_oauth2(method=method)
    webhook = server.api.webhook(f"{oauth2.url}/hook", auth=oauth2.auth)
    server.api.publish_many(10)
    webhook.wait_until_idle()
    assert (len(oauth2.accepted), len(oauth2.tokens)) == (10, 1)

    oauth2.statuses.clear()
    server.advance(9 * MINUTE)
    assert webhook.attempt_once()["status"] == "delivered"
    assert oauth2.statuses == [("/token", 200), ("/hook", 200)]

    oauth2.statuses.clear()
    for token in oauth2.tokens.values():
        token.revoked = True
    assert webhook.attempt_once()["status"] == "delivered"
    assert oauth2.statuses == [("/hook", 401), ("/token", 200), ("/hook", 200)]


@pytest.mark.slow
def test_authlibs_errors_reach_the_customer(api, new_oauth2):
    oauth2 = new_oauth2()
    webhook = api.webhook(f"{oauth2.url}/hook")
    for change, cause in [
        ({"client_secret": "a wrong one"}, "invalid_client"),
        ({"scope": "nope"}, "invalid_scope"),
        ({"token_url": f"{oauth2.url}/nope"}, "404 Not Found. Check the token URL."),
        ({"scope": "other"}, "The endpoint answered 403"),
    ]:
        webhook.edit(auth=oauth2.auth | change)
        assert cause in webhook.attempt_once()["last_error"]
        assert cause in webhook.do("ping")["error"]
    assert oauth2.accepted == []


@pytest.mark.slow
def test_a_token_endpoints_410_pauses_nothing(api, receiver, new_receiver):
    auth = {"type": "oauth2", "client_id": "a", "client_secret": "b"}
    webhook = api.webhook(receiver.url(), auth=auth | {"token_url": new_receiver(410).url()})
    delivery = webhook.attempt_once()
    assert (delivery["status"], delivery["last_status_code"]) == ("pending", None)
    assert webhook.read()["status"] == "active"


@pytest.mark.slow
def test_the_token_endpoint_gets_the_client_certificate_too(api, new_oauth2):
    oauth2 = new_oauth2(tls=server_context(PRIVATE, ssl.CERT_REQUIRED))
    tls = client() | {"ca": text(PRIVATE.cert_pem)}
    webhook = api.webhook(f"{oauth2.url}/hook", auth=oauth2.auth, tls=tls)
    assert webhook.attempt_once()["status"] == "delivered"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["rsa:4096", "ec -pkeyopt ec_paramgen_curve:P-521", "ed25519"])
def test_a_pkcs12_file_converted_as_documented(api, new_receiver, tmp_path, kind):
    program("openssl")
    convert = code_blocks("docs/reference/authentication.md", "sh")[1].strip()
    commands = f"""
        openssl req -x509 -newkey {kind} -nodes -subj /CN=acme -keyout key.pem -out own.pem
        openssl pkcs12 -export -inkey key.pem -in own.pem -passout pass:p -out client.p12
        {convert} -passin pass:p
    """
    run("sh", "-ec", commands, cwd=tmp_path)
    context = server_context(mode=ssl.CERT_REQUIRED)
    context.load_verify_locations(tmp_path / "own.pem")
    tls = {"client_certificate": (tmp_path / "client.pem").read_text()}
    assert api.webhook(new_receiver(tls=context).url(), tls=tls).do("ping")["error"] is None


@pytest.mark.slow
def test_a_certificate_that_has_expired_since_it_was_saved(server, api, new_receiver):
    receiver = new_receiver(tls=server_context(mode=ssl.CERT_REQUIRED))
    webhook = api.webhook(receiver.url(), tls=client(not_after=in_days(1)))
    assert webhook.attempt_once()["status"] == "delivered"
    server.advance(2 * DAY)
    assert "client certificate expired on" in webhook.attempt_once()["last_error"]
    webhook.edit(tls=client())
    assert webhook.attempt_once()["status"] == "delivered"


@pytest.mark.slow
@pytest.mark.parametrize("proxied", [False, True])
def test_nginx_takes_only_the_webhook_with_the_right_certificate(
    start, background, tmp_path, request, proxied
):
    proxy, port = Proxy(background), free_port()
    request.addfinalizer(proxy.stop)
    api = start(proxy_url=f"http://127.0.0.1:{proxy.port}" if proxied else "").api
    CLIENTS.cert_pem.write_to_path(tmp_path / "clients.pem")
    lines = f"""
        ssl_client_certificate {tmp_path / "clients.pem"};
        ssl_verify_client on;
        ssl_verify_depth 2;
        ssl_session_cache shared:sessions:1m;
        location / {{ return 200 "$ssl_client_s_dn"; }}
    """
    refused = "The endpoint answered 400 Bad Request. It "
    cases = {
        "right": (client("right", CLIENTS.create_child_ca()), None),
        "wrong": (client("wrong", trustme.CA()), refused + "refused the client certificate."),
        "none": ({}, refused + "requires a client certificate."),
    }
    with nginx.serving(tmp_path / "nginx", "127.0.0.1", port, lines, PRIVATE):
        url, ca = f"https://127.0.0.1:{port}/", {"ca": text(PRIVATE.cert_pem)}
        for order in permutations(cases):
            webhooks = {
                name: api.webhook(url, "-".join(order) + name, tls=cases[name][0] | ca)
                for name in order
            }
            for name in order * 2:
                assert webhooks[name].attempt_once()["last_error"] == cases[name][1]
        assert "CN=right" in webhooks["right"].do("ping")["response"]

        together = {name: api.webhook(url, tls=tls | ca) for name, (tls, _) in cases.items()}
        api.publish_many(50)
        for name, webhook in together.items():
            logs = [api.wait_for(one["id"], logged=1) for one in webhook.deliveries()]
            assert [one["last_error"] for one in logs] == [cases[name][1]] * 50
