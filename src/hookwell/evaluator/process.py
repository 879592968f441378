"""One evaluator's process, on the node's side."""

import asyncio
import socket
import subprocess

import msgspec

from hookwell import children
from hookwell.evaluator.protocol import LENGTH, Reply, Request, frame

_FROZEN_AFTER_SECONDS = 10


class ProcessFailed(Exception):
    """Its text is the cause, for the log."""


class EvaluatorProcess:
    """It is started when it is first asked, and again after it has failed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._decoder = msgspec.msgpack.Decoder(Reply)

    async def ask(self, request: Request) -> Reply:
        """Raises `ProcessFailed` if the process cannot be started, or has died or frozen."""
        try:
            reader, writer = self._streams or await self._start()
            writer.write(frame(request))
            async with asyncio.timeout(_FROZEN_AFTER_SECONDS):
                (size,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
                return self._decoder.decode(await reader.readexactly(size))
        except (OSError, EOFError) as error:
            process = self._process
            self.stop()
            if isinstance(error, TimeoutError):
                raise ProcessFailed("it froze") from None
            if process is None:
                raise ProcessFailed(f"it cannot be started: {error}") from None
            raise ProcessFailed(children.cause_of_exit(process.returncode)) from None
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = self._streams = None

    async def _start(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        with theirs:
            self._streams = await asyncio.open_unix_connection(sock=ours)
            self._process = children.start(
                "hookwell.evaluator", theirs.fileno(), subprocess.DEVNULL
            )
        return self._streams
