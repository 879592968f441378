"""Hiding credentials that an answer quotes."""

import json

import pytest

from hookwell.domain.http.echoes import hide


@pytest.mark.parametrize("secret", ['pä"ss\\word/1', 'sixteen-letters-then-ä"\\/-and-more'])
@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize("slash", ["/", "\\/"])
def test_a_secret_is_hidden_however_json_spells_it(secret, ensure_ascii, slash):
    answer = json.dumps({"got": secret, "n": 1}, ensure_ascii=ensure_ascii).replace("/", slash)
    assert hide(answer, [secret]) == '{"got": "[hidden]", "n": 1}'
    assert hide(f"got {secret}, sorry", [secret]) == "got [hidden], sorry"
