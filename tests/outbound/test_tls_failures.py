"""A failed handshake is reported with its real cause."""

import contextlib
import socket
import socketserver
import ssl
import threading

import pytest

from hookwell.portal.rendering.advice import advise
from tests.support.certificates import client
from tests.support.network import TEST_CA, tls_context
from tests.support.proxy import Proxy
from tests.support.receivers import hang_up

pytestmark = pytest.mark.sqlite

NAME = "a.hooks.test"
VERSIONS = pytest.mark.parametrize("version", ["TLSv1_2", "TLSv1_3"])


def asking_for_a_certificate(version, mode=ssl.CERT_REQUIRED):
    context = tls_context("127.0.0.1", NAME)
    context.verify_mode, context.maximum_version = mode, ssl.TLSVersion[version]
    TEST_CA.configure_trust(context)
    return context


@pytest.fixture
def alerting(request):
    """Starts a server that sends its TLS alerts, which asyncio's does not, and gives its URL."""

    def start(context):
        def shake_hands(connection, *_):
            with contextlib.suppress(OSError):
                context.wrap_socket(connection.dup(), server_side=True).close()
            with contextlib.suppress(OSError):  # closing on unread data would reset the connection
                connection.shutdown(socket.SHUT_WR)
                while connection.recv(65536):
                    pass

        server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), shake_hands)
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        request.addfinalizer(lambda: server.shutdown() or server.server_close())
        return f"https://{NAME}:{server.server_address[1]}"

    return start


@pytest.fixture
def proxy(background):
    proxy = Proxy(background)
    proxy.url = f"http://127.0.0.1:{proxy.port}"
    yield proxy
    proxy.stop()


@pytest.fixture(autouse=True)
def record(names):
    names.records[NAME] = ["127.0.0.1"]


@VERSIONS
@pytest.mark.parametrize("proxied", [False, True])
def test_an_endpoint_that_requires_a_client_certificate(start, alerting, proxy, version, proxied):
    api = start(proxy_url=proxy.url if proxied else "").api
    webhook = api.webhook(alerting(asking_for_a_certificate(version)))
    errors = {webhook.attempt_once()["last_error"], webhook.do("ping")["error"]}

    assert errors == {f"TLS error: {NAME} requires a client certificate."}
    assert "Paste a client certificate" in advise(None, errors.pop())


@VERSIONS
def test_an_endpoint_that_requires_a_client_certificate_and_sends_no_alert(
    api, new_receiver, version
):
    receiver = new_receiver(tls=asking_for_a_certificate(version))
    error = api.webhook(receiver.url()).attempt_once()["last_error"]
    assert "client certificate" in error
    assert "Paste a client certificate" in advise(None, error)


@VERSIONS
def test_an_endpoint_with_an_optional_client_certificate_gets_deliveries(
    api, new_receiver, version, capfd
):
    receiver = new_receiver(tls=asking_for_a_certificate(version, ssl.CERT_OPTIONAL))
    webhook = api.webhook(receiver.url())
    assert [webhook.attempt_once()["status"] for _ in range(2)] == ["delivered"] * 2
    receiver.answer = hang_up
    assert "requires a client certificate" not in webhook.attempt_once()["last_error"]
    assert "HTTP/1.1" not in capfd.readouterr().err  # libcurl's trace goes nowhere


@pytest.mark.parametrize(
    ("alert", "cause", "advice"),
    [
        (ssl.ALERT_DESCRIPTION_UNRECOGNIZED_NAME, "unrecognized name", "no certificate for"),
        (ssl.ALERT_DESCRIPTION_INTERNAL_ERROR, "internal error", "could not set up TLS"),
        (ssl.ALERT_DESCRIPTION_HANDSHAKE_FAILURE, "handshake failure", "TLS 1.2 or newer"),
    ],
)
def test_other_alerts_are_named(api, alerting, alert, cause, advice):
    context = tls_context(NAME)
    context.sni_callback = lambda *_: alert
    error = api.webhook(alerting(context)).attempt_once()["last_error"]

    assert error.startswith(f"TLS error: the handshake with {NAME} failed (")
    assert error.endswith(f"{cause}).")
    assert advice in advise(None, error)


def test_a_tls_error_after_the_handshake_is_named(api, new_receiver):
    async def spoil(request, writer):
        # A record that cannot be decrypted, written beneath TLS.
        with writer.get_extra_info("socket").dup() as plain:
            plain.send(b"\x17\x03\x03\x00\x20" + bytes(32))

    error = api.webhook(new_receiver(spoil).url()).attempt_once()["last_error"]
    assert error.startswith("TLS error: the connection to 127.0.0.1 broke (decryption failed")
    assert "Check its logs" in advise(None, error)


@pytest.mark.parametrize("other", ["refused", "silent"])
@pytest.mark.slow
def test_of_several_addresses_behind_a_proxy_the_one_that_got_furthest_is_reported(
    start, proxy, new_receiver, names, other
):
    names.records[NAME] = ["127.0.0.1", "::1"]
    proxy.silent_for = {"[::1]"} if other == "silent" else set()
    receiver = new_receiver(tls=tls_context("b.hooks.test"))
    api = start(proxy_url=proxy.url, allow_networks="127.0.0.1/32,::1/128", timeout="2s").api
    error = api.webhook(receiver.url(host=NAME)).attempt_once()["last_error"]

    assert error == f"TLS error: the certificate of {NAME} is for another host name."
    assert len(proxy.asked) == 2


@VERSIONS
def test_an_endpoint_that_refuses_the_client_certificate(api, alerting, version):
    webhook = api.webhook(alerting(asking_for_a_certificate(version)), tls=client())
    errors = {webhook.attempt_once()["last_error"], webhook.do("ping")["error"]}
    assert errors == {f"TLS error: {NAME} refused the client certificate (unknown ca)."}


@VERSIONS
@pytest.mark.slow
def test_an_endpoint_that_refuses_the_client_certificate_and_sends_no_alert(
    api, new_receiver, version
):
    receiver = new_receiver(tls=asking_for_a_certificate(version))
    right = api.webhook(receiver.url(), "other", tls=client(ca=TEST_CA))
    assert right.attempt_once()["status"] == "delivered"
    error = api.webhook(receiver.url(), tls=client()).attempt_once()["last_error"]
    assert "refused the client certificate" in error
