"""Postponing the parsing of requests during a burst."""

import asyncio

import pytest

from hookwell.inbound import bursts, connection
from tests.support.raw_http import head
from tests.support.waiting import eventually


def test_parsing_waits_while_a_connection_is_accepted_in_every_pass(monkeypatch):
    monkeypatch.setattr(bursts, "_ACCEPTING_SECONDS", 3600)

    async def main():
        pacing, parsed = bursts.Bursts(), []
        assert pacing.has_room()
        await asyncio.sleep(0)
        assert pacing.has_room()
        for number in range(20):
            pacing.note_connection()
            await asyncio.sleep(0)
            assert not pacing.has_room()
            pacing.postpone(lambda number=number: parsed.append(number))
        assert parsed == []
        for _ in range(4):
            await asyncio.sleep(0)
        assert parsed == list(range(20))

    asyncio.run(main())


def test_connections_that_bring_only_publishes_do_not_delay_parsing(monkeypatch):
    monkeypatch.setattr(bursts, "_ACCEPTING_SECONDS", 1e12)

    async def main():
        pacing, parsed = bursts.Bursts(), []
        for _ in range(40):
            pacing.postpone(lambda: parsed.append(1))
        for _ in range(10):
            pacing.note_connection()
            await asyncio.sleep(0)
        assert len(parsed) == 40

    asyncio.run(main())


@pytest.fixture
def postponed(monkeypatch):
    """Postpones every request that may be postponed, and collects the parsing callbacks."""
    found = []
    monkeypatch.setattr(bursts.Bursts, "has_room", lambda self: False)
    monkeypatch.setattr(bursts.Bursts, "postpone", lambda self, parse: found.append(parse))
    return found


@pytest.mark.sqlite
@pytest.mark.parametrize("path", ["/healthz", "/livez"])
def test_a_health_check_is_never_postponed(connect, postponed, path):
    client = connect().send(head(f"GET {path}"))
    eventually(lambda: postponed or not client.is_quiet())
    assert not postponed


@pytest.mark.sqlite
def test_postponing_a_request_does_not_count_towards_its_timeout(server, connect, postponed):
    client = connect().send(head("GET /v1/accounts"))
    (parse,) = eventually(lambda: postponed)
    server.background.call(parse.__self__.pass_time, connection.NO_PROGRESS_SECONDS + 1)
    server.background.call(parse)
    assert client.answer().status == 200
