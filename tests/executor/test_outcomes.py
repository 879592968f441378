"""What an outcome says of pushback, and of failures whose cause may lie on this side."""

import errno
import socket
from types import SimpleNamespace

import pycurl
import pytest

from hookwell.domain.times import SECOND
from hookwell.outbound.failures import stopped_at
from tests.support.name_server import BROKEN, SILENT
from tests.support.network import free_port, tls_context
from tests.support.proxy import Proxy
from tests.support.receivers import hang, response

NAME = "a.hooks.test"


def test_pushback_is_a_429_or_a_503_with_a_valid_retry_after(rig, receiver):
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
        assert (outcome.pushback, outcome.retry_after) == expected, (status, retry_after)


@pytest.mark.parametrize(
    ("record", "stage", "looked_up"),
    [
        (["127.0.0.1"], None, True),
        (["127.0.0.2"], None, True),
        ([], None, True),
        (None, None, True),
        (BROKEN, "lookup", False),
        (SILENT, "lookup", False),
    ],
    ids=["found", "blocked", "no address", "NXDOMAIN", "SERVFAIL", "silent"],
)
def test_a_lookup_tells_of_the_name_servers_and_the_cache_tells_only_of_failure(
    rig, receiver, names, monkeypatch, record, stage, looked_up
):
    monkeypatch.setattr("hookwell.outbound.resolver._FAILURE_SECONDS", 60)
    names.records[NAME], names.ttl = record, 60
    webhook = rig.webhook(receiver.url(host=NAME))
    first, second = (rig.send(webhook, timeout=300 if record == SILENT else 9000) for _ in "12")
    assert (first.stopped_at, first.looked_up) == (stage, looked_up)
    assert (second.stopped_at, second.looked_up) == (stage, False)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_host_that_needs_no_name_server_is_not_looked_up(rig, receiver, host):
    outcome = rig.send(rig.webhook(receiver.url(host=host)))
    assert (outcome.status_code, outcome.looked_up) == (200, False)


def test_no_connection_in_time_stops_at_the_connection(rig):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        outcome = rig.send(rig.webhook(f"https://127.0.0.1:{mute.getsockname()[1]}"), timeout=200)
    assert (outcome.stopped_at, outcome.timed_out) == ("connection", True)


@pytest.mark.parametrize("os_error", [errno.ENETUNREACH, errno.EHOSTUNREACH])
def test_no_route_stops_at_the_connection(os_error):
    transfer = SimpleNamespace(  # loopback always has a route
        requests_begun=0, error_code=pycurl.E_COULDNT_CONNECT, os_error=os_error
    )
    assert stopped_at(transfer) == "connection"


def test_a_failure_that_shows_the_endpoint_was_reached_stops_nowhere(rig, new_receiver):
    for url, cause, timeout in [
        (f"https://127.0.0.1:{free_port()}", "Connection refused", 9 * SECOND),
        (new_receiver(tls=tls_context(NAME)).url(), "TLS error", 9 * SECOND),
        (new_receiver(hang, tls=False).url(), "did not answer", SECOND),
    ]:
        outcome = rig.send(rig.webhook(url), timeout=timeout)
        assert cause in outcome.error
        assert outcome.stopped_at is None


def test_a_proxy_that_fails_or_stays_silent_stops_at_the_connection(new_rig, background):
    proxy = Proxy(background)
    rig = new_rig(proxy_url=f"http://127.0.0.1:{proxy.port}")
    webhook = rig.webhook(f"https://127.0.0.1:{free_port()}")
    failed = rig.send(webhook)
    proxy.silent_for.add("127.0.0.1")
    silent = rig.send(webhook, timeout=SECOND)
    proxy.stop()
    assert ("answered 502" in failed.error, failed.stopped_at) == (True, "connection")
    assert (silent.timed_out, silent.stopped_at) == (True, "connection")
