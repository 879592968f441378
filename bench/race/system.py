"""The base class for a compared service, whose components start and stop together."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from bench import processes
from bench.lab import temporary_folder
from tests.support.network import free_port
from tests.support.postgres import PostgresServer

TIMEOUT_SECONDS = 10  # Hookwell's default, given to all


class System(ExitStack):
    """A service whose data exists inside its `with` block, and whose processes exist in `running`.

    A subclass implements `prepare`, `start` (which sets `port`) and `add_webhook`. It also
    provides `token`, `publishing`, `deliveries` and `publisher`, as a `Node` does.
    """

    def __init__(self, lab):
        super().__init__()
        self.lab = lab

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            self.folder = self.enter_context(temporary_folder())
            self.prepare()
            on_failure.pop_all()
        return self

    @contextmanager
    def running(self):
        self._roots = []
        with ExitStack() as self.parts:
            try:
                self.start()
                yield self
            except Exception:
                for log in self.folder.glob("*.log"):
                    print(f"The end of {log.name}:\n{log.read_text()[-1500:]}", file=sys.stderr)
                raise
            finally:
                self.kill()

    def pids(self):
        return [pid for root in self._roots for pid in processes.family(root.pid)]

    def kill(self):
        processes.kill(self.pids())
        while self._roots:
            self._roots.pop().wait()

    def add_webhooks(self, urls):
        """Creates one webhook for each account."""
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(self.add_webhook, urls, urls.values()))

    def count_in(self, process):
        self._roots.append(process)

    def run(self, name, command, port=None, variables=()):
        """Starts a component. It inherits no environment variable except PATH."""
        with (self.folder / f"{name}.log").open("a") as log:
            options = self._options(variables) | {"stdout": log, "stderr": subprocess.STDOUT}
            process = self.parts.enter_context(processes.running(command, **options))
        self.count_in(process)
        if port:
            processes.wait_for_port(port, process)

    def output_of(self, command, variables):
        options = self._options(variables) | {"capture_output": True, "text": True}
        finished = subprocess.run(command, timeout=120, **options)
        if finished.returncode:
            raise processes.Failed(f"{command[0]} failed: {finished.stderr[-1500:]}")
        return finished.stdout

    def _options(self, variables):
        variables = {"PATH": os.environ["PATH"], "HOME": self.folder, **dict(variables)}
        return {"cwd": self.folder, "env": {name: str(one) for name, one in variables.items()}}

    def new_postgres(self):
        return self.enter_context(closing(PostgresServer()))

    def run_postgres(self, server):
        if server.process.poll() is not None:
            server.start()
        self.count_in(server.process)

    def run_redis(self):
        """Starts Redis with its most durable setting, which syncs every write, and returns its
        port.
        """
        port = free_port()
        self.run("redis", processes.synced_redis(port), port)
        processes.wait_until(lambda: _answers_ping(port), "Redis to load its data")
        return port


def _answers_ping(port):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(b"PING\r\n")
        return connection.recv(64) == b"+PONG\r\n"
