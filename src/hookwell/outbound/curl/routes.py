"""Routes: libcurl options that pin a request to addresses which passed the rule.

libcurl never resolves a webhook's host, and a proxy is never told its name, so the address that
was checked is the address that is dialled.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import unquote_to_bytes, urlsplit

import pycurl

from hookwell.domain.http.addresses import Address
from hookwell.domain.http.urls import DEFAULT_PORTS, bracketed

Options = tuple[tuple[int, object], ...]


@dataclass(frozen=True, slots=True)
class Route:
    options: Options
    addresses: frozenset[Address]
    proxied: bool


@lru_cache(maxsize=4096)
def routes_to(
    addresses: tuple[str, ...], port: int, proxy: str | None, pool: str
) -> tuple[Route, ...]:
    """The routes to try, in order. Without a proxy, each pool has its own connections."""
    if proxy is None:
        return (_direct(addresses, port, pool),)
    return tuple(_through(proxy, address, port) for address in addresses)


def _direct(addresses: tuple[str, ...], port: int, pool: str) -> Route:
    # libcurl finds addresses and pooled connections by name. An alias made from the addresses
    # keeps pools apart, and retires their connections when a host moves.
    identity = " ".join([pool, *sorted(addresses)])
    alias = f"{hashlib.blake2s(identity.encode(), digest_size=16).hexdigest()}.invalid"
    options = (
        (pycurl.PROXY, ""),  # not even one from the environment
        (pycurl.CONNECT_TO, [f"::{alias}:{port}"]),
        (pycurl.RESOLVE, [f"+{alias}:{port}:{','.join(map(bracketed, addresses))}"]),
        (pycurl.RESOLVER_START_FUNCTION, _refuse_lookup),
    )
    return Route(options, frozenset(map(ip_address, addresses)), proxied=False)


def _through(proxy: str, address: str, port: int) -> Route:
    parts = urlsplit(proxy)
    # Apart from the URL, which libcurl quotes in its errors.
    login = ((pycurl.PROXYUSERNAME, parts.username), (pycurl.PROXYPASSWORD, parts.password))
    options = (
        (pycurl.PROXY, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"),
        (pycurl.PROXYPORT, parts.port or DEFAULT_PORTS[parts.scheme]),  # libcurl's default is 1080
        *((option, unquote_to_bytes(text)) for option, text in login if text),
        (pycurl.NOPROXY, ""),  # or the environment's no_proxy would let requests around it
        (pycurl.HTTPPROXYTUNNEL, 1),  # also for http://, whose host the proxy would look up
        (pycurl.CONNECT_TO, [f"::{bracketed(address)}:{port}"]),
    )
    return Route(options, frozenset([ip_address(address)]), proxied=True)


def _refuse_lookup(*_: object) -> int:
    return 1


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
