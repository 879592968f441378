"""Sets up a network namespace with only a loopback interface and a local DNS server.

Every program then finds the receiver by name, as it would in production, and none can reach another
machine.
"""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

from bench.processes import find, running, wait_for_port

_HERE = Path(__file__).parent
_INSIDE = "BENCH_HAS_ITS_NETWORK"


def move_in():
    """Restarts this program in new namespaces. The call returns only in the restarted program."""
    if _INSIDE in os.environ:
        return
    as_user = ["--map-current-user", "--keep-caps"] if os.geteuid() else []
    script = '"$1" link set lo up && mount --bind "$2" /etc/resolv.conf && shift 2 && exec "$@"'
    prepare = ["sh", "-c", script, "sh", find("ip"), _HERE / "resolv.conf"]
    command = [
        "unshare",
        "--net",
        "--mount",
        *as_user,
        *prepare,
        sys.executable,
        *sys.orig_argv[1:],
    ]
    os.execvpe("unshare", command, os.environ | {_INSIDE: "1"})


@contextmanager
def name_server():
    with running([find("unbound"), "-d", "-c", _HERE / "unbound.conf"]) as process:
        wait_for_port(53, process)
        yield
