"""Builds routes: the libcurl options that pin a request to addresses that have been checked.

libcurl never resolves a webhook's host, and a proxy is given an IP address and never the host's
name. So the address that was checked is the address that is connected to, even if the DNS record
changes in between (DNS rebinding).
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

_POOL_SIZE = 64


@dataclass(frozen=True, slots=True)
class Route:
    options: Options
    addresses: frozenset[Address]
    proxied: bool


@lru_cache(maxsize=16_384)
def routes_to(
    addresses: tuple[str, ...], port: int, proxy: str | None, pool: str
) -> tuple[Route, ...]:
    """Returns the routes to try, in order.

    Without a proxy, there is one route with all addresses, and each pool has its own connections.
    With a proxy, there is one route for each address.
    """
    if proxy is None:
        return (_direct(addresses, port, pool),)
    return tuple(_through(proxy, address, port) for address in addresses)


def _direct(addresses: tuple[str, ...], port: int, pool: str) -> Route:
    # libcurl finds addresses and pooled connections by host name, so it is given an alias that is
    # derived from the pool and the addresses. That separates the pools, and stops old connections
    # from being reused when a host's addresses change.
    identity = " ".join([pool, *sorted(addresses)])
    alias = f"{hashlib.blake2s(identity.encode(), digest_size=16).hexdigest()}.invalid"
    options = (
        (pycurl.PROXY, ""),  # also ignores any proxy in the environment
        (pycurl.CONNECT_TO, [f"::{alias}:{port}"]),
        (pycurl.RESOLVE, [f"+{alias}:{port}:{','.join(map(bracketed, addresses))}"]),
        (pycurl.RESOLVER_START_FUNCTION, _refuse_lookup),
    )
    return Route(options, frozenset(map(ip_address, addresses)), proxied=False)


def _through(proxy: str, address: str, port: int) -> Route:
    parts = urlsplit(proxy)
    # The credentials are set separately, because libcurl quotes the URL in its errors.
    login = ((pycurl.PROXYUSERNAME, parts.username), (pycurl.PROXYPASSWORD, parts.password))
    options = (
        (pycurl.PROXY, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"),
        (pycurl.PROXYPORT, parts.port or DEFAULT_PORTS[parts.scheme]),  # libcurl's default is 1080
        *((option, unquote_to_bytes(text)) for option, text in login if text),
        (pycurl.NOPROXY, ""),  # otherwise `no_proxy` could bypass the proxy
        (pycurl.HTTPPROXYTUNNEL, 1),  # also for http://, or the proxy would resolve the host
        (pycurl.CONNECT_TO, [f"::{bracketed(address)}:{port}"]),
    )
    return Route(options, frozenset([ip_address(address)]), proxied=True)


def _refuse_lookup(*_: object) -> int:
    return 1  # any value but 0 makes libcurl abort the transfer


class ConnectionPools:
    """Splits the open requests to one host into pools of at most 64 connections.

    libcurl searches a pool from end to end for an idle connection, and many webhooks may share a
    host.
    """

    def __init__(self) -> None:
        self._open: dict[str, list[int]] = {}  # the number of open requests, by host and pool

    def join(self, host: str) -> int:
        """Joins the first pool with room, so that few connections stay open when few are needed."""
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
