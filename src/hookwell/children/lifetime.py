"""Ties a child's life to its node's, and explains why a child has exited.

This module imports only the standard library. That way, it can still report the cause when a child
fails while it imports its own code.
"""

import ctypes
import os
import runpy
import signal
import sys
import traceback
from typing import NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>; Python has no wrapper for prctl
_STATUS_OUT_OF_MEMORY = 71
_STATUS_KILLED = 128  # plus the signal's number, as in a shell


def run_as_child(module: str, node_pid: int) -> None:
    """Runs a module as the main program of a child process."""
    # A terminal or a service manager may send a stop signal to all of a node's processes. The node
    # then finishes the attempts in flight, and it needs its children for that.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    die_with_parent(node_pid)
    # After an error, exit without Python's usual cleanup. During the cleanup, the node could see
    # the socket close and kill this process, which would hide the real exit status.
    try:
        runpy.run_module(module, run_name="__main__")
    except MemoryError:
        os._exit(_STATUS_OUT_OF_MEMORY)
    except Exception:
        traceback.print_exc()
        os._exit(1)


def die_with_parent(parent_pid: int) -> None:
    """Asks Linux to kill this process when its parent dies.

    On every system, a child exits when it sees that its socket has closed. But a child that is busy
    or suspended would not notice that at once.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent_pid:  # the parent died before the call above
        os._exit(0)


def exit_like(returncode: int) -> NoReturn:
    """Exits with a status that tells the node how this child's own fork ended."""
    os._exit(returncode if returncode >= 0 else _STATUS_KILLED - returncode)


def cause_of_exit(returncode: int) -> str:
    """Describes how a child ended, for the log."""
    if returncode == _STATUS_OUT_OF_MEMORY:
        return "it ran out of memory"
    number = -returncode if returncode < 0 else returncode - _STATUS_KILLED
    if number == signal.SIGKILL:
        return "it was killed by SIGKILL, perhaps by the kernel for lack of memory"
    if number in signal.valid_signals():
        return f"it was killed by signal {number} ({signal.strsignal(number)})"
    return f"it exited with status {returncode}"
