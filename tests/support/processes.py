"""Uses `ps` to inspect the processes that a test has started."""

import subprocess
from typing import NamedTuple


class _Row(NamedTuple):
    state: str
    pid: int
    parent: int
    kilobytes: int


def _table():
    text = subprocess.check_output(["ps", "-A", "-o", "stat=,pid=,ppid=,rss="], text=True)
    rows = map(str.split, text.splitlines())
    return [_Row(state[0], *map(int, numbers)) for state, *numbers in rows]


def _state(pid):
    return next((row.state for row in _table() if row.pid == pid), None)


def exists(pid):
    """Returns whether the process exists, which includes one that has ended but was not reaped."""
    return _state(pid) is not None


def is_alive(pid):
    return _state(pid) not in (None, "Z")


def is_stopped(pid):
    return _state(pid) == "T"


def running(module, pids):
    """Returns the child processes that run this module."""
    text = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,args="], text=True)
    rows = map(str.split, text.splitlines())
    found = {int(pid) for pid, *arguments in rows if module in arguments}
    return [pid for pid in pids if pid in found]


def megabytes_by_process(root):
    """The resident memory of a process and of its descendants, parents first."""
    living = [row for row in _table() if row.state != "Z"]
    family = [row for row in living if row.pid == root]
    for member in family:
        family.extend(row for row in living if row.parent == member.pid)
    return {row.pid: row.kilobytes / 1024 for row in family}
