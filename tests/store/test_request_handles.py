"""The database handles that requests use."""

import asyncio
import threading

import pytest

from hookwell.store.db import sharing
from hookwell.store.db.scans import Unfinished
from hookwell.store.db.sharing import Requester


@pytest.mark.sqlite
def test_requests_give_way_to_a_write_without_blocking_the_event_loop(installation, monkeypatch):
    monkeypatch.setattr(sharing, "_PAUSE_SECONDS", 1)
    database, go_on = installation.database, threading.Event()

    def read_as(tenant):
        return asyncio.create_task(database.for_tenant(tenant).read(lambda conn: tenant))

    async def main():
        writing = asyncio.create_task(database.write(lambda conn: go_on.wait(60)))
        reads = [read_as("acme"), read_as("other")]
        try:
            await asyncio.sleep(0.2)
            assert not any(read.done() for read in reads)
            assert await asyncio.gather(*reads) == ["acme", "other"]
        finally:
            go_on.set()
            await writing

    asyncio.run(main())


@pytest.mark.sqlite
def test_only_a_requests_own_handle_checks_its_token_before_each_transaction(installation):
    steps = []

    async def check_token():
        steps.append("check")

    def scan_in_two_windows(conn):
        steps.append("read")
        if steps.count("read") == 1:
            raise Unfinished

    async def main():
        handle = installation.database.on_behalf_of(Requester("a token", check_token))
        await handle.read(scan_in_two_windows)
        await handle.for_tenant("acme").write(lambda conn: steps.append("write"))
        await installation.database.write(lambda conn: steps.append("the server's write"))

    asyncio.run(main())
    assert steps == ["check", "read", "check", "read", "check", "write", "the server's write"]
