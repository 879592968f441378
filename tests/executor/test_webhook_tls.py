"""A webhook's client certificate and CA are used for that webhook only."""

import ssl

import pytest
import trustme

from hookwell.outbound.curl import handles
from tests.support.certificates import client, in_days, server_context, text
from tests.support.proxy import Proxy
from tests.support.receivers import response

PRIVATE = trustme.CA()
CA = {"ca": text(PRIVATE.cert_pem)}


@pytest.fixture(params=["direct", "proxied"])
def routed(request, new_rig, background):
    proxy = Proxy(background)
    yield new_rig(
        proxy_url=f"http://127.0.0.1:{proxy.port}" if request.param == "proxied" else None
    )
    proxy.stop()


def seen_by(receiver, headers=""):
    """Records each request's webhook, the name in its certificate, and its connection."""
    seen = []

    async def note(request, writer):
        tls = writer.get_extra_info("ssl_object")
        subject = dict(pair for (pair,) in (tls.getpeercert() or {}).get("subject", ()))
        sender = request.headers["x-hookwell-webhook-id"]
        seen.append((sender, subject.get("commonName"), tls, tls.session_reused))
        return response(200, headers=headers)

    receiver.answer = note
    return seen


@pytest.mark.parametrize("version", [pytest.param("TLSv1_2", marks=pytest.mark.slow), "TLSv1_3"])
@pytest.mark.parametrize("headers", ["", "Connection: close\r\n"], ids=["pooled", "resumed"])
def test_no_connection_or_session_passes_between_webhooks(routed, new_receiver, version, headers):
    receiver = new_receiver(tls=server_context(mode=ssl.CERT_OPTIONAL, version=version))
    seen, context = seen_by(receiver, headers), client("shared")
    settings = [context, None, context, client("other")]
    webhooks = [routed.webhook(receiver.url(), tls=tls) for tls in settings]
    names = dict(
        zip([one.id for one in webhooks], ["shared", None, "shared", "other"], strict=True)
    )

    for webhook in webhooks * 3:
        routed.send(webhook)
    if not headers:
        assert receiver.connections == 4  # each keeps its own
    routed.wait_for(routed.submit(*map(routed.send_request, webhooks * 4)))

    assert len(seen) == 28
    assert all(name == names[sender] for sender, name, _, _ in seen)
    assert len({(sender, tls) for sender, _, tls, _ in seen}) == len({one[2] for one in seen})
    # The plain webhook resumes its sessions, which shows that the server allows it.
    resuming = {name for _, name, _, resumed in seen if resumed}
    assert resuming == {None} if headers else resuming <= {None}


def test_a_ca_replaces_the_public_cas_for_its_webhook_only(routed, new_receiver, receiver):
    private = new_receiver(tls=server_context(PRIVATE))
    misnamed = new_receiver(tls=server_context(PRIVATE, names=["other.test"]))
    other_ca = {"ca": text(trustme.CA().cert_pem)}
    for _ in range(2):  # the second time, there are connections to be taken by mistake
        for peer, tls, cause in [
            (private, CA, None),
            (private, None, "was issued by an unknown CA"),
            (private, client(), "was issued by an unknown CA"),
            (private, other_ca, "was not issued by the webhook's CA (ca)"),
            (receiver, None, None),
            (receiver, CA, "was not issued by the webhook's CA (ca)"),
            (misnamed, CA, "is for another host name"),
        ]:
            error = routed.send(routed.webhook(peer.url(), tls=tls)).error
            assert cause in error if cause else error is None
    assert len({request.connection for request in private.requests}) == 2


def test_an_intermediate_or_the_servers_own_certificate_can_be_the_ca(rig, new_receiver):
    intermediate = PRIVATE.create_child_ca()
    own, context = intermediate.issue_cert("127.0.0.1"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    own.configure_cert(context)
    receiver = new_receiver(tls=context)
    for blob in (PRIVATE.cert_pem, intermediate.cert_pem, own.cert_chain_pems[0]):
        assert rig.send(rig.webhook(receiver.url(), tls={"ca": text(blob)})).error is None


def test_a_changed_certificate_is_used_at_once(routed, new_receiver):
    receiver = new_receiver(tls=server_context(mode=ssl.CERT_OPTIONAL))
    seen, webhook = seen_by(receiver), routed.webhook(receiver.url())
    for tls in (client("old"), client("new"), None):
        webhook.credentials = routed.webhook(receiver.url(), tls=tls).credentials
        webhook.revision += 1
        routed.send(webhook)
    assert [name for _, name, _, _ in seen] == ["old", "new", None]


def test_connections_outlive_the_few_handles_that_are_kept(rig, new_receiver, monkeypatch):
    monkeypatch.setattr(handles, "_MAX_HANDLES", 2)
    receiver = new_receiver(tls=server_context(mode=ssl.CERT_REQUIRED))
    seen = seen_by(receiver)
    for webhook in [rig.webhook(receiver.url(), tls=client(name)) for name in "abcd"] * 2:
        rig.send(webhook)
    assert ([name for _, name, _, _ in seen], receiver.connections) == (list("abcdabcd"), 4)


def test_an_expired_certificate_is_named(rig, receiver):
    ending = client(not_after=in_days(2))
    for tls, what in [
        (ending | CA, "client certificate"),
        (client() | {"ca": ending["client_certificate"]}, "CA certificate (ca)"),
    ]:
        outcome = rig.send(rig.webhook(receiver.url(), tls=tls), at=int(in_days(3).timestamp()))
        assert f"the webhook's {what} expired on {in_days(2):%F}." in outcome.error
    assert receiver.connections == 0


def test_a_setting_that_openssl_rejects_fails_only_its_webhook(routed, receiver):
    for change in ({"client_key": client()["client_key"]}, {"client_key": "junk"}):
        outcome = routed.send(routed.webhook(receiver.url(), tls=client() | change))
        assert "the webhook's client certificate or key cannot be used" in outcome.error
        assert not outcome.not_connected
        assert routed.send(routed.webhook(receiver.url())).error is None
