"""An executor without a server. A test submits send requests and reads their results."""

import itertools
import os
import signal
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import uvloop

from hookwell.domain.endpoints.message import Message
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.send_requests import SendRequest
from hookwell.domain.http.signing import Secret
from hookwell.domain.times import SECOND
from hookwell.domain.vault import Vault
from hookwell.executor.client import Executor
from hookwell.executor.supervisor import launch_process
from hookwell.outbound.config import SenderConfig
from hookwell.outbound.timing import FreezeDetector
from tests.support.executors import InProcessChild
from tests.support.network import TEST_CA, Background
from tests.support.processes import is_stopped
from tests.support.waiting import eventually


class Rig:
    def __init__(self, config, launch):
        self.background, self.vault = Background(uvloop.new_event_loop), Vault(["k" * 32])
        self.children, self.results = [], []
        self._numbers = itertools.count(1)

        def launch_and_note(end):
            self.children.append(launch(end))
            return self.children[-1]

        self.executor = self.background.call(Executor, config, self.vault, launch_and_note)
        self.executor.on_results = self.results.extend

    def webhook(self, url, **credentials):
        sealed = self.vault.seal(Credentials([Secret("s" * 32)], {}, **credentials))
        pk = next(self._numbers)
        unset = {"wire": None, "format": "envelope", "timeout": None}
        return SimpleNamespace(
            pk=pk, id=f"w{pk}", account="acme", url=url, credentials=sealed, revision=1, **unset
        )

    def send_request(
        self, webhook, data=b"1", start_within=60, timeout=60 * SECOND, priority=0.0, at=5
    ):
        """`at` is the node's time, in seconds."""
        number = next(self._numbers)
        message = Message(
            delivery_id=f"d{number}", event_type="a.b", event_id="e1", occurred_at=0, data=data
        )
        start_by = time.monotonic() + start_within
        return webhook, SendRequest(
            number, webhook.pk, message, at * SECOND, start_by, timeout, priority
        )

    def submit(self, *send_requests):
        self.background.call(self.executor.submit, send_requests)
        return [send_request.id for _, send_request in send_requests]

    def permit(self, seconds):
        self.background.call(self.executor.renew, time.monotonic() + seconds)

    def wait_for(self, ids):
        eventually(lambda: dict(self.results).keys() >= set(ids), timeout=60)
        results = dict(self.results)
        return [results[request_id] for request_id in ids]

    def send(self, webhook, **options):
        return self.wait_for(self.submit(self.send_request(webhook, **options)))[0]

    def ping(self, webhook):
        _, send_request = self.send_request(webhook)

        async def unchanged():
            pass

        async def ping():
            return await self.executor.ping(
                webhook, send_request.message, send_request.now, unchanged
            )

        return self.background.run(ping())

    @contextmanager
    def child_stopped(self):
        """Suspends the child, so that everything submitted in the block reaches it at once."""
        pid = self.children[-1].pid
        os.kill(pid, signal.SIGSTOP)
        eventually(lambda: is_stopped(pid))
        yield
        self.background.call(lambda: None)  # after what the loop has yet to write
        os.kill(pid, signal.SIGCONT)

    def close(self):
        self.background.run(self.executor.close())
        self.background.close()
        assert len(dict(self.results)) == len(self.results), "a send request had two results"


@pytest.fixture
def new_rig(names, tmp_path, request, monkeypatch):
    TEST_CA.cert_pem.write_to_path(tmp_path / "authority.pem")
    # On a busy machine the test process may freeze. This patch does not affect a real child.
    monkeypatch.setattr(FreezeDetector, "any_since", lambda self, moment: False)

    def new_rig(launch=InProcessChild, proxy_url=None, started=True):
        config = SenderConfig(
            brand="Hookwell",
            timeout=10 * SECOND,
            allow_http=True,
            allow_networks=["127.0.0.1/32"],
            dns_servers=[names.address],
            proxy_url=proxy_url,
            ca_bundle=str(tmp_path / "authority.pem"),
            max_connections=512,
        )
        rig = Rig(config, launch)
        request.addfinalizer(rig.close)
        if started:
            rig.background.run(rig.executor.start())
        return rig

    return new_rig


@pytest.fixture
def rig(new_rig):
    return new_rig()


@pytest.fixture
def real(new_rig):
    """A rig whose executor runs in a real child process."""
    return new_rig(launch_process)
