"""Tests reading the objects of a JSON or JSON Lines file in chunks."""

import io
import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.cli.formats import json_items
from hookwell.cli.formats.json_items import LineError, read_items

VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@given(
    st.lists(st.dictionaries(st.text(max_size=3), VALUES, max_size=3), max_size=4),
    st.sampled_from([("", "\n", ""), ("[", ",", "]"), ("\n[\n", " ,\n\n", "\n]\n")]),
    st.sampled_from([None, 2]),
    st.integers(1, 9),
)
def test_objects_keep_their_text_at_any_chunk_size(objects, layout, indent, chunk):
    text, between, closing = layout
    expected = []
    for one in objects:
        written = json.dumps(one, indent=indent, ensure_ascii=bool(chunk % 2))
        text += between if expected else ""
        expected.append((text.count("\n") + 1, written.encode()))
        text += written
    with mock.patch.object(json_items, "_CHUNK_CHARACTERS", chunk):
        assert list(read_items(io.StringIO(text + closing))) == expected


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ('{}\n\n{"a": 1\n{}\n', 3, r"delimiter at '\{\}' \(line 4\)"),
        ('{}\n{"a": NaN}', 2, "NaN is not allowed"),
        ('{}\n{"a": [1,\n', 2, "ends in the middle"),
        ("[{},\n{}", 2, "the file ends"),
        ("[{},\n7]", 2, "Expected a JSON object"),
        ('{}\n{"a": "caf\udce9"}', 2, "not UTF-8"),
        ('{"a":' + "[" * 100_000, 1, "too deep"),
        ('{"a":"' + "x" * 40_000_000, 1, "16 MiB"),
    ],
    ids=range(8),
)
def test_errors_include_their_line(text, line, reason):
    with pytest.raises(LineError, match=reason) as raised:
        list(read_items(io.StringIO(text)))
    assert raised.value.line == line
