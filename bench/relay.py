"""Runs `relay.c`, which makes a local server seem distant without the kernel's netem."""

import subprocess
from contextlib import contextmanager

from bench.processes import Failed, compiled, running
from tests.support.network import free_port


class Relay:
    def __init__(self, process, port):
        self._process, self.port = process, port

    def delay(self, milliseconds):
        """Sets the time that is added to each round trip, on all connections."""
        print(round(1000 * milliseconds), file=self._process.stdin, flush=True)
        if not self._process.stdout.readline():
            raise Failed("the relay has ended")


@contextmanager
def relay_to(server_port, folder):
    port = free_port()
    command = [compiled("relay.c", folder / "relay", "-pthread"), str(port), str(server_port)]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        relay = Relay(process, port)
        relay.delay(0)  # This also waits until it listens.
        yield relay
