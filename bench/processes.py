"""Runs the benchmark's programs, and reads their CPU and memory use from Linux."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.postgres import DEBIAN_FOLDERS

ECHO_MODULE = "/usr/lib/nginx/modules/ngx_http_echo_module.so"
# The script of that name on PATH would change to a user that cannot read our folders.
RABBITMQ = "/usr/lib/rabbitmq/bin/rabbitmq-server"
PACKAGES = {
    "ip": "iproute2",
    "unbound": "unbound",
    RABBITMQ: "rabbitmq-server",
    "nginx": "nginx-light",
    ECHO_MODULE: "libnginx-mod-http-echo",
    "redis-server": "redis-server",
    "initdb": "postgresql",
    "cc": "gcc libc6-dev",
}


class Failed(Exception):
    """Raised when a case cannot produce its figures."""


def find(program):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, DEBIAN_FOLDERS)]
    return shutil.which(program, os.F_OK, os.pathsep.join(folders))


def require(programs):
    if missing := sorted({PACKAGES[program] for program in programs if not find(program)}):
        raise SystemExit(f"These cases need: apt-get install {' '.join(missing)}")


def wait_until(check, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not check():
        if time.monotonic() > deadline:
            raise Failed(f"waited {seconds} s for {what}")
        time.sleep(0.1)


def wait_for_port(port, process):
    def listens():
        if process.poll() is not None:
            raise Failed(f"{process.args[0]} ended with status {process.returncode}")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listens, f"{process.args[0]} to listen")


@contextmanager
def running(command, **options):
    """Kills the process and its children when the block ends."""
    # The process stays in this session, because Linux gives each session an equal share of the CPU.
    with subprocess.Popen(command, process_group=0, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def compiled(source, output, *flags):
    """Compiles one of the benchmark's C files, and returns the output's path."""
    if not output.exists():
        command = ["cc", "-O2", *flags, "-o", output, Path(__file__).with_name(source)]
        subprocess.run(command, check=True)
    return output


def kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def synced_redis(port):
    """Returns the command for a Redis server that syncs every write to disk."""
    address = ["--bind", "127.0.0.1", "--port", str(port)]
    synced = ["--save", "", "--appendonly", "yes", "--appendfsync", "always"]
    return [find("redis-server"), *address, *synced]


def _read(path):
    """Returns the file's text, which is empty if the process has ended."""
    try:
        return Path("/proc", path).read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def _stat(path):
    return _read(f"{path}/stat").rpartition(")")[2].split()


def family(pid):
    """Returns the process and its descendants, parents first."""
    parents = {int(one.name): _stat(one.name)[1:2] for one in Path("/proc").glob("[0-9]*")}
    members = [pid]
    for member in members:
        members.extend(child for child, parent in parents.items() if parent == [str(member)])
    return members


def arguments(pid):
    return _read(f"{pid}/cmdline").split("\0")


def cpu_seconds(pids):
    """Returns the user and system time of all their threads, and of children that have ended."""
    return _seconds(_stat(pid)[11:15] for pid in pids)


def main_thread_seconds(pids):
    return _seconds(_stat(f"{pid}/task/{pid}")[11:13] for pid in pids)


def _seconds(rows):
    return sum(int(ticks) for row in rows for ticks in row) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pids):
    """Returns the sum of each process's peak resident memory."""
    return _megabytes(pids, "status", "VmHWM:")


def megabytes(pids):
    """Returns their current resident memory. A shared page counts once."""
    return _megabytes(pids, "smaps_rollup", "Pss:")


def _megabytes(pids, file, field):
    lines = [line for pid in pids for line in _read(f"{pid}/{file}").splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6
