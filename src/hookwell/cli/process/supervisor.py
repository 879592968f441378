"""`--workers N`: several equal nodes on one port, started and stopped together."""

import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import structlog

TRY_AGAIN = os.EX_TEMPFAIL

_RESTART_SECONDS = 1.0

log = structlog.get_logger()


def supervise(run: Callable[[socket.socket], None], listener: socket.socket, count: int) -> int:
    """Replaces children that are killed or find no database. Any other failure ends all."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())

    def start() -> BaseProcess:
        child = multiprocessing.get_context("spawn").Process(target=run, args=(listener,))
        child.start()
        return child

    children, status = [start() for _ in range(count)], 0
    while not stop.is_set():
        wait([child.sentinel for child in children], timeout=0.2)
        for index, child in enumerate(children):
            if child.exitcode is None or stop.is_set():
                continue
            log.warning("a worker process ended", pid=child.pid, status=child.exitcode)
            if child.exitcode > 0 and child.exitcode != TRY_AGAIN:
                status = 1
                stop.set()
            else:
                time.sleep(_RESTART_SECONDS)
                children[index] = start()

    listener.close()
    for child in children:
        child.terminate()
    for child in children:
        child.join()
    return status


def stop_with_parent() -> None:
    """Stops this child when its parent dies, so that it does not keep holding the port."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
