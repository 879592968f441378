"""The settings for sending, as plain data that the node can pass to the executor."""

from dataclasses import dataclass
from ipaddress import ip_network

from hookwell.domain.http.addresses import AddressRule
from hookwell.domain.times import SECOND
from hookwell.outbound.dns.resolver import Resolver


@dataclass(frozen=True, repr=False)  # the proxy's URL may contain a password
class SenderConfig:
    brand: str
    timeout: int  # the default for pings, and the timeout of lookups outside an attempt
    allow_http: bool
    allow_networks: list[str]
    dns_servers: list[str]
    proxy_url: str | None
    ca_bundle: str  # the path of a PEM file
    max_connections: int  # in use or idle
    max_kept: int | None = None  # a lower limit on the connections that are kept for reuse

    def new_resolver(self) -> Resolver:
        rule = AddressRule([ip_network(cidr) for cidr in self.allow_networks])
        return Resolver(rule, self.dns_servers, self.timeout / SECOND)
