"""The main program of an evaluator process.

One step of a template, such as a search of a large list, cannot be interrupted. So this process
does the work in a fork, which the kernel kills when it reaches its limit on CPU time or memory.
This process then tells the node which task was stopped, and makes a new fork.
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

from hookwell.children.frames import encode_frame, serve_requests
from hookwell.children.lifetime import die_with_parent, exit_like
from hookwell.domain.jinja.engine import Engine
from hookwell.evaluator import tasks
from hookwell.evaluator.protocol import BatchResults, Task, TaskBatch, body_bytes

_MEMORY_BYTES = 160 * 1024 * 1024  # in addition to the size of the process at its start
_RECURSION_LIMIT = 5000  # the parser needs about 15 calls for each level of brackets
# A batch ends early after this much CPU time or output, because the node may have received more
# urgent tasks in the meantime.
_SLICE_SECONDS, _SLICE_BYTES = 0.005, 128 * 1024
_OUT_OF_MEMORY = (signal.SIGABRT, signal.SIGSEGV)  # on the heap, and on the stack


def main() -> None:
    node, engine, own_pid = socket.socket(fileno=sys.stdin.fileno()), Engine(), os.getpid()
    # The fork writes the index of its current task, or -1, into this shared memory.
    current = memoryview(mmap.mmap(-1, 4)).cast("i")
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.freeze()
    gc.set_threshold(50_000)  # otherwise decoding large data would start many collections
    while True:
        current[0] = -1
        if (fork_pid := os.fork()) == 0:
            _run_fork(node, engine, current, own_pid)
        status = os.waitstatus_to_exitcode(os.waitpid(fork_pid, 0)[1])
        if current[0] < 0 or -status not in (signal.SIGPROF, *_OUT_OF_MEMORY):
            exit_like(status)  # the node is gone, or the fork did not die because of a task
        stopped = BatchResults([], (current[0], "time" if -status == signal.SIGPROF else "memory"))
        node.sendall(encode_frame(stopped))


def _run_fork(node: socket.socket, engine: Engine, current: memoryview, parent: int) -> NoReturn:
    die_with_parent(parent)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # other systems do not enforce the limit
        _limit_memory()
    niceness = 0

    def respond(batch: TaskBatch) -> BatchResults:
        nonlocal niceness
        if batch.niceness > niceness:
            niceness = os.nice(batch.niceness)
        return _run_batch(batch, engine, current)

    serve_requests(node, msgspec.msgpack.Decoder(TaskBatch), respond)
    os._exit(0)


def _limit_memory() -> None:
    # The limit counts everything that is mapped, which can include a locale archive of hundreds of
    # megabytes. So it is set relative to the current size.
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + _MEMORY_BYTES
    inherited, _ = resource.getrlimit(resource.RLIMIT_AS)
    if inherited == resource.RLIM_INFINITY or inherited > limit:
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _run_batch(batch: TaskBatch, engine: Engine, current: memoryview) -> BatchResults:
    # This reads the thread's CPU clock, because while the timer is set, Linux advances the
    # process's CPU clock only in steps of milliseconds.
    response, began = BatchResults([]), time.thread_time()
    now, output_bytes = began, 0
    signal.setitimer(signal.ITIMER_PROF, _SLICE_SECONDS + batch.seconds_each)
    for index, task in enumerate(batch.tasks):
        current[0] = index
        if count := _compile_some(engine, task, began + _SLICE_SECONDS):
            response.compiled = (count, time.thread_time() - now)
            break
        results, before = tasks.run(engine, task, batch.brand), now
        now = time.thread_time()
        response.done.append((results, now - before))
        output_bytes += body_bytes(results)
        if now - began > _SLICE_SECONDS or output_bytes > _SLICE_BYTES:
            break
    signal.setitimer(signal.ITIMER_PROF, 0)
    current[0] = -1
    return response


def _compile_some(engine: Engine, task: Task, until: float) -> int:
    """Compiles a task's uncached filters until the given CPU time, and returns how many.

    Compiling takes a hundred times as long as running. It is spread over several batches, so that
    an account with many filters does not count as expensive just because the cache is cold.
    """
    count = 0
    if task.kind == "filter" and len(task.sources) > 1:
        for source in task.sources:
            if engine.prepare("filter", source):
                count += 1
                if time.thread_time() > until:
                    break
    return count


main()
