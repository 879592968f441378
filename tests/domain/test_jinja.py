"""The meaning of filters and templates, and the errors for invalid ones."""

import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.domain.endpoints.message import Message
from hookwell.domain.jinja import functions, vocabulary
from hookwell.domain.jinja.errors import EvaluationError
from hookwell.evaluator import tasks
from hookwell.evaluator.protocol import Task
from tests.support.jinja import ENGINE, ORDER, matches, render, variables
from tests.support.project import ROOT


@pytest.mark.parametrize(
    "source",
    [
        'data.total > 1000 and data.region == "EU"',
        "data.region in ['EU', 'UK'] and 'vip' in data.customer.tags",
        'event is startingwith("order.") and account == "acme" and event_id == "e-1"',
        'occurred_at < "1970-01-02"',
        "data.coupon == null and data.coupon is none and data.nope is not none",
        "data.nope.deeper[3].still is undefined and not data.nope.deeper",
        "not data.nope > 0 and data.nope != 0",
        'data.items|selectattr("n", "gt", 2)|list|length == 1',
        'data["items"][-1].sku == "b" and data.customer is mapping and "name" in data.customer',
        'data.customer.tags == ["vip"] and data.items[0] == {"sku": "a", "n": 1}',
        'data.region|lower != "a | b(c) && {{ %} is x"',
    ],
)
def test_filters_that_match(source):
    assert matches(source) is True
    assert matches(f"not ({source})") is False


@pytest.mark.parametrize("name", ["items", "keys", "clear", "get", "count", "append", "__class__"])
def test_a_missing_field_is_undefined_even_if_python_has_such_an_attribute(name):
    for path in (
        "data",
        "data.list",
        "data.list[0]",
        "data.list|first",
        "data|dictsort|first|last",
    ):
        assert matches(f"({path}).{name} is undefined", {"list": [{}]}) is True
    assert matches(f"data.{name} == 1 and data is mapping", {name: 1}) is True
    assert matches(f"data.{name} is undefined and data is mapping", {}) is True


@pytest.mark.parametrize(
    "sources",
    [["data.a.b"], ["data.a.b", "data.c"], ["data.c", 'data["a"].b'], ["data|length == 3"]],
)
def test_large_data_is_decoded_as_far_as_any_of_the_filters_needs(sources):
    data = json.dumps({"a": {"b": 1}, "large": "x" * 5000, "c": 1}).encode()
    task = Task(
        "filter",
        sources,
        "acme",
        Message(
            delivery_id="d-1", event_type="order.paid", event_id="e-1", occurred_at=0, data=data
        ),
    )
    assert tasks.run(ENGINE, task, "Hookwell") == [True] * len(sources)


def test_integers_stay_exact():
    assert matches("data.id == 9007199254740993", {"id": 2**53 + 1}) is True
    assert matches("data.id == 9007199254740993", {"id": 2**53}) is False
    assert render("[{{ data.id }}]", {"id": 2**70 + 1}) == b"[1180591620717411303425]"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('{"text": {{ "Paid: " ~ data.total }} }', {"text": "Paid: 1200"}),
        ('{"a": {"b": {{ data.nope.deeper }}}}', {"a": {"b": None}}),
        ('{{ {"a": {"b": data.customer.tags}} }}', {"a": {"b": ["vip"]}}),
        ('"{{ data.customer.tags|tojson(indent=900000000) }}"', '[\n        "vip"\n]'),
        ('{{ data.customer.tags|tojson|replace("]", ", 1], [") }}', '["vip", 1], ['),
        ("{{ data.customer|tojson }}", ORDER["customer"]),
        (
            '"\\"{{ data.customer.name }}\\" paid {{ data.total }}{{ data.nope }}"',
            '"Zoë "Z"" paid 1200',
        ),
        ('["\\\\", {{ data.region }}, "{{ data.customer.tags }}"]', ["\\", "EU", '["vip"]']),
        ('{{ "Tags: " ~ data.customer.tags }}', 'Tags: ["vip"]'),
        ('{{ data.items|map(attribute="sku") }}', ["a", "b"]),
        (
            "[{% for a in data.items %}{{ a.n }}{% if not loop.last %},{% endif %}{% endfor %}]",
            [1, 3],
        ),
        (
            "{% if data.nope %}{% set a = 1 %}{% else %}{% set a = 2 %}{% endif -%}\n{{ a }}",
            2,
        ),
        ('{# a {{ note() }} #}"{% raw %}{{ as.it() }}{% endraw %}"', "{{ as.it() }}"),
        ('{{ "%.2f"|format(data.total / 100) }}', "12.00"),
    ],
)
def test_templates(source, expected):
    assert ENGINE.check("template", source) is None
    assert json.loads(render(source)) == expected


def test_the_whole_data_keeps_its_numbers_as_written():
    data = b'{"price":1.10,"exact":0.12345678901234567890123}'
    assert render('{"wrapped":{{ data }}}', data) == b'{"wrapped":' + data + b"}"


@given(st.text() | st.text('",:\\{}[] \n\0a'))
def test_no_text_changes_a_bodys_structure(text):
    source = '[{{ data.t }}, "a {{ data.t }} b", {"{{ data.t }}": {{ data.t|tojson }}}]'
    assert json.loads(render(source, {"t": text})) == [text, f"a {text} b", {text: text}]


@pytest.mark.parametrize(
    ("kind", "source", "place", "reason"),
    [
        ("filter", "data.total >", (1, 13), "it ends too early"),
        ("filter", 'data.é = "EU"', (1, 8), "Compare with =="),
        ("filter", "data.a && data.b", (1, 8), "write 'and' instead"),
        ("filter", " {{ data.a }}", (1, 2), "without braces"),
        ("filter", "data.region == EU", (1, 16), "quotes around text"),
        ("filter", "data.region == \u201cEU\u201d", (1, 16), "straight quote"),
        ("filter", 'data.region == "EU', (1, 16), "never closed"),
        ("filter", 'id == "a"', (1, 1), "'id' is not one of the variables"),
        ("filter", 'event.startswith("a")', (1, 7), "cannot be called"),
        ("filter", "data.a is not big", (1, 15), "no test 'big'"),
        ("filter", "true %}{% endif %}{% if true", (1, 6), "no place in a filter"),
        ("filter", "(data.total > 1000", (1, 1), "this ( is never closed with )"),
        ("filter", "data.a in [1, (2]", (1, 15), "this ( is never closed with )"),
        ("filter", "data.total > 1000)", (1, 18), "unexpected ')'"),
        ("filter", "data.a > 1 AND data.b", (1, 12), "write 'and' in lower case"),
        ("filter", "data.a Or (data.b)", (1, 8), "write 'or' in lower case"),
        ("filter", "NOT data.a", (1, 1), "write 'not' in lower case"),
        ("filter", "NOT (data.a)", (1, 1), "write 'not' in lower case"),
        ("filter", "data.a == NULL", (1, 11), "write 'null' in lower case"),
        ("filter", "data.a is null", (1, 11), "Write == null"),
        ("filter", "data.a > 1, data.b", (1, 11), "not with a comma"),
        ("filter", "data.a is", (1, 10), "it ends too early"),
        ("filter", "data.a <> 1", (1, 8), "write '!=' instead"),
        ("filter", "data.a === 1", (1, 8), "write '==' instead"),
        ("filter", 'data.a contains "b"', (1, 8), 'write "a" in data.name'),
        ("filter", 'data.a|selectattr("n", "gte", 1)', (1, 8), "no test 'gte'"),
        ("filter", 'data.a|selectattr("n", "gt")', (1, 8), "arguments are wrong"),
        ("template", '{{ data.a|replace("E") }}', (1, 11), "write replace(old, new, count)"),
        ("template", '{{ data.a|date("%Y", "Mars/Base") }}', (1, 11), "no such time zone"),
        ("template", '{{ data.a|date("%Y", "../../etc/passwd") }}', (1, 11), "no such time zone"),
        ("template", '{{ "{:.2f}"|format(data.a) }}', (1, 13), 'as in "%.2f"|format'),
        ("template", '{{ "%s %s"|format(data.a) }}', (1, 12), "more % codes"),
        ("template", '{{ "%,.2f"|format(data.a) }}', (1, 12), "unknown letter"),
        ("template", '{{ data.a|format("%.2f") }}', (1, 11), 'as in "%.2f"|format'),
        ("template", '{{ data.a|date("%Q") }}', (1, 11), "unknown letter"),
        ("template", '{"a": {{ (data.a }} }', (1, 10), "this ( is never closed"),
        ("template", '{"a": {{ data.a', (1, 7), "this {{ is never closed"),
        ("template", "[{% if data.a %}1]", (1, 5), "never closed with {% endif %}"),
        ("template", "{% for a in data %}{% endfor %}{{ a }}", (1, 35), "'a' is not one of"),
        ("template", '{"é": "é",\n "b": {{ 1 + }} }', (2, 14), "unexpected"),
        ("template", "{{ data|safe }}", (1, 9), "no filter 'safe'"),
        ("template", "{{ data.clear() }}", (1, 9), "cannot be called"),
        ("template", "{{ range(9) }}", (1, 4), "cannot be called"),
        ("template", '{% include "other" %}', (1, 4), "no tag 'include'"),
        ("template", "{% macro a() %}{% endmacro %}", (1, 4), "no tag 'macro'"),
        ("template", "{% set a %}{{ data }}{% endset %}", (1, 4), "set name = value"),
        ("template", "{{ data.total }} {{ total }}", (1, 21), "'total' is not one of"),
    ],
)
def test_an_error_points_at_its_place(kind, source, place, reason):
    error = ENGINE.check(kind, source)
    assert (error.line, error.column) == place
    assert error.message.startswith(f"The {kind} has an error at line {place[0]}, column")
    assert reason in error.message


@pytest.mark.parametrize(
    "source",
    [
        "{{ data.clear() }}",
        "{{ data.items.pop() }}",
        "{{ data.region.lower() }}",
        "{{ debug() }}",
        '{{ data.items|map("pprint")|list }}',
    ],
)
def test_a_source_that_fails_the_check_also_fails_to_run(source):
    seen = variables(json.dumps(ORDER).encode())
    assert isinstance(ENGINE.render(source, seen, b"{}"), EvaluationError)
    assert seen["data"] == ORDER


@pytest.mark.parametrize("source", ["{{ data.text|float(**data.map) }}", "{{ data.text|format }}"])
def test_an_error_never_quotes_the_data(source):
    error = render(source, {"text": "5%Q", "map": {"Q": 1}})
    assert "Q" not in error.message


def test_the_engine_has_the_listed_filters_and_tests():
    assert sorted(functions.FILTERS) == sorted(vocabulary.FILTERS)
    assert set(vocabulary.TESTS) <= set(functions.TESTS)


@pytest.mark.parametrize(
    ("source", "place", "reason"),
    [
        ("data.total > 1 and\n  data.region|int > 1", (2, 15), "this text is not a number"),
        ('"é" ~ data.nope != "" and data.region + 1', (1, 27), "+ cannot be used on text and a"),
        ("data.total > 1 and data.total / 0", (1, 20), "a division by zero"),
    ],
)
def test_a_failure_on_an_event_points_at_its_place(source, place, reason):
    error = matches(source)
    assert (error.line, error.column) == place
    assert reason in error.message


def test_invalid_json_is_reported_at_its_place_in_the_template():
    error = render('{"é": [\n  {% for a in data.items %}{{ a.sku }}{% endfor %}]}')
    assert (error.line, error.column, error.output) == (2, 31, '{"é": [\n  "a""b"]}')


# What release 0.2.0 gave for each, with MiniJinja.
@pytest.mark.parametrize(
    ("source", "body"),
    [
        ("[{{ 01 }},{{ 1. }},{{ 1.e2 }},{{ 0x1F }},{{ 1_0 }},{{ 4 / 2 }}]", "[1,1,100,31,10,2]"),
        (r'{{ "\/\s\x41\101\ud83d\ude00" "b" }}', r'"/\\sAA😀b"'),
        ('{{ true ~ " " ~ 4 / 2 ~ " " ~ 1 / 3 }}', '"True 2.0 0.3333333333333333"'),
        ("{{ [-7 // 2, -7.5 % 2, -2 ** 2, 2 ** -1, 1 / 3 * 3] }}", "[-4,0.5,4,0.5,1]"),
        ("{{ [2.5|round, 2.675|round(2), 1250|round(-2)] }}", "[2,2.67,1200]"),
        (
            '{{ "0" * 3 ~ "%05s|%-4s|%+.1f|%#x"|format(7, "a", 2, 255) }}',
            '"00000007|a   |+2.0|0xff"',
        ),
        ("{{ [1 is gt -1, 1 is odd is true, data.items.0.n] }}", "[true,true,1]"),
        ('{{ "o\'k a-b"|title ~ "a b/~"|urlencode }}', '"O\'k A-Ba%20b/%7E"'),
        ('{{ "Hello wide world"|truncate(length=9, leeway=0) }}', '"Hello..."'),
        ('{{ data.items|select("==", data.items[1])|join(attribute="sku") }}', '"b"'),
        ('{{ ["b", "A", "a"]|unique|sort }}', '["A","b"]'),
        ('{{ {true: "yes", false: "no"}[data.total > 1] }}', '"yes"'),
        ("{{ -5 is lt -data.items[1].n and 1 is not eq -(2) }}", "true"),
        ('{{ "%s-%s"|format(*[1, 2]) }}', '"1-2"'),
        ('"a  {#- x -#}  b {%+ if 1 +%} c{% endif %} {%- raw -%} x {%- endraw -%} "', '"ab  cx"'),
        (
            "{% set a = 1 %}[{% for b in [1, 2] %}{% set a = a + 1 %}{{ a }},{% endfor %}{{ a }}]",
            "[2,2,1]",
        ),
        (
            '{% for k, v in {"a": 1, "b": 2}|items if v > 1 %}{{ [k, loop.length] }}{% endfor %}',
            '["b",1]',
        ),
        ("{% for a in data.coupon %}1{% else %}2{% endfor %}", "2"),
    ],
)
def test_templates_saved_with_an_earlier_release_give_the_same_bodies(source, body):
    assert ENGINE.check("template", source) is None
    assert render(source).decode() == body


@pytest.mark.parametrize(
    ("source", "column", "reason"),
    [
        ("a={{ data.x }}&n=1", 1, "a value is needed"),
        ("Paid: {{ data.total }}", 1, "a value is needed"),
        ('{ "a": {{ data.total }} "b": 1 }', 25, "a comma or } is needed"),
        ('{"a": {{ data.a }} {{ data.b }}}', 23, "a comma or } is needed"),
        ('{"a": {{ data.total }}, }', 25, "no comma before a }"),
        ("{'a': {{ data.total }}}", 2, "a name in double quotes"),
        ('{"a" {{ data.total }}}', 9, "a colon"),
        ('{"a": True}', 7, "a value is needed"),
        ('{"a": "x\n{{ data.a }}"}', 9, "a line break"),
        ('{"a": "\\d"}', 8, "no such escape"),
        ('{"a": [{{ data.a }}]', 21, "a comma or } is needed"),
        ('{"a": 1} {"b": 2}', 10, "nothing may follow"),
        ("{# nothing #}", 14, "a value is needed"),
        ("{% if data.a %}a{{ 1 }}x{% else %}[1 2]{% endif %}", 38, "a comma or ]"),
        ('{"a": [{% for b in data.b %}{{ b }},{% endfor %}] "c": 1}', 51, "a comma or }"),
    ],
)
def test_a_template_that_can_never_give_json_is_refused(source, column, reason):
    error = ENGINE.check("template", source)
    assert (error.line, error.column) == (1, column)
    assert "can never produce valid JSON" in error.message
    assert reason in error.message
    assert ENGINE.check("template", source, restoring=True) is None


def test_no_template_that_gives_json_for_some_event_is_refused():
    draw, refused, working = random.Random(1), 0, 0
    pieces = [*'[]{}",: 1-.\\', '"k":', '"s"', "null", "tr", "ue", "{{ data.a }}", "{{ data.b }}"]
    events = [{"a": a, "b": b, "l": [0] * n} for a in (0, "n") for b in (5, []) for n in range(3)]

    def text(depth):
        if depth and draw.random() < 0.2:
            opening, end = draw.choice([("if data.a", "endif"), ("for x in data.l", "endfor")])
            return f"{{% {opening} %}}{text(depth - 1)}{{% else %}}{text(depth - 1)}{{% {end} %}}"
        if depth and draw.random() < 0.7:
            return draw.choice(["%s%s", "[%s,%s]", '{"%s":%s }']) % (
                text(depth - 1),
                text(depth - 1),
            )
        return draw.choice(pieces + pieces[-2:] * 5)

    for source in {text(draw.randint(1, 3)) for _ in range(1200)}:
        works = any(isinstance(render(source, event), bytes) for event in events)
        is_refused = ENGINE.check("template", source) is not None
        assert not (works and is_refused), source
        refused, working = refused + is_refused, working + works
    assert min(refused, working) > 100


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (
            '"2026-10-12T07:05:09.250Z"|date("%Y-%m-%d %H:%M:%S.%f %Z")',
            "2026-10-12 07:05:09.250000 UTC",
        ),
        ('"2026-10-12T23:30:00-02:00"|date("%-d %B, %H:%M")', "13 October, 01:30"),
        ('"2026-10-12t07:00:00z"|date("%H:%M %Z %:z", "Europe/Berlin")', "09:00 CEST +02:00"),
        ('"2026-12-12T07:00:00Z"|date("%H:%M %z", tz="Europe/Berlin")', "08:00 +0100"),
        ('1791788400|date("%a %d %b %Y, %I %p", "America/New_York")', "Mon 12 Oct 2026, 03 AM"),
        ('"1791788400.5"|date("%s.%f 100%%", "Asia/Tokyo")', "1791788400.500000 100%"),
        ('"2016-12-31T23:59:60Z"|date("%T")', "23:59:59"),
        ('"2026-10-12"|date("%d.%m.", "America/Los_Angeles")', "12.10."),
        ("occurred_at|date", "1970-01-01"),
        ('0|date("%Y 年")', "1970 年"),
        ('data.coupon|date("%Y") ~ data.nope|date("%Y")', ""),
    ],
)
def test_dates(expression, expected):
    assert ENGINE.check("template", f"{{{{ {expression} }}}}") is None
    assert json.loads(render(f"{{{{ {expression} }}}}")) == expected


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("yesterday", "neither an RFC 3339 time nor Unix seconds"),
        (True, "neither an RFC 3339 time nor Unix seconds"),
        (1791788400000, "Divide milliseconds by 1000"),
    ],
)
def test_an_invalid_time_fails_without_being_quoted(value, reason):
    error = render('{{ data|date("%Y") }}', value)
    assert reason in error.message
    assert str(value) not in error.message


def test_a_body_has_a_size_limit_that_grows_with_the_data():
    assert len(render('"{{ "x" * 32000 }}"', {})) == 32002
    assert "at most 32 KiB plus twice" in render('"{{ "x" * 33000 }}"', {}).message
    assert len(render("[{{ data }}, {{ data }}]", "x" * 100_000)) == 200_008
    assert isinstance(
        render("[{{ data }}, {{ data }}, {{ data }}]", "x" * 100_000), EvaluationError
    )


def test_the_manual_lists_the_vocabulary_and_its_examples_work():
    page = (ROOT / "docs/reference/filters.md").read_text()
    for words in (vocabulary.TAGS, vocabulary.FILTERS, vocabulary.TESTS):
        assert " ".join(f"`{word}`" for word in words) in page
    line = {"sku": "a", "quantity": 11}
    order = {"number": 7, "customer": {"name": "Z"}, "total": 1250, "lines": [line, line]}
    order |= {"region": "UK", "sku": "GIFT-1"}
    table = page.split("| To get | Write |")[1].split("\n\n")[0].replace("\\|", "|")
    examples = re.findall("`(.+)`", table)
    assert [matches(one, order) for one in examples] == [True] * len(examples)
    for lacking in ({}, {"customer": None, "sku": None}):
        assert [matches(one, lacking) for one in examples[3:5]] == [False, False]
    table = page.split("| Comparison | Gives |")[1].split("\n\n")[0].replace("\\|", "|")
    rows = re.findall(r"^\| `(.+)` \| (True|False)", table, re.MULTILINE)
    assert len(rows) > 8
    assert [(one, str(matches(one, {}))) for one, _ in rows] == rows
    assert json.loads(render(page.split("```jinja")[1].split("```")[0], order)) == {
        "title": "Order 7 of Z",
        "total": 12.5,
        "paid_on": "01 Jan 1970",
        "urgent": False,
        "skus": ["a", "a"],
    }


def test_a_number_beyond_any_float_does_not_fail_the_rest():
    data = b'{"huge":1e999,"total":5}'
    assert ENGINE.matches("data.total > 9", variables(data)) is False
    assert ENGINE.matches("data.huge > 9", variables(data)) is True
    assert render("[{{ data.total }}, {{ data }}]", data) == b"[5, %s]" % data
