"""The main program of the executor's process."""

import asyncio
import ctypes
import gc
import os
import resource
import socket
import sys
import traceback
from typing import Any, NoReturn

import uvloop

from hookwell.executor.service import ExecutorService

_TABLE_SIZE = 32_768
_TRIM_SECONDS = 60


def main() -> None:
    _grow_descriptor_table()
    gc.freeze()
    gc.set_threshold(10_000)  # otherwise the collector keeps scanning every request in flight
    uvloop.run(_serve())


def _grow_descriptor_table() -> None:
    """Grows the kernel's table of file descriptors while the process has only one thread.

    Once c-ares has started its threads, Linux stalls the process each time the table doubles.
    """
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    size = _TABLE_SIZE if limit == resource.RLIM_INFINITY else min(limit, _TABLE_SIZE)
    os.close(os.dup2(sys.stdin.fileno(), size - 1))


def _return_free_memory() -> None:
    """Gives the memory of closed connections back to the system. glibc would otherwise keep it."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
        asyncio.get_running_loop().call_later(_TRIM_SECONDS, _return_free_memory)


async def _serve() -> NoReturn:
    asyncio.get_running_loop().set_exception_handler(_crash)
    _return_free_memory()
    await ExecutorService().serve(socket.socket(fileno=os.dup(sys.stdin.fileno())))
    os._exit(0)  # a normal shutdown would let transfers continue without the node


def _crash(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Exits if a callback fails, because a send request might otherwise never get its result.

    When the process has ended, the node reports all its open send requests as `NotSent`.
    """
    if "future" in context or "exception" not in context:  # no callback failed
        return
    try:
        traceback.print_exception(context["exception"])
    finally:
        os._exit(1)


main()
