"""A new connection to a known host resumes its TLS session, for a limited time."""

from hookwell.outbound.curl import client as curl_client
from tests.support.certificates import server_context
from tests.support.receivers import response

HOSTS = 60  # libcurl's own cache holds 25


def closing_receiver(new_receiver):
    """Returns a receiver, and a list of whether each request resumed its session."""
    receiver, resumed = new_receiver(tls=server_context(names=["*.many.test"])), []

    async def note(request, writer):
        resumed.append(writer.get_extra_info("ssl_object").session_reused)
        return response(200, headers="Connection: close\r\n")

    receiver.answer = note
    return receiver, resumed


def webhook_of(rig, names, receiver, account):
    names.records[f"{account}.many.test"] = ["127.0.0.1"]
    webhook = rig.webhook(receiver.url(host=f"{account}.many.test"))
    webhook.account = account
    return webhook


def test_each_of_many_hosts_resumes_its_own_session(rig, names, new_receiver):
    receiver, resumed = closing_receiver(new_receiver)
    webhooks = [webhook_of(rig, names, receiver, f"a{n}") for n in range(HOSTS)]
    for _ in range(2):
        outcomes = rig.wait_for(rig.submit(*map(rig.send_request, webhooks)))
        assert {outcome.status_code for outcome in outcomes} == {200}
    assert resumed == [False] * HOSTS + [True] * HOSTS


def test_the_certificate_is_checked_again_when_the_cache_expires(
    rig, names, new_receiver, monkeypatch
):
    monkeypatch.setattr(curl_client, "_CACHE_SECONDS", 0)
    receiver, resumed = closing_receiver(new_receiver)
    webhook = webhook_of(rig, names, receiver, "acme")
    assert [rig.send(webhook).status_code for _ in range(3)] == [200] * 3
    assert resumed == [False] * 3
