"""Starts a node's child processes, which get none of its secrets and never outlive it.

Run as a module, this is such a child, and goes on to the module that it is given.
"""

import ctypes
import os
import runpy
import signal
import subprocess
import sys
import traceback
from typing import NoReturn

_PR_SET_PDEATHSIG = 1
_OUT_OF_MEMORY = 71  # an exit status
_KILLED = 128  # plus a signal, the exit status of one whose own child was killed, as in a shell
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_INHERITED = {
    *("PATH", "LANG", "TZ", "TMPDIR", "GLIBC_TUNABLES"),
    *("LOCALDOMAIN", "RES_OPTIONS", "HOSTALIASES"),  # for c-ares
    *("SSL_CERT_FILE", "SSL_CERT_DIR"),
}
_INHERITED_PREFIXES = ("PYTHON", "LC_", "LD_", "DYLD_", "MALLOC_", "CARES_", "OPENSSL_")


def start(module: str, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    """On Linux it is killed when the thread that called this ends, so use the event loop's."""
    environment = {
        name: text
        for name, text in os.environ.items()
        if name in _INHERITED or name.startswith(_INHERITED_PREFIXES)
    }
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)  # to find the same code as the node did
    # It inherits the mask, which protects it until it has come to ignore these signals.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        command = [sys.executable, "-P", "-m", __name__, module, str(os.getpid())]
        return subprocess.Popen(command, stdin=stdin, stdout=stdout, env=environment)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def die_with(parent_pid: int) -> None:
    # Any system closes a child's input when the node dies, but one that is busy or stopped
    # would not see that at once.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent_pid:  # it has died already
        os._exit(0)


def exit_like(status: int) -> NoReturn:
    """For a child that passes on how its own child ended."""
    os._exit(status if status >= 0 else _KILLED - status)


def cause_of_exit(status: int) -> str:
    """For the log. `status` is the child's `returncode`."""
    if status == _OUT_OF_MEMORY:
        return "it ran out of memory"
    number = -status if status < 0 else status - _KILLED
    if number == signal.SIGKILL:
        return "it was killed by SIGKILL, perhaps by the kernel for lack of memory"
    if number in signal.valid_signals():
        return f"it was killed by signal {number} ({signal.strsignal(number)})"
    return f"it exited with status {status}"


def _run(module: str, node_pid: int) -> None:
    # A terminal or a service manager may signal all of a node's processes. The node then
    # finishes what it has begun, for which it needs its children.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    die_with(node_pid)
    # It exits at once after an error. Otherwise the node could see its pipes close and kill it,
    # which would hide the cause.
    try:
        runpy.run_module(module, run_name="__main__")
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    except Exception:
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    _run(sys.argv[1], int(sys.argv[2]))
