import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.errors import Invalid
from hookwell.domain.http.urls import parse_url


@pytest.mark.parametrize(
    ("url", "origin", "target"),
    [
        ("https://example.com", "https://example.com", "/"),
        ("HTTPS://Example.COM:443/A", "https://example.com", "/A"),
        ("https://example.com:8443?a=b", "https://example.com:8443", "/?a=b"),
        (
            "https://my_app.example.com./a/../b//%2f?#part",
            "https://my_app.example.com.",
            "/a/../b//%2f?",
        ),
        ("https://bücher.example/für?q=é", "https://xn--bcher-kva.example", "/f%C3%BCr?q=%C3%A9"),
        ("https://straße.example/", "https://xn--strae-oqa.example", "/"),
        ("https://[2606:4700:0::1]:8/@x", "https://[2606:4700::1]:8", "/@x"),
    ],
)
def test_reads(url, origin, target):
    endpoint = parse_url(url)
    assert (endpoint.origin, endpoint.target) == (origin, target)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("example.com/hook", "absolute"),
        ("ftp://example.com", "https://"),
        ("https:///path", "no host"),
        ("https://a..example", "empty part"),
        (f"https://{'a' * 64}.example", "63"),
        ("https://example.com:99999", "port"),
        ("https://example.com:0", "port"),
        ("https://example.com/a\nb", "line breaks"),
        ("https://example.com/a b", "spaces"),
        ("https://user:password@example.com", "user:password@"),
        ("https://example.com\\@127.0.0.1", "user:password@"),
        ("https://example.com\\.evil.example", "character"),
        ("https://%31%32%37.0.0.1", "character"),
        ("https://[fe80::1%25eth0]", "zone"),
        ("https://[nonsense]", "IPv6"),
        ("https://127.1", "127.0.0.1"),
        ("https://2130706433", "127.0.0.1"),
        ("https://0x7f.1", "127.0.0.1"),
        ("https://0177.0.0.1", "127.0.0.1"),
        ("https://127.0.0.1.", "IPv4"),
        ("https://example.com/" + "a" * 2029, "2,048"),
    ],
)
def test_refuses(url, cause):
    with pytest.raises(Invalid, match=cause) as refusal:
        parse_url(url)
    assert refusal.value.field == "url"


def test_an_address_in_full_width_digits_is_seen_as_an_address():
    assert str(parse_url("https://\uff11\uff12\uff17\u30020\u30020\u30021/").address) == "127.0.0.1"


@given(st.text(), st.text(".:[]@/?#%\\0x1a-é"))
def test_whatever_is_accepted_is_plain_ascii_on_the_wire(anything, tricky):
    for url in (f"https://{anything}", f"https://{tricky}", f"https://a.example/{anything}"):
        with contextlib.suppress(Invalid):
            endpoint = parse_url(url)
            assert all("!" <= letter <= "~" for letter in endpoint.origin + endpoint.target)
            assert parse_url(endpoint.origin + endpoint.target) == endpoint
