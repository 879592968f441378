"""The executor's process. Its standard input is the socket to the node that started it."""

import asyncio
import ctypes
import gc
import os
import resource
import signal
import socket
import sys
import traceback
from typing import Any, NoReturn

import uvloop

from hookwell.executor.service import Service

_PR_SET_PDEATHSIG = 1
_TABLE_SIZE = 8192


def main() -> None:
    # A terminal or a service manager may signal all of a node's processes. The node then
    # finishes its attempts in flight, for which it needs this one.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    # Any system closes the socket when the node dies, but a process that is busy or stopped
    # would not see that at once. No order comes before this, as the node waits for a report.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    _grow_descriptor_table()
    gc.freeze()
    gc.set_threshold(10_000)  # or it keeps looking through all that is in flight
    uvloop.run(_serve())


def _grow_descriptor_table() -> None:
    """Once c-ares has started its threads, Linux stalls the process each time the table doubles."""
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    size = _TABLE_SIZE if limit == resource.RLIM_INFINITY else min(limit, _TABLE_SIZE)
    os.close(os.dup2(sys.stdin.fileno(), size - 1))


async def _serve() -> NoReturn:
    asyncio.get_running_loop().set_exception_handler(_crash)
    await Service().serve(socket.socket(fileno=os.dup(sys.stdin.fileno())))
    os._exit(0)  # an orderly end would let transfers go on meanwhile


def _crash(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A callback that failed may have lost an order. Once this process ends, the node knows."""
    if "future" in context or "exception" not in context:  # only a result that nobody wanted
        return
    try:
        traceback.print_exception(context["exception"])
    finally:
        os._exit(1)


main()
