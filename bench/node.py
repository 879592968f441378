"""Runs a Hookwell server. Its only non-default settings let it reach and trust the receiver."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from bench import pacer, processes
from bench.publisher import Load, publisher
from bench.workload import delivery_id, event
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port
from tests.support.servers import as_variables


class Cpu(NamedTuple):
    """The CPU seconds used so far."""

    loop: float
    store: float  # all other threads, and PostgreSQL's processes

    def __sub__(self, earlier):
        return Cpu(self.loop - earlier.loop, self.store - earlier.store)


class Node:
    def __init__(self, process, port, api, store, receiver):
        self.port, self.api, self.store, self._receiver = port, api, store, receiver
        self.token = self._post("/tokens", scope="publish")["token"]
        self.process = process
        # A wrapper, such as a profiler, may be the server's parent process or may have replaced
        # itself with the server.
        self._pid = next(
            pid
            for pid in processes.family(process.pid)
            if processes.arguments(pid)[:1] == [sys.executable]
        )

    def _post(self, path, **body):
        return self.api.post(path, json=body).raise_for_status().json()["data"]

    def add_webhooks(self, accounts, path, each=1, **fields):
        fields = {"url": f"{self._receiver.url}/{path}"} | fields
        return [
            self._post(f"/accounts/{account}/webhooks", **fields)["id"]
            for account in accounts
            for _ in range(each)
        ]

    def publishing(self, account, data, event_id):
        """Returns the path and body of the request that publishes this event."""
        return "/v1/events", event(account, data, id=event_id)

    def batching(self, events):
        return "/v1/events/batch", {"events": events}

    def deliveries(self, replies):
        webhooks, found = self.store.webhooks(), []
        for reply in replies:
            receipts = json.loads(reply.body)["data"]
            receipts = receipts if isinstance(receipts, list) else [receipts]
            for account, receipt in zip(reply.accounts, receipts, strict=True):
                found += [(account, delivery_id(one, receipt["id"])) for one in webhooks[account]]
        return found

    def arrivals(self, load):
        """Returns when each accepted event's deliveries arrived, and fails if any is missing."""
        self._receiver.wait_for(len(load.acceptances()) * load.fan_out)
        return self._receiver.arrivals([delivery for _, delivery in load.deliveries()])

    def rate(self, accounts, events, **shape):
        """Returns deliveries per second, from the first publish to the last arrival."""
        self._receiver.forget()
        load = Load(self, accounts, **shape).publish(events)
        arrivals = self.arrivals(load)
        return len(arrivals) / (max(arrivals) - load.started)

    def latencies(self, accounts, seconds, *, rate=pacer.RATE, disturbance=None):
        """Works like `pacer.latencies`, but fails if any event is missing."""
        times = pacer.latencies(
            self._receiver, self.publisher(), accounts, seconds, rate=rate, disturbance=disturbance
        )
        return pacer.all_arrived(times)

    def publisher(self):
        webhooks = self.store.webhooks()
        return publisher(
            self, lambda account, answer: delivery_id(webhooks[account][0], answer["data"]["id"])
        )

    def cpu(self):
        pids = processes.family(self._pid)
        loop = processes.main_thread_seconds(pids)
        return Cpu(loop, processes.cpu_seconds(pids) - loop + self.store.cpu_seconds())

    def peak_megabytes(self):
        return processes.peak_megabytes(processes.family(self._pid))

    def stop(self):
        """Stops the server gracefully, which waits for the attempts in flight."""
        if self.process.poll() is None:
            os.kill(self._pid, signal.SIGTERM)
            self.process.wait(120)


@contextmanager
def serve(store, receiver, folder, *, workers, wrapper, environment):
    port = free_port()
    settings = {
        "listen": f"127.0.0.1:{port}",
        "admin_key": ADMIN_KEY,
        "allow_networks": "127.0.0.1/32",
        "ca_file": receiver.ca_file,
        **store.settings,
    }
    command = [sys.executable, "-m", "hookwell", "serve", f"--workers={workers}"]
    log = folder / f"hookwell-{port}.log"
    with (
        log.open("w") as output,
        processes.running(
            [*shlex.split(wrapper), *command],
            env={"PATH": os.environ["PATH"], **as_variables(settings), **environment},
            cwd=folder,
            stdout=output,
            stderr=subprocess.STDOUT,
        ) as process,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}/v1",
            headers={"Authorization": f"Bearer {ADMIN_KEY}"},
            timeout=60,
            trust_env=False,
        ) as api,
    ):
        try:
            processes.wait_for_port(port, process)
            node = Node(process, port, api, store, receiver)
            yield node
        except Exception:
            print(f"The server's last output:\n{log.read_text()[-2000:]}", file=sys.stderr)
            raise
        if wrapper:
            node.stop()  # A graceful stop lets a profiler write its results.
