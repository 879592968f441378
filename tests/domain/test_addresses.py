from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.http.addresses import AddressRule

RULE = AddressRule()

BLOCKED = {
    "unspecified": "0.0.0.0 0.255.255.255 ::",
    "loopback": "127.0.0.1 127.255.255.254 ::1 ::ffff:7f00:1",
    "private": "10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.1.1 fc00::1 fd00:ec2::254"
    " fec0::1 64:ff9b::a00:1 64:ff9b:1::808:808 2002:a00:1:: 2606:4700::5efe:a00:1"
    " 2001:0:4136:e378:8000:63bf:f5ff:fffe",
    "link-local": "169.254.0.1 169.254.169.254 fe80::1 ::ffff:a9fe:a9fe",
    "carrier-grade NAT": "100.64.0.0 100.127.255.255",
    "documentation": "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
    "benchmarking": "198.18.0.0 198.19.255.255 2001:2::1",
    "multicast": "224.0.0.1 239.255.255.255 ff02::1 ff0e::1",
    "cloud platform": "168.63.129.16",
    "reserved": "240.0.0.1 255.255.255.255 192.0.0.192 192.88.99.1 100::1 ::a00:1 ::ffff:0:a00:1"
    " 5f00::1 2001:10::1 e000::1",
}
PUBLIC = (
    "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0"
    " 198.17.255.255 198.20.0.0 223.255.255.255 2606:4700::1 2001:200::1 64:ff9b::101:101"
    " ::ffff:101:101 2002:101:101::"
)


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in BLOCKED.items() for text in texts.split()]
)
def test_blocks_with_the_reason(kind, text):
    assert kind in RULE.block_reason(ip_address(text))


@pytest.mark.parametrize("text", PUBLIC.split())
def test_allows_public_addresses(text):
    assert RULE.block_reason(ip_address(text)) is None


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_in_ipv6_changes_nothing(address):
    number = int(address)
    wrapped = [0xFFFF << 32 | number, 0x64FF9B << 96 | number, 0x2002 << 112 | number << 80]
    for value in wrapped:
        assert bool(RULE.block_reason(IPv6Address(value))) == bool(RULE.block_reason(address))


def test_an_exemption_covers_its_range_and_no_other_spelling_of_it():
    rule = AddressRule([ip_network("10.1.0.0/16")])
    assert rule.block_reason(IPv4Address("10.1.2.3")) is None
    assert rule.block_reason(IPv4Address("10.2.0.1"))
    assert rule.block_reason(IPv6Address("64:ff9b::a01:203"))
