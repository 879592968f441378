"""The address rule: which IP addresses Hookwell may connect to for a customer.

The rule prevents server-side request forgery (SSRF). Its ranges follow IANA's special-purpose
registries. `ipaddress.is_global` cannot replace it, because that allows multicast and NAT64
addresses, and its results differ between Python versions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LOOPBACK: tuple[Network, ...] = (ip_network("127.0.0.0/8"), ip_network("::1/128"))

_BLOCKED = [
    (ip_network(cidr), kind)
    for kind, cidrs in {
        "an unspecified": "0.0.0.0/8 ::/128",
        "a loopback": "127.0.0.0/8 ::1/128",
        "a private": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7 fec0::/10 64:ff9b:1::/48",
        "a link-local": "169.254.0.0/16 fe80::/10",
        "a carrier-grade NAT": "100.64.0.0/10",
        "a documentation": "192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32 3fff::/20",
        "a benchmarking": "198.18.0.0/15 2001:2::/48",
        "a multicast": "224.0.0.0/4 ff00::/8",
        # Azure serves each machine's configuration from this public-looking address.
        "a cloud platform": "168.63.129.16/32",
        # The last three are all of IPv6 outside global unicast, 2000::/3.
        "a reserved": "192.0.0.0/24 192.88.99.0/24 240.0.0.0/4 2001::/23 ::/3 4000::/2 8000::/1",
    }.items()
    for cidr in cidrs.split()
]
_TRANSLATED = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
_ISATAP_MARKS = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")


@dataclass(frozen=True)
class AddressRule:
    exempt: Sequence[Network] = ()

    def block_reason(self, address: Address) -> str | None:
        """Returns why the address is blocked, such as "a private address", or None if it is not."""
        if any(address in network for network in self.exempt):
            return None
        if isinstance(address, IPv6Address):
            for wrapped in _wrapped_addresses(address):
                if kind := _kind(wrapped):
                    return f"{kind} address wrapped in IPv6"
            if any(address in network for network in _TRANSLATED):
                return None
        kind = _kind(address)
        return f"{kind} address" if kind else None


def _kind(address: Address) -> str | None:
    return next((kind for network, kind in _BLOCKED if address in network), None)


def _wrapped_addresses(address: IPv6Address) -> Iterator[IPv4Address]:
    """Yields the IPv4 addresses that are embedded in an IPv6 address."""
    translated = any(address in network for network in _TRANSLATED)
    if translated or address.packed[8:12] in _ISATAP_MARKS:
        yield IPv4Address(address.packed[12:])
    if address.sixtofour:
        yield address.sixtofour
    yield from address.teredo or ()
