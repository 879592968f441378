"""The two systems under test, and the faults that each can suffer."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support.api import Api, noise
from tests.support.application import Application
from tests.support.databases import Postgres, Sqlite
from tests.support.network import free_port
from tests.support.postgres import PostgresServer
from tests.support.processes import is_alive, running
from tests.support.project import ROOT
from tests.support.relay import Relay
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

TIMEOUT_SECONDS, LEASE_SECONDS = 3, 7


class Node:
    def __init__(self, folder, settings, module, role="all"):
        self.role, self.url = role, f"http://127.0.0.1:{free_port()}"
        self.runs = []
        self._folder, self._module = folder, module
        self._settings = settings | {"listen": self.url.removeprefix("http://")}
        self.start()

    @property
    def run(self):
        return self.runs[-1]

    def start(self):
        """Returns at once, so that a fault can also hit a node that is still starting."""
        command = [sys.executable, "-m", *self._module, "serve", "--role", self.role]
        environment = {"PYTHONPATH": str(ROOT)}
        self.runs.append(
            ServerProcess(self._settings, self._folder, command, environment=environment)
        )

    def is_healthy(self):
        if self.run.process.poll() is not None:
            # Like a supervisor, restart a node that found no database when it started.
            assert (
                "Cannot use the database" in self.run.errors or "unavailable" in self.run.errors
            ), self.run.errors
            self.start()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        return False


class System:
    def __init__(self, mailbox, chance, cause_a_pause):
        self.mailbox, self.chance, self.cause_a_pause = mailbox, chance, cause_a_pause

    def wait_until_healthy(self):
        for node in self.nodes:
            eventually(node.is_healthy, timeout=90)

    def pause(self, shortest, longest):
        time.sleep(self.chance.uniform(shortest, longest))

    def expect_503(self, node):
        body = {"account": "probe", "event": "probe", "data": noise(1_000_000)}
        eventually(lambda: Api(node.url).status("POST", "/events", body) == 503)

    def sigkill(self):
        node = self.chance.choice(self.nodes)
        node.run.kill()
        node.start()
        if self.chance.random() < 0.2:
            self.pause(0, 2)
            node.run.kill()
            node.start()

    def freeze_past_the_lease(self):
        """Freezes the whole node, as on a paused machine, or everything except its executor."""
        run = self.chance.choice(self.nodes).run
        send = self.chance.choice([run.signal_all, run.process.send_signal])
        send(signal.SIGSTOP)
        self.pause(LEASE_SECONDS + 1, LEASE_SECONDS + 3)
        send(signal.SIGCONT)

    def executor_killed(self):
        os.kill(self._an_executor(), signal.SIGKILL)

    def executor_frozen(self):
        """Freezes the executor until its node kills it, or so briefly that it survives."""
        pid = self._an_executor()
        os.kill(pid, signal.SIGSTOP)
        if self.chance.random() < 0.5:
            eventually(lambda: not is_alive(pid), timeout=60)
        else:
            self.pause(1.5, TIMEOUT_SECONDS)
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)

    def evaluators_killed(self):
        for node in self.nodes:
            for pid in running("hookwell.evaluator", node.run.pids()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)

    def _an_executor(self):
        delivering = [node for node in self.nodes if node.role != "api"]
        return self.chance.choice(delivering).run.executor_pid()

    def rolling_restart(self):
        for node in self.nodes:
            assert node.run.stop() == 0, node.run.errors
            node.start()
            eventually(node.is_healthy, timeout=90)

    def smtp_down(self):
        self.mailbox.stop()
        self.cause_a_pause()
        self.pause(0.5, 2)
        self.mailbox.start()

    def close(self):
        for node in self.nodes:
            node.run.kill()


class Cluster(System):
    FAULTS = {  # noqa: RUF012 - how often each is drawn
        "sigkill": 7,
        "freeze_past_the_lease": 2,
        "executor_killed": 2,
        "executor_frozen": 2,
        "evaluators_killed": 1,
        "rolling_restart": 1,
        "restart_postgresql": 1,
        "crash_postgresql": 1,
        "cut_connections": 4,
        "leave_connections_hanging": 1,
        "smtp_down": 1,
    }
    STORED_AT = "extract(epoch FROM pg_xact_commit_timestamp(attempts.xmin)) * 1000"

    def __init__(self, folder, background, settings, module, *shared):
        super().__init__(*shared)
        self.server = PostgresServer("track_commit_timestamp=on")
        self.database = Postgres(self.server, folder / "data")
        self.application = Application(folder, self.server)
        self.relays = [Relay(background, self.server.port) for _ in range(3)]
        settings = settings | self.database.settings
        self.nodes = [
            Node(
                folder,
                settings
                | {
                    "database_url": self.server.url(self.database.name, relay.port),
                    "outbox_url": self.server.url(self.application.name, relay.port),
                },
                module,
                role,
            )
            for relay, role in zip(self.relays, ["all", "api", "worker"], strict=True)
        ]

    def restart_postgresql(self, how=signal.SIGINT):
        self.server.stop(how)
        self.expect_503(self.nodes[0])
        self.pause(0, self.chance.choice([1, 1, LEASE_SECONDS + 2]))
        self.server.start()

    def crash_postgresql(self):
        self.restart_postgresql(signal.SIGQUIT)

    def cut_connections(self):
        for _ in range(self.chance.randint(1, 5)):
            self.chance.choice(self.relays).cut()
            self.pause(0, 0.3)

    def leave_connections_hanging(self):
        self.chance.choice(self.relays).leave_hanging()
        self.pause(4, 6)

    def close(self):
        super().close()
        self.server.close()


class Single(System):
    FAULTS = {  # noqa: RUF012
        "sigkill": 8,
        "freeze_past_the_lease": 1,
        "executor_killed": 2,
        "executor_frozen": 2,
        "evaluators_killed": 1,
        "rolling_restart": 3,
        "full_disk": 4,
        "smtp_down": 2,
    }
    STORED_AT = "attempts.started_at"  # there is no lease to lose

    def __init__(self, folder, background, settings, module, *shared):
        super().__init__(*shared)
        self.disk = folder / "disk"
        self.disk.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=4g", "tmpfs", self.disk]
        self.mounted = (
            os.geteuid() == 0 and subprocess.run(mount, capture_output=True).returncode == 0
        )
        self.database = Sqlite(self.disk / "data")
        self.application = Application(folder)
        settings = settings | self.database.settings | {"outbox_url": self.application.url}
        self.nodes = [Node(folder, settings, module)]

    def full_disk(self):
        with self._no_room():
            self.expect_503(self.nodes[0])
            self.pause(0.5, 3)

    @contextmanager
    def _no_room(self):
        """Filling a real disk needs root. Without root, a limit on file size makes writes fail."""
        if self.mounted:
            eventually(self._shrink)
            with suppress(OSError), (self.disk / "filler").open("wb", buffering=0) as filler:
                for _ in range(1024):
                    filler.write(bytes(4096))
            yield
            assert self._resize("4g")
            (self.disk / "filler").unlink()
        else:
            pid, limit = self.nodes[0].run.process.pid, resource.RLIMIT_FSIZE
            before = resource.prlimit(pid, limit, (1, resource.RLIM_INFINITY))
            yield
            resource.prlimit(pid, limit, before)

    def _shrink(self):
        """Fails if the server has just written past the new size."""
        return self._resize(shutil.disk_usage(self.disk).used + 2**20)

    def _resize(self, size):
        remount = ["mount", "-o", f"remount,size={size}", self.disk]
        return subprocess.run(remount, capture_output=True).returncode == 0

    def close(self):
        super().close()
        if self.mounted:
            subprocess.run(["umount", self.disk], check=True)
