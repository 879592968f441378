"""DNS lookups: caching, search domains, and failures of one address family."""

import asyncio
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network
from types import SimpleNamespace

import pycares
import pytest

from hookwell.domain.http.addresses import AddressRule
from hookwell.domain.http.outcomes import OwnFault
from hookwell.domain.http.urls import parse_url
from hookwell.outbound.dns import resolver as resolver_module
from hookwell.outbound.dns.ares import new_resolver
from hookwell.outbound.dns.lookups import NoAddress
from hookwell.outbound.dns.resolver import Resolver
from tests.support.name_server import BROKEN, SILENT
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

NAME = "a.hooks.test"
ALLOWED = "127.0.0.1/32,127.0.0.3/32"
ARES_AI_ENVHOSTS = 1 << 8


@pytest.fixture
def cache_clock(monkeypatch):
    clock = SimpleNamespace(now=time.monotonic(), monotonic=lambda: clock.now)
    monkeypatch.setattr(resolver_module, "time", clock)
    return clock


@pytest.fixture
def new_lookup(background, names):
    """Creates a function that returns the addresses of a host, without connecting to it."""
    resolvers = []

    def new_lookup(timeout=20):
        rule = AddressRule([ip_network("127.0.0.0/8"), ip_network("::1/128")])
        resolvers.append(resolver := background.call(Resolver, rule, [names.address], timeout))
        return lambda host: background.run(resolver.allowed_addresses(parse_url(f"https://{host}")))

    yield new_lookup
    for resolver in resolvers:
        background.run(resolver.close())


@pytest.fixture
def as_in_kubernetes(monkeypatch):
    """These variables override resolv.conf."""
    monkeypatch.setenv("LOCALDOMAIN", "ns.test")
    monkeypatch.setenv("RES_OPTIONS", "ndots:5")


def test_a_record_with_a_long_life_is_looked_up_again_after_30_seconds(
    new_lookup, names, cache_clock
):
    names.records[NAME], names.ttl, look_up = ["127.0.0.1"], 3600, new_lookup()
    look_up(NAME)
    names.records[NAME] = ["127.0.0.3", "::1"]
    cache_clock.now += 29
    assert look_up(NAME) == ("127.0.0.1",)
    cache_clock.now += 1.1
    assert look_up(NAME) == ("127.0.0.3", "::1")


@pytest.mark.parametrize("before", [None, [], BROKEN], ids=["no name", "no record", "SERVFAIL"])
def test_a_failure_is_remembered_for_a_second_only(new_lookup, names, cache_clock, before):
    names.records[NAME], names.ttl, look_up = before, 3600, new_lookup()
    with pytest.raises(NoAddress):
        look_up(NAME)
    names.records[NAME] = ["127.0.0.1"]
    cache_clock.now += 1.1
    assert look_up(NAME) == ("127.0.0.1",)


@pytest.mark.parametrize("proxied", [False, True])
def test_a_ping_sees_a_fixed_record_at_once_and_deliveries_follow(
    start, background, new_receiver, names, proxied
):
    old, proxy = new_receiver(404), Proxy(background)
    new = new_receiver(host="127.0.0.3", port=old.port)
    names.records[NAME], names.ttl = ["127.0.0.1"], 3600
    proxy_url = f"http://127.0.0.1:{proxy.port}" if proxied else ""
    webhook = start(allow_networks=ALLOWED, proxy_url=proxy_url).api.webhook(old.url(host=NAME))
    assert webhook.attempt_once()["last_status_code"] == 404

    names.records[NAME] = ["127.0.0.3"]
    assert webhook.do("ping")["success"]
    assert webhook.attempt_once()["status"] == "delivered"
    assert (len(old.requests), len(new.requests)) == (1, 2)
    proxy.stop()


def test_a_url_can_be_saved_as_soon_as_its_name_exists(api, receiver, names, cache_clock):
    names.ttl, url = 3600, receiver.url(host=NAME)
    api.refusal(422, "POST", "/accounts/acme/webhooks", {"url": url})
    names.records[NAME] = ["127.0.0.1"]
    assert api.webhook(url).attempt_once()["status"] == "delivered"


def test_an_older_lookup_affects_neither_a_ping_nor_later_deliveries(
    start, receiver, new_receiver, names
):
    names.records[NAME] = ["127.0.0.1"]
    new = new_receiver(host="127.0.0.3", port=receiver.port)
    api = start(allow_networks=ALLOWED).api
    webhook = api.webhook(receiver.url(host=NAME))
    names.faults[NAME, "AAAA"], names.ttl, asked = SILENT, 3600, len(names.asked)
    early = webhook.publish()
    eventually(lambda: len(names.asked) >= asked + 2)
    names.records[NAME], names.faults = ["127.0.0.3"], {}

    webhook.do("ping")
    api.wait_for(early, status="delivered")
    webhook.attempt_once()
    assert (len(receiver.requests), len(new.requests)) == (1, 2)


@pytest.mark.parametrize("fault", [None, BROKEN, ["127.0.0.2"]], ids=["gone", "broken", "blocked"])
def test_a_backlog_for_a_failing_host_shares_one_lookup(api, receiver, names, cache_clock, fault):
    names.records[NAME] = ["127.0.0.1"]
    webhook = api.webhook(receiver.url(host=NAME))
    names.records[NAME], asked = fault, len(names.asked)
    api.publish_many(300)
    eventually(lambda: all(delivery["attempts"] for delivery in webhook.deliveries()))
    assert names.asked[asked:].count(NAME) <= 10  # c-ares repeats a query that fails


@pytest.mark.usefixtures("as_in_kubernetes")
def test_a_dotted_host_is_looked_up_as_written(new_lookup, names):
    names.records |= {NAME: ["127.0.0.1"], f"{NAME}.ns.test": BROKEN}
    names.records["gone.test.ns.test"] = ["127.0.0.3"]
    look_up = new_lookup()

    assert look_up(NAME) == look_up(f"{NAME}.") == ("127.0.0.1",)
    with pytest.raises(NoAddress, match="has no address"):
        look_up("gone.test")
    assert set(names.asked) == {NAME, "gone.test"}


@pytest.mark.usefixtures("as_in_kubernetes")
def test_a_host_without_a_dot_gets_its_addresses_from_the_search_domain_alone(new_lookup, names):
    names.records |= {"billing.ns.test": ["127.0.0.1"], "billing": ["127.0.0.3", "::1"]}
    assert new_lookup()("billing") == ("127.0.0.1",)


def test_the_hosts_file_and_localhost_need_no_name_server(new_lookup, names, tmp_path, monkeypatch):
    def with_our_file(*args, flags, ask=pycares.Channel.getaddrinfo, **options):
        ask(*args, flags=flags | ARES_AI_ENVHOSTS, **options)

    (tmp_path / "hosts").write_text(f"127.0.0.3 {NAME} short\n")
    monkeypatch.setenv("CARES_HOSTS", str(tmp_path / "hosts"))
    monkeypatch.setattr(pycares.Channel, "getaddrinfo", with_our_file)
    look_up = new_lookup()

    assert look_up(NAME) == look_up("short") == ("127.0.0.3",)
    assert look_up("localhost") == look_up("app.localhost") == ("127.0.0.1", "::1")
    assert names.asked == []


@pytest.mark.parametrize("family", ["A", "AAAA"])
@pytest.mark.parametrize(("fault", "cause"), [(BROKEN, "general failure"), (SILENT, "timed out")])
def test_no_record_in_one_family_says_nothing_of_the_other(new_lookup, names, family, fault, cause):
    names.records[NAME], names.faults[NAME, family] = [], fault
    names.delay = 0.2  # c-ares would report the query that ends last
    look_up = new_lookup(timeout=1 if fault == SILENT else 20)
    with pytest.raises(NoAddress, match=cause):
        look_up(NAME)


@pytest.mark.parametrize("fault", [BROKEN, SILENT])
@pytest.mark.parametrize(("failing", "found"), [("AAAA", "127.0.0.1"), ("A", "::1")])
def test_one_family_is_enough(new_lookup, names, fault, failing, found):
    names.records[NAME], names.faults[NAME, failing] = ["127.0.0.1", "::1"], fault
    assert new_lookup(timeout=2)(NAME) == (found,)


def test_a_name_server_that_closes_after_an_answer_costs_no_attempt(server, receiver, names):
    # c-ares would keep the empty AAAA answer for an hour, whatever the A record's life.
    names.records |= {f"h{n}.hooks.test": ["127.0.0.1"] for n in range(20)}
    webhooks = [server.api.webhook(receiver.url(host=host)) for host in names.records]
    names.stop()
    server.api.publish()

    for webhook in webhooks:
        server.api.refusal(503, "POST", f"{webhook.path}/ping")
    server.run_loop()
    assert [webhook.deliveries()[0]["attempts"] for webhook in webhooks] == [0] * 20


def test_running_out_of_descriptors_is_our_fault(new_lookup, names):
    names.records[NAME], look_up = ["127.0.0.1"], new_lookup()
    look_up(NAME)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)

    def fails():  # once c-ares has closed the socket of the first lookup
        try:
            look_up(NAME)
        except OwnFault:
            return True

    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        eventually(fails)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert look_up(NAME) == ("127.0.0.1",)


def test_resolvers_made_on_several_threads_leave_pycares_as_it_was(names):
    async def make_some():
        for _ in range(30):
            await new_resolver([names.address], hosts_file_only=True).close()

    library = pycares._lib
    with ThreadPoolExecutor() as threads:
        list(threads.map(asyncio.run, [make_some() for _ in range(3)]))
    assert pycares._lib is library


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "own_timeout", "delay"), [({}, None, 6), ({"timeout": "1s"}, "20s", 2.5)]
)
def test_a_usually_quick_name_server_may_be_slow_for_one_host(
    start, receiver, names, settings, own_timeout, delay
):
    names.records |= {NAME: ["127.0.0.1"], "quick.hooks.test": ["127.0.0.1"]}
    api = start(**settings).api
    quick = api.webhook(receiver.url(host="quick.hooks.test"), "other")
    slow = api.webhook(receiver.url(host=NAME), timeout=own_timeout)
    for _ in range(5):  # from which c-ares learns to expect quick answers
        quick.do("ping")
    names.delays[NAME] = delay
    assert slow.attempt_once()["last_error"] is None
