"""The cases, by name."""

from collections.abc import Callable
from typing import NamedTuple

from bench.cases import (
    bulk_actions,
    busy_api,
    distance,
    latencies,
    one_endpoint,
    race,
    rates,
    real_events,
    resources,
    slow_neighbours,
    stored_events,
    tools,
    webhook_options,
)
from bench.cases.rates import BATCHED, SINGLE

POSTGRESQL, REDIS, COMPILER = "initdb", "redis-server", "cc"


class Case(NamedTuple):
    title: str
    measure: Callable  # takes the lab and the arguments, and returns figures
    arguments: tuple = ()
    needs: tuple[str, ...] = ()
    either_database: bool = True
    needs_samples: bool = False


def _plain(title, needs, *arguments):
    return Case(title, rates.beside_a_baseline, arguments, needs, either_database=False)


def _on_postgresql(title, measure, *needs):
    return Case(title, measure, needs=(POSTGRESQL, *needs), either_database=False)


def _race(title, measure, *arguments):
    return Case(title, measure, arguments, (POSTGRESQL,), either_database=False)


CASES = {
    "race-rate": _race("One event per request, as fast as it goes", race.rate),
    "race-realistic": _race("Realistic traffic, with a p99 under 1 s", race.highest_realistic_rate),
    "race-latency": _race("Publish to arrival at 200 events/s", race.latency),
    "race-slow": _race(
        "A healthy account beside 2,500 that answer after 8 s",
        race.beside_slow_accounts,
        *(2_500, "after?seconds=8", 4),
    ),
    "race-hanging": _race(
        "A healthy account beside 1,000 that hang", race.beside_slow_accounts, 1_000, "hang", 10
    ),
    "race-crash": _race("SIGKILL for all parts at once", race.crash),
    "sqlite-single": _plain(
        "SQLite, one event per request", (REDIS,), "sqlite", SINGLE, "Celery", 10
    ),
    "sqlite-batch": _plain("SQLite, batches of 100", (REDIS,), "sqlite", BATCHED, "Celery", 18),
    "postgresql-single": _plain(
        "PostgreSQL, one event per request",
        (POSTGRESQL, REDIS),
        "postgresql",
        SINGLE,
        "Celery",
        3.5,
    ),
    "postgresql-batch": _plain(
        "PostgreSQL, batches of 100", (POSTGRESQL,), "postgresql", BATCHED, "PgQueuer", 1.3
    ),
    "latency": Case(
        "Publish to arrival at 200 events/s",
        latencies.steady,
        needs=(POSTGRESQL, REDIS),
        either_database=False,
    ),
    "distant": _on_postgresql(
        "PostgreSQL 1 ms away, one event per request", distance.rate, COMPILER
    ),
    "distant-lone": _on_postgresql(
        "PostgreSQL 1 ms away, a lone publish", distance.lone_publish, COMPILER
    ),
    "nodes": _on_postgresql("1, 2, 4 and 8 nodes on one PostgreSQL", rates.several_nodes),
    "busy-nodes": _on_postgresql(
        "The same with 64 connections to each node", rates.several_nodes
    )._replace(arguments=(SINGLE.connections,)),
    "slow-endpoint": Case("One endpoint that takes 250 ms", one_endpoint.slow),
    "crowded-endpoint": Case("One endpoint that slows down under load", one_endpoint.crowded),
    "ordered": Case("One ordering key", one_endpoint.ordered),
    "large-events": Case(
        "Real events of 20 KB, batches of 100", real_events.large, needs_samples=True
    ),
    "async-client": Case("AsyncClient, 50 publishes at once", tools.async_client),
    "import": Case("Importing 3,000 webhooks", tools.webhook_import),
    "export": Case("Moving the configuration to another server", tools.moving_the_configuration),
    "outbox": Case("Publishing through the outbox", stored_events.outbox),
    "stored-events": Case("Reading and erasing an account's events", stored_events.read_and_erase),
    "disk": Case(
        "Disk for a real event and its delivery",
        real_events.disk,
        needs=(POSTGRESQL,),
        either_database=False,
        needs_samples=True,
    ),
    "hanging": Case(
        "A healthy account beside 1,000 hanging webhooks", latencies.hanging, needs=(REDIS,)
    ),
    "flood": Case("A small account while another floods 100 webhooks", latencies.flood),
    "slow-1s": Case("Beside 2,500 backlogs, answered after 1 s", slow_neighbours.backlogs, (1, 30)),
    "slow-8s": Case("Beside 2,500 backlogs, answered after 8 s", slow_neighbours.backlogs, (8, 8)),
    "hang-1000": Case(
        "Beside 1,000 accounts that begin to hang", slow_neighbours.all_hang, (1_000, False)
    ),
    "hang-5000": Case(
        "Beside 5,000 accounts that begin to hang", slow_neighbours.all_hang, (5_000, True)
    ),
    "pushback": Case("A burst of 300 to nginx's limit_req, at 10/s", slow_neighbours.pushback),
    "costly-scans": Case(
        "A healthy account beside 400 searches of 100,000 events", busy_api.reads, ("scan",)
    ),
    "large-pages": Case(
        "A healthy account beside 400 readers of 4 MiB pages", busy_api.reads, ("pages",)
    ),
    "portal-pages": Case(
        "A healthy account beside 400 readers of a portal page", busy_api.reads, ("portal",)
    ),
    "dry-runs": Case(
        "A healthy account beside 400 dry runs of a recovery", busy_api.reads, ("dry run",)
    ),
    "idle-feeds": Case("A healthy account beside 2,500 idle feed requests", busy_api.idle_feeds),
    "paused-webhooks": Case(
        "A healthy account beside batches for 100 paused webhooks", busy_api.paused_webhooks
    ),
    "schema-checks": Case(
        "A healthy account beside 880 KB events with a schema", busy_api.large_schema_checks
    ),
    "costly-templates": Case(
        "A healthy account beside the costliest filters and templates",
        webhook_options.beside_the_costliest,
        (1, webhook_options.COSTLY),
    ),
    "costly-templates-10": Case(
        "The same in 10 accounts at once",
        webhook_options.beside_the_costliest,
        (10, webhook_options.COSTLY),
    ),
    "large-bodies": Case(
        "A healthy account beside 25 templates that make the largest bodies",
        webhook_options.beside_the_costliest,
        (1, [webhook_options.LARGEST_BODY] * 5),
    ),
    "templates": Case(
        "A filter and a template, batches of 100",
        webhook_options.rate,
        ("filter and template", BATCHED, 80),
    ),
    "templates-single": Case(
        "A filter and a template, one event per request",
        webhook_options.rate,
        ("filter and template", SINGLE, 80),
    ),
    "oauth2": Case("OAuth2, batches of 100", webhook_options.rate, ("oauth2", BATCHED, 90)),
    "mutual-tls": Case("Mutual TLS, batches of 100", webhook_options.rate, ("tls", BATCHED, 90)),
    "cancel-one": Case(
        "Cancelling among 1,000,000 of one webhook", bulk_actions.of_a_selection, ("cancel", 1)
    ),
    "cancel-spread": Case(
        "Cancelling among 1,000,000 of 10,000 accounts",
        bulk_actions.of_a_selection,
        ("cancel", 10_000),
    ),
    "recover-one": Case(
        "Recovering among 1,000,000 of one webhook", bulk_actions.of_a_selection, ("recover", 1)
    ),
    "recover-spread": Case(
        "Recovering among 1,000,000 of 10,000 accounts",
        bulk_actions.of_a_selection,
        ("recover", 10_000),
    ),
    "recover-many": Case(
        "Recovering 10 deliveries each for 1,000 webhooks", bulk_actions.recover_many
    ),
    "memory": Case("Memory with 1,000,000 deliveries waiting", resources.memory, (False,)),
    "memory-large": Case("Memory with 1,000 events of 1 MiB waiting", resources.memory, (True,)),
    "many-webhooks": Case(
        "10,000 webhooks, 3 events each", rates.spread_over, (10_000, "fast", 60)
    ),
    "many-hosts": Case("4,000 webhooks on as many TLS hosts", rates.many_hosts),
    "fan-out": Case("Each event to 100 webhooks", rates.fan_out),
    "slow-receivers": Case(
        "1,000 receivers that take 200 ms", rates.spread_over, (1_000, "slow", 70)
    ),
    "long-log": Case("A log of 2,000,000, with retention", rates.long_log, (2_000_000,)),
    "longest-log": Case("A log of 10,000,000, with retention", rates.long_log, (10_000_000,)),
    "slow-commits": Case(
        "Each commit slowed by 5 ms, 256 publishers", rates.slow_commits, needs=(COMPILER,)
    ),
    "idle": Case("Idle, with 100,000 webhooks", resources.idle),
    "overload": Case("Publishers outrun delivery", resources.overload),
    "cpu": Case("CPU per delivery", resources.cpu_split),
    "libcurl": Case("Bare libcurl", rates.ceiling, either_database=False),
}
