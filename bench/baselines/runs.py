"""Starts the baselines, and measures them in the same way as Hookwell."""

import os
import shlex
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, contextmanager

from bench import pacer
from bench.baselines.common import WEBHOOK_ID
from bench.lab import temporary_folder
from bench.processes import Failed, running, synced_redis, wait_for_port
from bench.workload import DATA, accounts, delivery_id
from tests.support.network import free_port
from tests.support.postgres import PostgresServer
from tests.support.project import ROOT

CELERY, PGQUEUER = "bench.baselines.celery_app", "bench.baselines.pgqueuer_app"
WARM_UP_EVENTS = 100
AS_ROOT = {"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore:You're running the worker"}


class Baseline(ExitStack):
    def __init__(self, lab, **variables):
        super().__init__()
        self._receiver = lab.receiver
        self._variables = {
            "PATH": os.environ["PATH"],
            "BENCH_CA_FILE": str(lab.receiver.ca_file),
            **variables,
        }

    def start(self, *arguments, path="fast", **options):
        variables = {**self._variables, "BENCH_URL": f"{self._receiver.url}/{path}"}
        command = [sys.executable, "-m", *arguments]
        return self.enter_context(running(command, env=variables, cwd=ROOT, **options))

    def publishers(self, command, count, path="fast"):
        """Starts the publishers and waits until they are ready, so that startup is not timed."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        started = [self.start(*command, path=path, **pipes) for _ in range(count)]
        if not all(process.stdout.readline() for process in started):
            raise Failed(f"{command[0]} did not start")
        return started

    def publish(self, publishers, events):
        """Publishes the events, and returns the start time and the events' ids."""
        ids = [uuid.uuid4().hex for _ in range(events)]
        began = time.time()
        for n, process in enumerate(publishers):
            print(" ".join(ids[n :: len(publishers)]), file=process.stdin, flush=True)
        if any(process.wait(600) for process in publishers):
            raise Failed("a baseline's publisher failed")
        return began, ids

    def rate(self, publishers, events):
        self._receiver.forget()
        began, ids = self.publish(publishers, events)
        self._receiver.wait_for(events)
        arrivals = self._receiver.arrivals([delivery_id(WEBHOOK_ID, one) for one in ids])
        return events / (max(arrivals) - began)

    def warm_rate(self, command, publishers, events):
        """Measures the rate after a few warm-up events have shown that the workers are running."""
        first, *others = self.publishers(command, 1 + publishers)
        self.rate([first], WARM_UP_EVENTS)
        return self.rate(others, events)


@contextmanager
def _celery(lab):
    port = free_port()
    broker = f"redis://127.0.0.1:{port}"
    with (
        temporary_folder() as folder,
        running(synced_redis(port), cwd=folder, stdout=subprocess.DEVNULL) as server,
        Baseline(lab, CELERY_BROKER_URL=broker, **AS_ROOT) as baseline,
    ):
        wait_for_port(port, server)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=error"]
        tuning = shlex.split(lab.options.celery)
        for _ in range(lab.options.celery_workers):
            baseline.start(
                *("celery", "--quiet", "--app", CELERY, "worker", *alone, *tuning),
                stdout=subprocess.DEVNULL,
            )
        yield baseline, broker


def celery_rate(lab, events):
    with _celery(lab) as (baseline, _):
        return baseline.warm_rate([CELERY], lab.options.celery_publishers, events)


def celery_latencies(lab, seconds, *, behind_hanging=0, patience=30):
    from celery import Celery  # installed only for the cases that need it

    with _celery(lab) as (baseline, broker), Celery(broker=broker) as app:
        app.conf.broker_pool_limit = 64
        baseline.rate(baseline.publishers([CELERY], 1), WARM_UP_EVENTS)
        if behind_hanging:
            baseline.publish(baseline.publishers([CELERY], 2, "hang"), behind_hanging)

        def publish(account, event_id):
            task = (f"{lab.receiver.url}/timed", account, event_id, DATA)
            app.send_task("deliver", task, ignore_result=True)
            return delivery_id(WEBHOOK_ID, event_id)

        publish("account-0", "first")  # imports and connects
        return pacer.latencies(lab.receiver, publish, accounts(), seconds, patience)


def pgqueuer_rate(lab, events):
    batch = str(lab.options.pgqueuer_batch)
    with (
        closing(PostgresServer()) as server,
        Baseline(lab, BENCH_DATABASE=server.url(), BENCH_BATCH=batch) as baseline,
    ):
        if baseline.start(PGQUEUER, "install").wait(60):
            raise Failed("PgQueuer could not make its tables")
        for _ in range(lab.options.pgqueuer_workers):
            baseline.start(PGQUEUER, "work")
        return baseline.warm_rate([PGQUEUER, "publish"], 1, events)


def bare_curl_rate(lab, events):
    with Baseline(lab) as baseline:
        return baseline.rate(baseline.publishers(["bench.baselines.bare_curl"], 1), events)
