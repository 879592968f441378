"""When a send request starts, and how it comes back if it does not start."""

import hmac

import pytest

from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.http.signing import Secret, Signer
from hookwell.domain.times import SECOND
from hookwell.domain.vault import Vault
from tests.support.receivers import hang


def test_a_request_is_signed_with_the_time_in_its_send_request(rig, receiver):
    assert rig.send(rig.webhook(receiver.url())).status_code == 200
    (request,) = receiver.requests
    signature = hmac.new(b"s" * 32, b"5." + request.body, "sha256").hexdigest()
    assert request.headers["x-hookwell-signature"] == f"t=5,v1={signature}"


@pytest.mark.parametrize("length", [16, 63, 64, 65, 255])
def test_signatures_match_the_hmac_module_for_any_secret_length(length):
    secret = ("abcdefg!" * 32)[:length]
    branded, _ = Signer([Secret(secret)]).sign("id", b"[1]", 5 * SECOND)
    assert branded == f"t=5,v1={hmac.new(secret.encode(), b'5.[1]', 'sha256').hexdigest()}"


def test_a_request_never_starts_after_its_start_by(rig, receiver):
    assert rig.send(rig.webhook(receiver.url()), start_within=-0.001) == NotSent()
    assert receiver.connections == 0


def test_a_slow_lookup_uses_up_the_timeout_but_not_the_time_to_start(rig, receiver, names):
    names.records["a.hooks.test"], names.delay, receiver.answer = ["127.0.0.1"], 0.8, hang
    webhook = rig.webhook(receiver.url(host="a.hooks.test"))
    rig.permit(60)
    outcome = rig.send(webhook, start_within=0.6, timeout=2 * SECOND)
    assert outcome.timed_out
    assert 2000 <= outcome.duration_ms < 2800


def test_each_request_has_its_own_timeout(rig, receiver):
    gate, webhook = receiver.gate(), rig.webhook(receiver.url())
    patient, hasty = rig.submit(rig.send_request(webhook), rig.send_request(webhook, timeout=200))
    assert "within 200ms" in rig.wait_for([hasty])[0].error
    gate.open()
    assert rig.wait_for([patient])[0].status_code == 200


def test_credentials_are_decrypted_once_for_each_revision_until_a_recall(rig, receiver):
    opened, open_ = [], rig.vault.open
    rig.vault.open = lambda sealed: opened.append(sealed) or open_(sealed)
    webhook = rig.webhook(receiver.url("/old"))
    rig.send(webhook), rig.send(webhook)
    webhook.url, webhook.revision = receiver.url("/new"), 2
    rig.send(webhook), rig.send(webhook)
    assert [request.path for request in receiver.requests] == ["/old", "/old", "/new", "/new"]
    assert len(opened) == 2

    rig.background.call(rig.executor.recall, [webhook.pk])
    assert (rig.send(webhook).status_code, len(opened)) == (200, 3)


def test_a_ping_leaves_the_kept_target_alone(rig, receiver):
    webhook, newer = rig.webhook(receiver.url("/old")), rig.webhook(receiver.url("/new"))
    newer.pk, newer.revision = webhook.pk, 2
    rig.send(webhook)
    rig.ping(newer)
    rig.send(webhook)
    assert [request.path for request in receiver.requests] == ["/old", "/new", "/old"]
    assert len(rig.results) == 2


def test_a_webhook_that_cannot_be_sent_to_fails_alone_and_gives_nothing_away(rig, receiver):
    sound, sealed_elsewhere = rig.webhook(receiver.url()), rig.webhook(receiver.url())
    sealed_elsewhere.credentials = Vault(["other" * 8]).seal(rig.vault.open(sound.credentials))
    unforeseen = rig.webhook("https://127.0.0.1:MARKER/")
    send_requests = map(rig.send_request, (sealed_elsewhere, unforeseen, sound))
    assert rig.wait_for(rig.submit(*send_requests))[:2] == [
        NotSent(
            f"webhook {sealed_elsewhere.id} cannot be read: this node lacks its encryption key"
        ),
        NotSent("an unexpected error in the executor (Invalid)"),
    ]
    assert len(receiver.requests) == 1


def test_an_urgent_request_overtakes_large_bodies_that_wait_for_the_socket(rig, new_receiver):
    receiver, data = new_receiver(tls=False), b'"%b"' % (b"x" * 1_000_000)
    webhook = rig.webhook(receiver.url())
    large, urgent = (
        [rig.send_request(webhook, data, priority=1) for _ in range(30)],
        rig.send_request(webhook),
    )
    rig.background.call(lambda: (rig.executor.submit(large), rig.executor.submit([urgent])))
    rig.wait_for([send_request.id for _, send_request in (*large, urgent)])

    whole = [request.body.endswith(data + b"}") for request in receiver.requests]
    assert whole.count(True) == 30
    assert whole.index(False) < 15


def test_an_urgent_request_overtakes_those_that_wait_in_the_child(real, receiver):
    webhook = real.webhook(receiver.url())
    with real.child_stopped():
        ids = real.submit(*(real.send_request(webhook, priority=1) for _ in range(200)))
        (urgent,) = real.submit(real.send_request(webhook))
    assert {outcome.status_code for outcome in real.wait_for([*ids, urgent])} == {200}
    assert list(dict(real.results)).index(urgent) < 50


def test_a_recall_gives_back_what_has_not_started_and_nothing_else(real, receiver):
    gate = receiver.gate()
    webhook, other = real.webhook(receiver.url()), real.webhook(receiver.url())
    started = real.submit(real.send_request(webhook))
    receiver.wait_for()
    with real.child_stopped():
        waiting = real.submit(*(real.send_request(webhook) for _ in range(5)))
        others = real.submit(real.send_request(other))
        real.background.call(real.executor.recall, [webhook.pk])
    gate.open()

    assert real.wait_for(waiting) == [NotSent()] * 5
    assert [outcome.status_code for outcome in real.wait_for(started + others)] == [200, 200]
    assert len(receiver.requests) == 2


def test_a_recall_reaches_requests_that_wait_for_the_child_to_start(new_rig, receiver):
    rig = new_rig(started=False)
    webhook, send_request = rig.send_request(rig.webhook(receiver.url()))

    def submit_and_recall():
        rig.executor.submit([(webhook, send_request)])
        rig.executor.recall([webhook.pk])
        return list(rig.results)

    assert rig.background.call(submit_and_recall) == []
    assert rig.wait_for([send_request.id]) == [NotSent()]
