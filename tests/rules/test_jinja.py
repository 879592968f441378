"""What filters and templates mean, and what is said of those that are wrong."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from minijinja import Environment, TemplateError

from hookwell.domain.http.orders import Message
from hookwell.domain.jinja import vocabulary
from hookwell.domain.jinja.engine import Engine, variables_of
from hookwell.domain.jinja.faults import Fault
from tests.support.project import ROOT

ENGINE = Engine()
ORDER = {
    "total": 1200,
    "region": "EU",
    "coupon": None,
    "items": [{"sku": "a", "n": 1}, {"sku": "b", "n": 3}],
    "customer": {"name": 'Zoë "Z"', "tags": ["vip"]},
}


def variables(data):
    return variables_of(Message("d-1", "order.paid", "e-1", 0, data), "acme")


def matches(source, data=ORDER):
    assert ENGINE.check("filter", source) is None
    return ENGINE.matches(source, variables(json.dumps(data).encode()))


def render(source, data=ORDER):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return ENGINE.render(source, variables(data), data)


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
def test_a_missing_field_is_undefined_whatever_python_calls_by_that_name(name):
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
        ("filter", 'id == "a"', (1, 1), "'id' is none of the variables"),
        ("filter", 'event.startswith("a")', (1, 7), "cannot be called"),
        ("filter", "data.a is not big", (1, 15), "no test 'big'"),
        ("filter", "true %}{% endif %}{% if true", (1, 6), "no place in a filter"),
        ("template", '{"é": "é",\n "b": {{ 1 + }} }', (2, 14), "unexpected"),
        ("template", "{{ data|safe }}", (1, 9), "no filter 'safe'"),
        ("template", "{{ data.clear() }}", (1, 9), "cannot be called"),
        ("template", "{{ range(9) }}", (1, 4), "cannot be called"),
        ("template", '{% include "other" %}', (1, 4), "no tag 'include'"),
        ("template", "{% macro a() %}{% endmacro %}", (1, 4), "no tag 'macro'"),
        ("template", "{% set a %}{{ data }}{% endset %}", (1, 4), "set name = value"),
        ("template", "{{ data.total }} {{ total }}", (1, 21), "'total' is none"),
    ],
)
def test_an_error_points_at_its_place(kind, source, place, reason):
    fault = ENGINE.check(kind, source)
    assert (fault.line, fault.column) == place
    assert fault.message.startswith(f"The {kind} has an error at line {place[0]}, column")
    assert reason in fault.message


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
def test_what_the_check_refuses_would_not_run_either(source):
    seen = variables(json.dumps(ORDER).encode())
    assert isinstance(ENGINE.render(source, seen, b"{}"), Fault)
    assert seen["data"] == ORDER


@pytest.mark.parametrize("source", ["{{ data.text|float(**data.map) }}", "{{ data.text|format }}"])
def test_a_fault_quotes_no_name_or_letter_of_the_data(source):
    fault = render(source, {"text": "5%Q", "map": {"Q": 1}})
    assert "Q" not in fault.message


def test_wrong_arguments_are_named_as_the_cause():
    assert "as in truncate(length=80)" in render("{{ data.region|truncate(80) }}").message
    assert render("{{ data.region|truncate(length=80) }}") == b'"EU"'
    assert "needs another argument" in render('{{ data.region|replace("E") }}').message


def test_the_engine_has_exactly_the_listed_filters():
    def has(environment, name):
        return environment.eval_expr("name is filter", name=name)

    others = "attr batch bool chain d e escape filesizeformat groupby indent lines pluralize pprint"
    others += " safe slice striptags wordwrap zip"
    assert all(has(Environment(), name) for name in others.split())
    assert not any(has(ENGINE._jinja, name) for name in others.split())
    assert all(has(ENGINE._jinja, name) for name in vocabulary.FILTERS)
    assert all(ENGINE._jinja.eval_expr("name is test", name=name) for name in vocabulary.TESTS)
    with pytest.raises(TemplateError):
        ENGINE._jinja.eval_expr("range(1)")


def test_a_body_has_a_size_limit_that_grows_with_the_data():
    assert len(render('"{{ "x" * 32000 }}"', {})) == 32002
    assert "at most 32 KiB plus twice" in render('"{{ "x" * 33000 }}"', {}).message
    assert len(render("[{{ data }}, {{ data }}]", "x" * 100_000)) == 200_008
    assert isinstance(render("[{{ data }}, {{ data }}, {{ data }}]", "x" * 100_000), Fault)


def test_the_manual_lists_the_vocabulary_and_its_examples_work():
    page = (ROOT / "docs/reference/filters.md").read_text()
    for words in (vocabulary.TAGS, vocabulary.FILTERS, vocabulary.TESTS):
        assert " ".join(f"`{word}`" for word in words) in page
    line = {"sku": "a", "quantity": 11}
    order = {"number": 7, "customer": {"name": "Z"}, "total": 1250, "lines": [line, line]}
    order |= {"region": "UK", "sku": "GIFT-1"}
    table = page.split("| To get | Write |")[1].split("\n\n")[0].replace("\\|", "|")
    examples = re.findall("`(.+)`", table)
    assert [matches(one, order) for one in examples] == [True] * 7 + [False]
    for lacking in ({}, {"customer": None, "sku": None}):
        assert [matches(one, lacking) for one in examples[3:5]] == [False, False]
    assert matches(examples[-2], {"total": "5"}) is matches(examples[-1], {}) is False
    assert matches("data.nope < -9 and null < -9 and 9 < '1'") is True
    assert json.loads(render(page.split("```jinja")[1].split("```")[0], order)) == {
        "title": "Order 7 of Z",
        "total": 12.5,
        "urgent": False,
        "skus": ["a", "a"],
    }


def test_a_number_beyond_any_float_does_not_fail_the_rest():
    data = b'{"huge":1e999,"total":5}'
    assert ENGINE.matches("data.total > 9", variables(data)) is False
    assert ENGINE.matches("data.huge > 9", variables(data)) is True
    assert render("[{{ data.total }}, {{ data }}]", data) == b"[5, %s]" % data
