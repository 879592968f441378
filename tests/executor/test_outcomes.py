"""How an outcome reports backpressure, and failures that may be on Hookwell's side."""

import errno
import socket
from types import SimpleNamespace

import pycurl
import pytest

from hookwell.domain.times import SECOND
from hookwell.outbound.failures import not_connected
from tests.support.name_server import BROKEN
from tests.support.network import free_port, tls_context
from tests.support.proxy import Proxy
from tests.support.receivers import hang, response

NAME = "a.hooks.test"


def test_backpressure_is_a_429_or_a_503_with_a_valid_retry_after(rig, receiver):
    webhook = rig.webhook(receiver.url())
    for status, retry_after, expected in [
        (429, None, (True, 0)),
        (429, "7", (True, 7000)),
        (503, "0", (True, 0)),
        (503, "Sun, 06 Nov 1994 08:49:37 GMT", (True, 0)),
        (503, "soon", (False, 0)),
        (503, None, (False, 0)),
        (500, "7", (False, 0)),
    ]:
        header = f"Retry-After: {retry_after}\r\n" if retry_after else ""
        receiver.answer = response(status, headers=header)
        outcome = rig.send(webhook)
        assert (outcome.throttled, outcome.retry_after) == expected, (status, retry_after)


def test_many_broken_zones_share_their_control_questions(rig, receiver, names, monkeypatch):
    monkeypatch.setattr("hookwell.outbound.dns.name_server_check._GAP_SECONDS", 2)
    hosts = [f"host-{number}.hooks.test" for number in range(20)]
    names.records = dict.fromkeys(hosts, BROKEN)
    ids = rig.submit(*(rig.send_request(rig.webhook(receiver.url(host=host))) for host in hosts))
    assert all("DNS lookup" in one.error and not one.not_connected for one in rig.wait_for(ids))
    assert 1 <= len(set(names.asked) - set(hosts)) <= 3


@pytest.mark.parametrize("record", [["127.0.0.2"], [], None], ids=["blocked", "empty", "NXDOMAIN"])
def test_a_clear_answer_needs_no_control_question(rig, receiver, names, monkeypatch, record):
    monkeypatch.setattr("hookwell.outbound.dns.resolver._SLOW_SECONDS", 60)
    names.records[NAME] = record
    assert rig.send(rig.webhook(receiver.url(host=NAME))).error
    assert set(names.asked) == {NAME}


def test_failing_name_servers_are_our_fault_for_a_token_url_too(rig, receiver, names):
    names.down = BROKEN
    auth = {"type": "oauth2", "client_id": "a", "client_secret": "b"}
    webhook = rig.webhook(receiver.url(), auth=auth | {"token_url": receiver.url(host=NAME)})
    assert rig.send(webhook).fault == "the name servers fail for every host"


def test_a_connect_timeout_counts_as_not_connected(rig):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        outcome = rig.send(rig.webhook(f"https://127.0.0.1:{mute.getsockname()[1]}"), timeout=200)
    assert (outcome.not_connected, outcome.timed_out) == (True, True)


@pytest.mark.parametrize("os_error", [errno.ENETUNREACH, errno.EHOSTUNREACH])
def test_an_unreachable_network_counts_as_not_connected(os_error):
    transfer = SimpleNamespace(  # loopback always has a route
        requests_begun=0, error_code=pycurl.E_COULDNT_CONNECT, os_error=os_error
    )
    assert not_connected(transfer)


def test_a_failure_after_reaching_the_endpoint_counts_as_connected(rig, new_receiver):
    for url, cause, timeout in [
        (f"https://127.0.0.1:{free_port()}", "Connection refused", 9 * SECOND),
        (new_receiver(tls=tls_context(NAME)).url(), "TLS error", 9 * SECOND),
        (new_receiver(hang, tls=False).url(), "did not answer", SECOND),
    ]:
        outcome = rig.send(rig.webhook(url), timeout=timeout)
        assert cause in outcome.error
        assert not outcome.not_connected


def test_a_proxy_that_fails_or_stays_silent_counts_as_not_connected(new_rig, background):
    proxy = Proxy(background)
    rig = new_rig(proxy_url=f"http://127.0.0.1:{proxy.port}")
    webhook = rig.webhook(f"https://127.0.0.1:{free_port()}")
    failed = rig.send(webhook)
    proxy.silent_for.add("127.0.0.1")
    silent = rig.send(webhook, timeout=SECOND)
    proxy.stop()
    assert ("answered 502" in failed.error, failed.not_connected) == (True, True)
    assert (silent.timed_out, silent.not_connected) == (True, True)
