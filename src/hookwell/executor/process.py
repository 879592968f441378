"""Starts and ends the executor's process, on the node's side."""

import asyncio
import socket
import subprocess
from collections.abc import Callable
from typing import Protocol

from hookwell import children

_REAP_SECONDS = 0.005


class Child(Protocol):
    async def kill(self) -> str | None:
        """Returns how it ended, once it can send nothing more and its socket is closed."""


Launch = Callable[[socket.socket], Child]  # is given the child's end of the socket, to keep


class ChildProcess:
    def __init__(self, end: socket.socket) -> None:
        with end:
            self._process = children.start("hookwell.executor", end.fileno(), subprocess.DEVNULL)
        self.pid = self._process.pid

    async def kill(self) -> str:
        self._process.kill()
        while self._process.poll() is None:  # noqa: ASYNC110
            await asyncio.sleep(_REAP_SECONDS)
        return children.cause_of_exit(self._process.returncode)
