"""One run: publish for a while, and count at the receiver until the last delivery."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from bench.receiver import nginx_receiver, wait_for_port
from tests.support.network import free_port
from tests.support.postgres import PostgresServer

WEBHOOKS = 20
DATA = {"invoice": 1007, "lines": [{"sku": f"sku-{n:04}", "note": "x" * 70} for n in range(10)]}
DRAIN_SECONDS = 120


@dataclass
class Case:
    name: str
    batch: int | None
    connections: int


def deliveries_per_second(case, options, tools):
    with tempfile.TemporaryDirectory(prefix="hookwell-bench-") as name:
        folder = Path(name)
        with (
            nginx_receiver(tools["nginx"], folder) as receiver,
            database_settings(options.database) as database,
            hookwell(folder, receiver, database, options.workers) as api,
        ):
            webhooks = [
                post(api, f"/accounts/account-{n}/webhooks", url=f"{receiver.url}/{n}")["id"]
                for n in range(WEBHOOKS)
            ]
            token = post(api, "/tokens", scope="publish")["token"]
            started = time.time()
            accepted = publish(tools["wrk"], case, options.seconds, folder, api.base_url, token)
            wait_until_delivered(api, webhooks)
        arrivals = receiver.arrivals()
    if len(arrivals) < accepted:
        raise SystemExit(f"{accepted} events were accepted, but only {len(arrivals)} arrived")
    return len(arrivals) / (max(arrivals.values()) - started)


@contextmanager
def database_settings(kind):
    if kind == "sqlite":
        yield {}
        return
    with closing(PostgresServer()) as server:
        yield {
            "HOOKWELL_DATABASE_URL": server.url(),
            "HOOKWELL_ENCRYPTION_KEY": secrets.token_hex(16),
        }


@contextmanager
def hookwell(folder, receiver, database, workers):
    """A server with default settings, but for trusting and reaching the receiver."""
    port, key = free_port(), secrets.token_hex(16)
    environment = {
        "PATH": os.environ["PATH"],
        "HOOKWELL_LISTEN": f"127.0.0.1:{port}",
        "HOOKWELL_ADMIN_KEY": key,
        "HOOKWELL_ALLOW_NETWORKS": "127.0.0.1/32",
        "HOOKWELL_CA_FILE": str(receiver.authority),
        "HOOKWELL_LOG_LEVEL": "warning",
        **database,
    }
    command = [sys.executable, "-m", "hookwell", "serve", f"--workers={workers}"]
    with subprocess.Popen(
        command, env=environment, cwd=folder, stdout=subprocess.DEVNULL
    ) as server:
        try:
            wait_for_port(port, server)
            headers = {"Authorization": f"Bearer {key}"}
            url = f"http://127.0.0.1:{port}/v1"
            with httpx.Client(base_url=url, headers=headers, trust_env=False) as api:
                yield api
        finally:
            server.terminate()


def post(api, path, **body):
    return api.post(path, json=body).raise_for_status().json()["data"]


def publish(wrk, case, seconds, folder, base_url, token):
    """Returns how many events were acknowledged."""
    events = [
        {"account": f"account-{n % WEBHOOKS}", "event": "invoice.paid", "data": DATA}
        for n in range(case.batch or WEBHOOKS)
    ]
    bodies = [{"events": events}] if case.batch else events
    (folder / "bodies").write_text("".join(json.dumps(body) + "\n" for body in bodies))
    url = f"{base_url}events{'/batch' if case.batch else ''}"
    script = Path(__file__).with_name("publish.lua")
    load = ["-t1", f"-c{case.connections}", f"-d{seconds}s", "--timeout=30s", "-s", script]
    output = subprocess.check_output([wrk, *load, url, "--", folder / "bodies", token], text=True)
    requests, failed = map(int, output.splitlines()[-1].split())
    if failed:
        raise SystemExit(f"{failed} of {requests} publish requests failed")
    return requests * (case.batch or 1)


def wait_until_delivered(api, webhooks):
    deadline = time.monotonic() + DRAIN_SECONDS
    for webhook in webhooks:
        path = f"/webhooks/{webhook}/deliveries?status=pending&limit=1"
        while api.get(path).raise_for_status().json()["data"]:
            if time.monotonic() > deadline:
                raise SystemExit(f"deliveries were still pending after {DRAIN_SECONDS}s")
            time.sleep(0.25)
