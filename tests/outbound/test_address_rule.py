"""The address rule during sending. In these tests, 127.0.0.1 is allowed and 127.0.0.2 is not."""

import time

import pycurl
import pytest

from hookwell.domain.times import MINUTE
from hookwell.outbound.curl.routes import routes_to
from tests.support.name_server import BROKEN, SILENT
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

NAME = "a.hooks.test"
WITH_A_DEAD_ONE = "127.0.0.1/32,127.0.0.3/32"


@pytest.fixture
def blocked(receiver, new_receiver):
    """Listens where the receiver does, but at the address that is not exempt."""
    return new_receiver(host="127.0.0.2", port=receiver.port)


@pytest.fixture
def proxy(background):
    proxy = Proxy(background, credentials="user:p@ss")
    proxy.url = f"http://user:p%40ss@127.0.0.1:{proxy.port}"
    yield proxy
    proxy.stop()


@pytest.fixture(params=["direct", "proxied"])
def route(request, proxy):
    return {"proxy_url": proxy.url} if request.param == "proxied" else {}


@pytest.mark.parametrize(
    ("spelling", "host", "path"),
    [
        ("https://my_app.hooks.test:{port}/in", "my_app.hooks.test", "/in"),
        ("  HTTPS://A.Hooks.Test:{port} \n", NAME, "/"),
        ("https://a.hooks.test.:{port}?k=v", "a.hooks.test.", "/?k=v"),
        ("https://bücher.hooks.test:{port}/ü", "xn--bcher-kva.hooks.test", "/%C3%BC"),
    ],
)
def test_urls_as_people_type_them_are_accepted_and_delivered(
    api, receiver, names, spelling, host, path
):
    names.records[host.rstrip(".")] = ["127.0.0.1"]
    typed = spelling.format(port=receiver.port)
    webhook = api.webhook(typed)

    assert webhook.created["url"] == typed.strip()
    assert webhook.attempt_once()["status"] == "delivered"
    request = receiver.requests[0]
    assert (request.headers["host"], request.path) == (f"{host}:{receiver.port}", path)


def test_bad_and_blocked_urls_are_refused_on_create_and_on_edit(api, receiver, names):
    names.records |= {"inside.test": ["127.0.0.2"], "empty.test": [], "broken.test": BROKEN}
    webhook = api.webhook(receiver.url())
    causes = {
        "a..example": "empty part",
        "a" * 64 + ".example": "63",
        "a.example:99999": "port",
        "a.example/x\ny": "line breaks",
        "u:p@a.example": "user:password@",
        "127.1": "127.0.0.1",
        "2130706433": "127.0.0.1",
        "0x7f.1": "127.0.0.1",
        "127.0.0.2": "is a loopback address",
        "[::ffff:7f00:1]": "loopback",
        "[64:ff9b::a00:1]": "private",
        "[2002:a00:1::]": "private",
        "inside.test": "inside.test resolves to a loopback address",
        "unknown.test": "no address",
        "empty.test": "no address",
        "broken.test": "DNS lookup",
    }
    for host, cause in causes.items():
        for method, path in [("POST", "/accounts/acme/webhooks"), ("PATCH", webhook.path)]:
            error = api.refusal(422, method, path, {"url": f"https://{host}"})
            assert (error["field"], cause in error["message"]) == ("url", True), error
    assert [one["url"] for one in api.get("/accounts/acme/webhooks")] == [receiver.url()]


@pytest.mark.parametrize("url", ["http://localhost:3000", "https://localhost", "https://127.0.0.1"])
def test_whoever_tries_a_local_receiver_learns_of_dev_mode(start, url):
    api = start(allow_networks="").api
    assert "--dev" in api.refusal(422, "POST", "/accounts/a/webhooks", {"url": url})["message"]


def test_plain_http_needs_allowing_when_saved_and_when_sent(start, new_receiver):
    receiver = new_receiver(tls=None)
    lenient = start(allow_http=True)
    webhook = lenient.api.webhook(receiver.url())
    assert webhook.attempt_once()["status"] == "delivered"
    lenient.stop()

    webhook.api = start().api
    webhook.api.refusal(422, "POST", "/accounts/a/webhooks", {"url": receiver.url()})
    assert "only sends to https" in webhook.attempt_once()["last_error"]
    assert len(receiver.requests) == 1


def test_a_name_that_moves_to_a_blocked_address_is_not_dialled(
    start, route, receiver, blocked, names
):
    names.records[NAME] = ["127.0.0.1"]
    server = start(**route)
    webhook = server.api.webhook(receiver.url(host=NAME))
    assert webhook.attempt_once()["status"] == "delivered"
    names.records[NAME] = ["127.0.0.2"]

    delivery = server.run_out(webhook.publish())
    assert (delivery["status"], delivery["attempts"]) == ("failed", 7)
    assert all("resolves to a loopback address" in one["error"] for one in delivery["attempt_log"])
    assert "loopback" in webhook.do("ping")["error"]
    assert (blocked.connections, len(receiver.requests)) == (0, 1)


def test_of_a_names_addresses_only_the_allowed_are_dialled(start, route, receiver, blocked, names):
    names.records[NAME] = ["127.0.0.2", "127.0.0.1"]
    webhook = start(**route).api.webhook(receiver.url(host=NAME))
    assert webhook.attempt_once()["status"] == "delivered"
    receiver.stop()
    assert "Could not connect" in webhook.attempt_once()["last_error"]
    assert blocked.connections == 0


def test_a_dead_first_address_gives_way_to_the_next(start, route, new_receiver, names):
    for alive, dead in [("127.0.0.1", "127.0.0.3"), ("127.0.0.3", "127.0.0.1")]:
        names.records[NAME] = [dead, alive]
        server = start(allow_networks=WITH_A_DEAD_ONE, **route)
        webhook = server.api.webhook(new_receiver(host=alive).url(host=NAME), account=alive)
        assert webhook.attempt_once()["status"] == "delivered"
        server.stop()


def test_a_name_that_moves_leaves_its_pooled_connection_behind(
    start, receiver, new_receiver, names
):
    successor = new_receiver(host="127.0.0.3", port=receiver.port)
    names.records[NAME] = ["127.0.0.1"]
    webhook = start(allow_networks=WITH_A_DEAD_ONE).api.webhook(receiver.url(host=NAME))
    webhook.attempt_once()
    names.records[NAME] = ["127.0.0.3"]
    webhook.attempt_once()
    assert (len(receiver.requests), len(successor.requests)) == (1, 1)


def test_a_name_is_looked_up_once_while_its_record_lives(api, receiver, names):
    names.records[NAME], names.ttl = ["127.0.0.1"], 300
    webhook = api.webhook(receiver.url(host=NAME))
    names.asked.clear()  # the check of the URL has a cache of its own
    for _ in range(2):
        api.publish_many(25)
        webhook.wait_until_idle()
    assert (len(receiver.requests), names.asked) == (50, [NAME, NAME])  # once for each family


@pytest.mark.slow
def test_a_silent_name_server_fails_at_the_deadline_and_others_do_not_notice(
    start, receiver, names
):
    api = start(timeout="4s").api
    hosts = [f"h{n}.hooks.test" for n in range(40)]
    names.records |= {host: ["127.0.0.1"] for host in [*hosts, NAME]}
    stuck = [api.webhook(receiver.url(host=host), account="stuck") for host in hosts]
    healthy = api.webhook(receiver.url(host=NAME))
    names.records |= dict.fromkeys(hosts, SILENT)

    delivery_id = stuck[0].publish()
    assert healthy.attempt_once()["status"] == "delivered"
    assert api.delivery(delivery_id)["attempts"] == 0
    attempt = api.wait_for(delivery_id, attempts=1)["attempt_log"][0]
    assert "name server did not answer" in attempt["error"]
    assert 3900 <= attempt["duration_ms"] < 6000


def test_losing_our_own_name_server_costs_no_attempt(server, receiver, names):
    names.records[NAME] = ["127.0.0.1"]
    webhook = server.api.webhook(receiver.url(host=NAME))
    names.stop()
    delivery_id = webhook.publish()

    server.api.refusal(503, "POST", f"{webhook.path}/ping")
    server.advance(MINUTE)
    assert server.api.delivery(delivery_id)["attempt_log"] == []


@pytest.mark.parametrize("tls", [True, None])
def test_a_proxy_is_told_the_checked_address_and_cannot_be_bypassed(
    start, proxy, new_receiver, names, monkeypatch, tls
):
    monkeypatch.setenv("no_proxy", "*")
    names.records[NAME] = ["127.0.0.1"]
    receiver = new_receiver(500, tls=tls)
    webhook = start(proxy_url=proxy.url, allow_http=True).api.webhook(receiver.url(host=NAME))

    assert webhook.attempt_once()["last_status_code"] == 500  # not the 200 that opened the tunnel
    assert proxy.asked == [f"CONNECT 127.0.0.1:{receiver.port}"]
    assert receiver.requests[0].headers["host"] == f"{NAME}:{receiver.port}"
    assert "proxy-authorization" not in receiver.requests[0].headers


def test_a_proxy_password_need_not_be_escaped(start, proxy, receiver):
    api = start(proxy_url=proxy.url.replace("%40", "@")).api
    assert api.webhook(receiver.url()).attempt_once()["status"] == "delivered"


@pytest.mark.parametrize(
    ("url", "port"),
    [
        ("http://proxy.test", 80),
        ("https://user:1@proxy.test/", 443),
        ("http://[::1]", 80),
        ("https://proxy.test:3128", 3128),
    ],
)
def test_a_proxy_without_a_port_uses_the_default_of_its_scheme(url, port):
    (route,) = routes_to(("127.0.0.1",), 8443, url, "")
    assert dict(route.options)[pycurl.PROXYPORT] == port


def test_proxy_variables_in_the_environment_are_ignored(start, proxy, receiver, monkeypatch):
    for name in ("https_proxy", "HTTPS_PROXY", "all_proxy"):
        monkeypatch.setenv(name, proxy.url)
    assert start().api.webhook(receiver.url()).attempt_once()["status"] == "delivered"
    assert proxy.connections == 0


def test_an_unreachable_proxy_costs_no_attempt(start, proxy, receiver):
    api = start(proxy_url=proxy.url).api
    webhook = api.webhook(receiver.url())
    proxy.stop()
    delivery_id = webhook.publish()
    api.refusal(503, "POST", f"{webhook.path}/ping")
    proxy.start()

    delivery = api.wait_for(delivery_id, logged=1)
    assert (delivery["status"], receiver.requests[0].attempt) == ("delivered", 1)


@pytest.mark.slow
def test_a_proxy_that_refuses_our_password_costs_no_attempt_and_is_not_hammered(
    start, proxy, receiver
):
    api = start(proxy_url=proxy.url.replace("p%40ss", "wrong")).api
    began = time.monotonic()
    delivery_id = api.webhook(receiver.url()).publish()
    eventually(lambda: len(proxy.asked) >= 3)

    assert time.monotonic() - began > 1.9
    assert api.delivery(delivery_id)["attempt_log"] == []


def test_a_timeout_behind_the_proxy_is_the_endpoints_failure(start, proxy, receiver, names):
    names.records[NAME] = ["127.0.0.1", "127.0.0.3"]
    api = start(proxy_url=proxy.url, allow_networks=WITH_A_DEAD_ONE, timeout="1s").api
    proxy.silent_for = {"127.0.0.1", "127.0.0.3"}
    delivery = api.webhook(receiver.url(host=NAME)).attempt_once()

    assert delivery["last_error"] == f"Timed out: no connection to {NAME} within 1s."
    assert len(set(proxy.asked)) == 2
