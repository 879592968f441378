"""What `ps` says of the processes that a test has started."""

import subprocess


def _living():
    """Rows of process id, parent's id and resident kilobytes."""
    table = subprocess.check_output(["ps", "-A", "-o", "stat=,pid=,ppid=,rss="], text=True)
    rows = [line.split() for line in table.splitlines()]
    return [tuple(map(int, numbers)) for state, *numbers in rows if not state.startswith("Z")]


def is_alive(pid):
    return any(row[0] == pid for row in _living())


def megabytes_by_process(root):
    """The resident memory of a process and of its descendants, parents first."""
    rows = _living()
    family = [row for row in rows if row[0] == root]
    for member in family:
        family.extend(row for row in rows if row[1] == member[0])
    return {pid: kilobytes / 1024 for pid, _, kilobytes in family}
