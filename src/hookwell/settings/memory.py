"""Reads the setting `MEMORY`, and works out its default from the container's limit."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from hookwell.domain.errors import quoted

MB = 1000**2
LEAST_MEMORY = 300 * MB

_DEFAULT = 1000 * MB
_UNITS = {"mb": MB, "gb": 1000 * MB, "mib": 1024**2, "gib": 1024**3}


def parse_memory(value: object) -> int:
    """Returns the bytes in a size such as `1GB` or `512MiB`."""
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,2})?) ?([a-z]+)", str(value).strip().lower())
    if not match or match[2] not in _UNITS:
        raise ValueError(f"{quoted(value)} is not a size in MB, GB, MiB or GiB, such as 1GB")
    size = round(float(match[1]) * _UNITS[match[2]])
    if size < LEAST_MEMORY:
        raise ValueError(f"must be at least {LEAST_MEMORY // MB}MB")
    return size


def default_memory(limit: int | None, nodes: int = 1) -> int:
    """Returns the default for each of the nodes that share a container with this limit."""
    share = _DEFAULT if limit is None else limit * 3 // 4 // nodes
    return max(LEAST_MEMORY, min(_DEFAULT, share))


def container_limit(root: Path = Path("/")) -> int | None:
    """Returns the lowest memory limit of this process's control group and those above it."""
    limits = []
    with contextlib.suppress(OSError):  # only Linux has control groups
        for file in _limit_files(root):
            # The file may be missing, or say "max".
            with contextlib.suppress(OSError, ValueError):
                limits.append(int(file.read_text()))
    return min(limits, default=None)


def _limit_files(root: Path) -> Iterator[Path]:
    for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:  # version 2
            mount, name = root / "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):
            mount, name = root / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        # A container may see its own group at the top of the mount, whatever the path says.
        group = PurePosixPath(path.lstrip("/"))
        yield from (mount / folder / name for folder in (group, *group.parents))
