"""An evaluator's process. Its standard input is the socket to the node that started it.

One step of a template, such as a search of a large list, cannot be interrupted. So the work is done
in a forked worker, which the kernel ends at a limit. This process then says so, and forks the next.
"""

import gc
import mmap
import os
import resource
import signal
import socket
import sys
import time
from pathlib import Path
from typing import NoReturn

import msgspec

from hookwell import children
from hookwell.domain.jinja.engine import Engine
from hookwell.evaluator import tasks
from hookwell.evaluator.protocol import LENGTH, Reply, Request, Task, frame, size_of

_MEMORY_BYTES = 160 * 1024 * 1024  # on top of its size at the start
_RECURSION_LIMIT = 5000  # each level of brackets takes the parser some 15 calls
# After this much time or output it begins no further task, as more urgent ones may have come.
_SLICE_SECONDS, _SLICE_BYTES = 0.005, 128 * 1024
_OUT_OF_MEMORY = (signal.SIGABRT, signal.SIGSEGV)  # of the heap, or of the stack


def main() -> None:
    node, engine, own_pid = socket.socket(fileno=sys.stdin.fileno()), Engine(), os.getpid()
    current = memoryview(mmap.mmap(-1, 4)).cast("i")  # the index of the worker's task, or -1
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.freeze()
    gc.set_threshold(50_000)  # or decoding large data would keep starting it
    while True:
        current[0] = -1
        if (worker := os.fork()) == 0:
            _work(node, engine, current, own_pid)
        status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        if current[0] < 0 or -status not in (signal.SIGPROF, *_OUT_OF_MEMORY):
            children.exit_like(status)  # the node has gone, or the cause is not the task
        stopped = Reply([], (current[0], "time" if -status == signal.SIGPROF else "memory"))
        node.sendall(frame(stopped))


def _work(node: socket.socket, engine: Engine, current: memoryview, parent: int) -> NoReturn:
    children.die_with(parent)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # others do not enforce it
        _limit_memory()
    decoder, incoming, niceness = msgspec.msgpack.Decoder(Request), node.makefile("rb"), 0
    while head := incoming.read(LENGTH.size):
        request = decoder.decode(incoming.read(*LENGTH.unpack(head)))
        if request.niceness > niceness:
            niceness = os.nice(request.niceness)
        node.sendall(frame(_reply_to(request, engine, current)))
    os._exit(0)


def _limit_memory() -> None:
    """The limit counts all that is mapped, such as a locale archive of hundreds of megabytes."""
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + _MEMORY_BYTES
    inherited, _ = resource.getrlimit(resource.RLIMIT_AS)
    if inherited == resource.RLIM_INFINITY or inherited > limit:
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _reply_to(request: Request, engine: Engine, current: memoryview) -> Reply:
    # While the timer runs, Linux moves the process's CPU clock only in steps of milliseconds.
    reply, began = Reply([]), time.thread_time()
    now, made = began, 0
    signal.setitimer(signal.ITIMER_PROF, _SLICE_SECONDS + request.seconds_each)
    for index, task in enumerate(request.tasks):
        current[0] = index
        if count := _compile_some(engine, task, began + _SLICE_SECONDS):
            reply.compiled = (count, time.thread_time() - now)
            break
        results, before = tasks.do(engine, task, request.brand), now
        now = time.thread_time()
        reply.done.append((results, now - before))
        made += size_of(results)
        if now - began > _SLICE_SECONDS or made > _SLICE_BYTES:
            break
    signal.setitimer(signal.ITIMER_PROF, 0)
    current[0] = -1
    return reply


def _compile_some(engine: Engine, task: Task, until: float) -> int:
    """Compiling takes a hundred times as long as a run, so many filters need several requests."""
    count = 0
    if task.kind == "filter" and len(task.sources) > 1:
        for source in task.sources:
            if engine.prepare("filter", source):
                count += 1
                if time.thread_time() > until:
                    break
    return count


main()
