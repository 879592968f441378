"""Splits the requests to one host into pools of connections.

libcurl looks through all of a pool for an idle connection, and many webhooks may share a host.
"""

_POOL_SIZE = 64


class ConnectionShards:
    def __init__(self) -> None:
        self._open: dict[str, list[int]] = {}  # requests, by host and pool

    def join(self, host: str) -> int:
        """The first pool with room, so that few connections are kept when few are needed."""
        pools = self._open.setdefault(host, [])
        for pool, count in enumerate(pools):
            if count < _POOL_SIZE:
                pools[pool] += 1
                return pool
        pools.append(1)
        return len(pools) - 1

    def leave(self, host: str, pool: int) -> None:
        pools = self._open[host]
        pools[pool] -= 1
        if not any(pools):
            del self._open[host]
