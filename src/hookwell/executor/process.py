"""Starts and ends the executor's process, on the node's side."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from typing import Protocol

from hookwell.settings import PREFIX

_REAP_SECONDS = 0.005


class Child(Protocol):
    async def kill(self) -> None:
        """Returns once it can send nothing more, and its end of the socket is closed."""


Launch = Callable[[socket.socket], Child]  # is given the child's end of the socket, to keep


class ChildProcess:
    """On Linux it is killed when the thread that made it ends, so make it on the event loop's."""

    def __init__(self, end: socket.socket) -> None:
        # It needs none of the node's keys, and must find the same code as the node did.
        environment = {
            name: text for name, text in os.environ.items() if not name.startswith(PREFIX)
        }
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        # It inherits the mask, which protects it until it has come to ignore these signals.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM))
        try:
            with end:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "hookwell.executor"],
                    stdin=end.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=environment,
                )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        self.pid = self._process.pid

    async def kill(self) -> None:
        self._process.kill()
        while self._process.poll() is None:  # noqa: ASYNC110
            await asyncio.sleep(_REAP_SECONDS)
