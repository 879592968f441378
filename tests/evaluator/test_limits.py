"""An expensive filter or template affects only its own account, and cannot harm the node."""

import asyncio
import json
import os
import random
import signal
import sys
import time

import pytest
from structlog.testing import capture_logs

from hookwell.domain.errors import Unavailable
from hookwell.domain.jinja import vocabulary
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.evaluator.costs import BODY_BYTES_PER_SECOND, Costs
from hookwell.evaluator.task_queue import CpuBudget, QueuedTask
from tests.support.processes import megabytes_by_process
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

NUMBERS = {"n": list(range(20_000))}
ENDLESS = "{% for a in data.n %}{% if -1 in data.n %}{% endif %}{% endfor %}1"
ENDLESS_FILTER = " or ".join(["-1 in data.n"] * 900)


def test_a_slow_source_is_stopped_and_the_next_task_runs(evaluating):
    assert evaluating.check("template", ENDLESS) is True
    error = evaluating.run("template", ENDLESS, NUMBERS)
    assert error.message == "The template failed: it takes over 250 ms."
    assert evaluating.run("template", "{{ data.n|length }}", NUMBERS) == b"20000"


@pytest.mark.parametrize(
    "source",
    [
        '{{ "x" * 900000000 }}',
        '{{ "%900000000d"|format(1) }}',
        "{{ 9 ** (9 ** 9) }}",
        "{{ [[data.n] * 9000] * 9000 }}",
        '{{ ([data.n] * 9000)|string|replace("1", "1" * 9000) }}',
        "{% set a = [1] %}" + "{% set a = [a, a] %}" * 200 + "{{ a }}",
        "{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}",
        "{{ 1" + "|list" * 3000 + " }}",
    ],
    ids=lambda source: source[:30],
)
def test_a_source_that_exceeds_a_limit_fails_alone(evaluating, source):
    assert isinstance(evaluating.run("template", source, NUMBERS), EvaluationError)
    assert evaluating.run("filter", "data", 1, account="other") is True


def test_another_account_does_not_wait_for_a_costly_one(evaluating):
    async def race():
        run, task = evaluating.evaluator.run, evaluating.task
        costly = [asyncio.create_task(run(task("template", ENDLESS, NUMBERS))) for _ in range(16)]
        await asyncio.sleep(0)
        with pytest.raises(Unavailable, match="Too many requests are waiting"):
            await run(task("template", "1", 1))
        for number in range(50):
            assert await run(task("template", "{{ data }}", number, "other")) == b"%d" % number
        unfinished = sum(not one.done() for one in costly)
        for one in costly:
            one.cancel()
        return unfinished

    assert evaluating.background.run(race()) >= 11


def test_an_accounts_bodies_are_made_no_faster_than_the_limit(evaluating):
    async def make(count):
        found, began = asyncio.Queue(), time.monotonic()
        for _ in range(count):
            task = evaluating.task("template", '"{{ "x" * 30000 }}"', 1)
            evaluating.evaluator.submit(QueuedTask(task, found.put_nowait))
        size = sum([len((await found.get())[0]) for _ in range(count)])
        return size / (time.monotonic() - began)

    evaluating.background.run(make(30))  # the first may come at once
    assert evaluating.background.run(make(150)) < 1.5 * BODY_BYTES_PER_SECOND


def test_tasks_with_a_budget_are_given_up_when_it_is_spent_or_they_are_costly(evaluating):
    async def results(source, data, count, account, seconds=0.001):
        found, budget = asyncio.Queue(), CpuBudget(seconds)
        for _ in range(count):
            task = evaluating.task("filter", source, data, account)
            evaluating.evaluator.submit(QueuedTask(task, found.put_nowait, budget))
        return [await found.get() for _ in range(count)]

    cheap = evaluating.background.run(results("data", 1, 3000, "cheap", 0.04))
    assert cheap == [[True]] * 3000
    many = evaluating.background.run(results("data|sort|last", [1] * 2000, 300, "many"))
    assert (many[0], many[-1]) == ([True], None)
    assert evaluating.background.run(results(ENDLESS_FILTER, NUMBERS, 3, "costly")) == [None] * 3


def test_an_account_is_costly_only_for_a_while_and_not_for_large_data():
    costs = Costs()
    for _ in range(1000):
        costs.charge("usual", 0.0009, 100, now=0)
        costs.charge("large", 0.015, 1_000_000, now=0)
        costs.charge("many", 0.005, 100, now=0, sources=100)
        costs.charge("costly", 0.002, 100, now=0)
    assert [one for one in ("usual", "large", "many", "costly") if costs.is_expensive(one, 59)] == [
        "costly"
    ]
    assert not costs.is_expensive("costly", 61)


def test_a_few_slow_tasks_among_many_quick_ones_do_not_make_an_account_costly():
    costs = Costs()
    for number in range(10_000):
        costs.charge("busy", 0.004 if number % 100 == 0 else 0.0001, 100, now=0)
    assert not costs.is_expensive("busy", 0)


@pytest.mark.sqlite
def test_an_expensive_filter_and_template_fail_without_delaying_a_batch(api, new_receiver):
    theirs, ours = new_receiver(), new_receiver()
    costly = api.webhook(new_receiver().url(), "costly", filter=ENDLESS_FILTER)
    templated = api.webhook(theirs.url(), "costly", template=ENDLESS)
    api.webhook(ours.url(), filter="data.a", template="{{ data.a }}")
    events = [{"account": "costly", "event": "a", "data": NUMBERS}] * 30
    api.post("/events/batch", events=[*events, {"account": "acme", "event": "a", "data": {"a": 1}}])
    assert ours.wait_for().json == 1
    assert sum(one["attempts"] for one in costly.deliveries() + templated.deliveries()) < 20
    costly.wait_until(filter_error="The filter failed: it takes over 250 ms.")
    # Tasks that wait for the evaluator are recalled, so they do not delay the fixed webhook.
    costly.do("pause")
    templated.edit(template="1")
    theirs.wait_for(20)


@pytest.mark.sqlite
@pytest.mark.parametrize("victim", [0, 1], ids=["process", "worker"])
def test_an_evaluator_that_is_killed_costs_no_attempt(server, api, receiver, victim):
    webhook = api.webhook(receiver.url(), filter="data.a", template="{{ data.a }}")
    process = server.context.evaluator._quick.child.process
    os.kill(list(megabytes_by_process(process.pid))[victim], signal.SIGKILL)
    eventually(process.has_exited)
    webhook.publish(data={"a": 0})
    api.wait_for(webhook.publish(data={"a": 1}), status="delivered", attempts=1)
    webhook.wait_until_idle()
    assert [request.json for request in receiver.requests] == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_memory_limit_is_on_top_of_what_is_mapped_at_the_start(
    evaluating, tmp_path, monkeypatch
):
    # This imitates a large locale archive.
    (tmp_path / "sitecustomize.py").write_text("import mmap; mapped = mmap.mmap(-1, 300 << 20)")
    monkeypatch.syspath_prepend(tmp_path)
    assert evaluating.run("template", "{{ data }}", "x" * 900_000) == b'"%s"' % (b"x" * 900_000)
    error = evaluating.run("template", '{{ ("x" * 200000000)|length }}', 1)
    assert error.message == "The template failed: it needs too much memory."


@pytest.mark.parametrize("victim", [0, 1], ids=["process", "worker"])
def test_the_cause_of_an_evaluators_death_is_logged(evaluating, victim):
    assert evaluating.run("filter", "data", 1) is True
    process = evaluating.evaluator._quick.child.process
    os.kill(list(megabytes_by_process(process.pid))[victim], signal.SIGUSR1)
    eventually(process.has_exited)
    with capture_logs() as log, pytest.raises(Unavailable):
        evaluating.run("filter", "data", 1)
    assert [entry["reason"] for entry in log] == [
        f"it was killed by signal {signal.SIGUSR1:d} ({signal.strsignal(signal.SIGUSR1)})"
    ]


def test_an_evaluator_that_has_no_memory_to_start_says_so(evaluating, tmp_path, monkeypatch):
    (tmp_path / "jinja2.py").write_text("raise MemoryError")
    monkeypatch.syspath_prepend(tmp_path)
    with capture_logs() as log, pytest.raises(Unavailable):
        evaluating.run("filter", "data", 1)
    assert [entry["reason"] for entry in log] == ["it ran out of memory"]


def test_the_longest_chains_and_deep_brackets_run(evaluating):
    for source in (
        " or ".join(["data == 0"] * 1200 + ["1"]),
        "+".join("1" * 900),
        "(" * 70 + "1" + ")" * 70,
    ):
        assert evaluating.check("filter", source) is True
        assert evaluating.run("filter", source, 1) is True


def _expression(draw, depth):
    if depth == 0 or draw.random() < 0.15:
        fields = ["data", "data.text", "data.number", "data.list", "data.map", "data.nope"]
        literals = ["0", "-1", "3", "99999999", "1e308", "none", '""', '"%s"', '"%d"', "[]", "{}"]
        return draw.choice(fields * 3 + literals)
    a, b, c = (_expression(draw, depth - 1) for _ in range(3))
    operator = draw.choice(["+", "-", "*", "/", "//", "%", "**", "~", "in", "<", "==", "and"])
    name, test = draw.choice(vocabulary.FILTERS), draw.choice(vocabulary.TESTS)
    return draw.choice(
        [
            *(f"({a} {operator} {b})", f"({a})[{b}]", f"({a})[{b}:{c}]", f"[{a}, {b}]", f"(-{a})"),
            *(f"({a})|{name}", f"({a})|{name}({b})", f"({a})|{name}({b}, {c})", f"{{{a}: {b}}}"),
            *(f"({a})|{name}(attribute={b})", f"({a} is {test})", f"({a} is {test}({b}))"),
        ]
    )


@pytest.mark.parametrize("count", [400, pytest.param(8000, marks=pytest.mark.slow)])
def test_random_sources_give_json_or_an_error_that_quotes_no_data(evaluating, count):
    draw, outcomes = random.Random(count), set()
    data = {
        "text": "PRIVATE",
        "number": 7654321,
        "list": [7654321, "PRIVATE"],
        "map": {"PRIVATE": 1},
    }
    for _ in range(count):
        expression = _expression(draw, draw.randint(1, 3))
        if draw.random() < 0.2:  # a slip of the keyboard
            at = draw.randrange(len(expression))
            expression = expression[:at] + draw.choice("{}%\"'\\(é#|") + expression[at + 1 :]
        loop = f"[{{% for x in {expression} %}}{{{{ x }}}},{{% endfor %}}0]"
        kind, source = draw.choice(
            [("filter", expression), ("template", f"{{{{ {expression} }}}}"), ("template", loop)]
        )
        result = evaluating.check(kind, source)
        if result is True:
            result = evaluating.run(kind, source, data)
        outcomes.add(type(result))
        if isinstance(result, EvaluationError):
            assert "private" not in result.message.lower(), source
            assert "7654321" not in result.message, source
        elif kind == "template":
            json.loads(result)
    assert outcomes == {bool, bytes, EvaluationError}


def test_compiling_many_ordinary_filters_does_not_make_an_account_costly(evaluating):
    async def results(sources, account):
        found, task = asyncio.Queue(), evaluating.task("filter", "", {"shop": 7}, account)
        task.sources = sources
        evaluating.evaluator.submit(QueuedTask(task, found.put_nowait, CpuBudget(0.04)))
        return await found.get()

    ordinary = (
        'event == "order.paid" and (data.total > 1000 and data.region in ["EU", "UK", "CH"]'
        ' and data.lines|selectattr("quantity", "gt", 10)|list or data.shop == {})'
    )
    sources = [ordinary.format(n) for n in range(99)]
    *verdicts, error = evaluating.background.run(results([*sources, "1 +"], "many"))
    assert (verdicts, error.line) == ([n == 7 for n in range(99)], 1)
    longest = [f"data.shop in [{'1, ' * 5000}{n}]" for n in range(100)]
    assert evaluating.background.run(results(longest, "long")) is None
