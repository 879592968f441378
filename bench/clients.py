"""Opens many connections that each keep sending a request.

They run in a separate process, so that they do not slow down the thread that times events.
"""

import asyncio
import multiprocessing
import re
import time
from collections import Counter
from contextlib import contextmanager

import uvloop

from bench.processes import Failed

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)


class Clients:
    def __init__(self, pipe):
        self._pipe = pipe
        self.answers = Counter()  # by status

    def run(self):
        """Connects all the clients at once, and returns when their time is up."""
        self._pipe.send("go")
        self.answers = self._pipe.recv()
        if unexpected := self.answers.keys() - {200, 202, 503}:
            raise Failed(f"the busy account's requests were answered with {sorted(unexpected)}")


@contextmanager
def clients(port, requests, seconds):
    """Opens one connection for each request."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe()
    process = spawning.Process(target=_serve, args=(theirs, port, requests, seconds))
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield Clients(ours)
    finally:
        process.kill()
        process.join()


def _serve(pipe, port, requests, seconds):
    pipe.send("ready")
    pipe.recv()
    pipe.send(uvloop.run(_ask(port, requests, seconds)))


async def _ask(port, requests, seconds):
    answers, end = Counter(), time.monotonic() + seconds

    async def keep_asking(wire):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        while time.monotonic() < end:
            writer.write(wire)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(_LENGTH.search(head)[1]))
            answers[int(head[9:12])] += 1

    tasks = [asyncio.create_task(keep_asking(wire)) for wire in requests]
    for task in (await asyncio.wait(tasks, timeout=seconds))[0]:
        task.result()
    return answers
