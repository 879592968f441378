"""How values compare, how they are written as text, and that numbers keep their digits."""

import json
import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.jinja import matches, render

# The model. A value is its JSON, or None if it is missing.
NUMBERS = ["0", "1", "1.0", "-3", "42", "42.00", "0.1", "1e3", "1000", str(2**128), str(2**128 + 1)]
NUMBERS += ["0.30000000000000000001", "0.3", "9007199254740993", "9007199254740992.0"]
TEXTS_OF_NUMBERS = ["42.00", "42", "9", "10", "-3", "+1", "007", ".1", "0E-8", str(2**128 + 1)]
OTHER_TEXTS = [
    "",
    "a",
    "B",
    "GIFT-1",
    "None",
    "NaN",
    "inf",
    "1_0",
    "0x1",
    "12e45",
    " 1",
    "٤٢",
    "1,0",
]
OTHERS = [None, "null", "true", "false", '{"a":1}', '{"a":true}', '{"42":null}']
VALUES = st.sampled_from(NUMBERS + OTHERS + list(map(json.dumps, TEXTS_OF_NUMBERS + OTHER_TEXTS)))
LISTS = st.lists(VALUES.filter(bool), max_size=3).map(lambda items: f"[{','.join(items)}]")
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
TEST_NAMES = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne", "in": "in"}
SIGNS = st.sampled_from([*TEST_NAMES, "not in"])


def read(text):
    """With each number as a Fraction, and true and false as something that equals no number."""
    text = (
        '["missing"]' if text is None else text.replace("true", "[[1]]").replace("false", "[[0]]")
    )
    return json.loads(text, parse_int=Fraction, parse_float=Fraction)


def model(left, sign, right):
    if sign in ("!=", "not in"):
        return not model(left, "==" if sign == "!=" else "in", right)
    if sign == "==":
        return read(left) == read(right)
    if sign == "in":
        container = read(right) if right and right[0] in '"[{' else []
        return (
            read(left) in container
            if isinstance(container, list) or (left or "x")[0] == '"'
            else False
        )
    pair = [Fraction(one) if one in TEXTS_OF_NUMBERS else one for one in (read(left), read(right))]
    return set(map(type, pair)) in ({Fraction}, {str}) and ORDERINGS[sign](*pair)


def data_of(**fields):
    members = ",".join(f'"{name}":{text}' for name, text in fields.items() if text is not None)
    return f'{{{members},"rows":[{{{members}}}]}}'.replace("{,", "{").encode()


def assert_gives(expected, source, data):
    assert matches(source, data) is expected, (source, data)
    assert json.loads(render(f"{{{{ {source} }}}}", data)) is expected, (source, data)


@settings(max_examples=400)
@given(VALUES, SIGNS, VALUES | LISTS)
def test_every_way_to_compare_follows_the_one_rule(left, sign, right):
    expected, data = model(left, sign, right), data_of(a=left, b=right)
    literals = [text or "data.nope" for text in (left, right)]
    assert_gives(expected, f"data.a {sign} data.b", data)
    assert_gives(expected, f"{literals[0]} {sign} {literals[1]}", data)
    if name := TEST_NAMES.get(sign):
        assert_gives(expected, f"data.a is {name}(data.b)", data)
        assert_gives(expected, f"not data.a is not {name} data.b", data)
        assert_gives(expected, f'data.rows|selectattr("a", "{name}", data.b)|length == 1', data)
        assert_gives(expected, f'data.rows|rejectattr("a", "{sign}", data.b)|length == 0', data)
        assert_gives(expected, f'[data.a]|select("{name}", data.b)|length == 1', data)


@settings(max_examples=300)
@given(VALUES, SIGNS, VALUES, SIGNS, VALUES)
def test_a_chain_holds_if_each_link_does(first, one, second, other, third):
    expected = model(first, one, second) and model(second, other, third)
    data = data_of(a=first, b=second, c=third)
    assert_gives(expected, f"data.a {one} data.b {other} data.c", data)


@pytest.mark.parametrize(
    ("source", "data", "expected"),
    [
        ("data.total > 1000", {"total": "42.00"}, False),
        ("data.total > 1000", {"total": "1000.01"}, True),
        ("data.total < 10", {}, False),
        ('"GIFT" in data.sku', {"sku": None}, False),
        ('"GIFT" not in data.sku', {"sku": None}, True),
        ('data.sku is startingwith("No")', {"sku": None}, False),
        ("data.total * 100 > 1000", {"total": "4"}, False),
        ('data|map(attribute="p")|sum > 20', [{"p": "9.50"}, {"p": None}, {"p": "10.00"}], False),
        ('data|max == "10.00" and data|min == "9.00"', ["9.00", None, "10.00"], True),
        ('data|sort == [null, "9", 10, "11", "a"]', ["a", "11", 10, None, "9"], True),
        ('data|unique == [1, true, "1"]', [1, True, 1.0, "1"], True),
        ('data|split(".") >= [2, 9]', "2.10", True),
        ("data|length > 0", None, False),
    ],
)
def test_comparisons(source, data, expected):
    assert matches(source, data) is expected


TEXT_FILTERS = ("capitalize", "lower", "string", "title", "trim", "truncate", "upper", "urlencode")


@pytest.mark.parametrize("absent", ["data.last", "data.nope.deeper", "null", "none"])
@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('data.first ~ " " ~ @', "Ann "),
        ('data.first + " " + @', "Ann "),
        ('[data.first, @]|join("/")', "Ann/"),
        ("[1, 2]|join(@)", "12"),
        ('[@]|map("upper")|first', ""),
        ('[{"a": @}]|join(attribute="a")', ""),
        *((f"@|{name}", "") for name in TEXT_FILTERS),
        ('@|replace("N", "x")', ""),
        ('data.first|replace("n", @)', "A"),
        ('"<%s|%2s|%d|%.2f>"|format(@, @, @, @)', "<|  ||>"),
        ('"%(a)s"|format(a=@)', ""),
        ("@|format", ""),
        ('"" ~ @[:3] ~ @|reverse ~ @|first ~ @|split|join', ""),
        ('"" ~ [@, {"a": @}]', '[null,{"a":null}]'),
        ("{@: 1}", {"": 1}),
    ],
)
def test_null_and_missing_values_are_empty_as_text(expression, expected, absent):
    source = f"{{{{ {expression.replace('@', absent)} }}}}"
    assert json.loads(render(source, {"first": "Ann", "last": None})) == expected


@pytest.mark.parametrize(
    "number",
    [
        str(2**128 + 1),
        str(-(2**63) - 1),
        "1.10",
        "5.0",
        "0.12345678901234567890123",
        "1E+400",
        "0.00000001",
    ],
)
def test_numbers_keep_their_digits(number):
    data = f'{{"n":{number},"in":{{"list":[{number}]}}}}'.encode()
    for source, body in {
        "{{ data.n }}": "@",
        '"{{ data.n }}"': '"@"',
        '{{ "n=" ~ data.n }}': '"n=@"',
        '{{ "%s"|format(data.n|string) }}': '"@"',
        "{{ data.in }}": '{"list":[@]}',
        "{{ data.in|tojson }}": '{"list":[@]}',
        "{{ [data.in.list|max, data.n|default(0)] }}": "[@,@]",
        "{% for n in data.in.list %}{{ n }}{% endfor %}": "@",
    }.items():
        assert render(source, data).decode() == body.replace("@", number)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("100 * 1.1 ** 2", "121"),
        ("data.price ** 2", "399.6001"),
        ("[2 ** -2, 3 ** -1, 4 ** 0.5, 0.0 ** 0]", "[0.25,0.3333333333333333,2,1]"),
        ("data.big + 1", str(2**128 + 2)),
        ("(-data.big)|abs|int", str(2**128 + 1)),
        ("data.big|string|int", str(2**128 + 1)),
        ("data.big / 100", "3402823669209384634633746074317682114.57"),
        ('"%.2f"|format(data.big)', f'"{2**128 + 1}.00"'),
        ("(data.price * 100)|int", "1999"),
        ("[0.1, 0.2]|sum", "0.3"),
        ('data.price|round(2, "floor")', "19.99"),
        ('"%.1f"|format("42.00" / 8)', '"5.2"'),
    ],
)
def test_arithmetic_is_exact(expression, expected):
    body = render(f"{{{{ {expression} }}}}", {"big": 2**128 + 1, "price": 19.99})
    assert body.decode() == expected
