"""Tests `verify` with the signature vectors that it shares with the TypeScript client."""

import base64
import json
import time

import pytest

from hookwell import VerificationError, verify
from tests.support.project import ROOT, code_blocks

CASES = json.loads((ROOT / "clients/signature-vectors.json").read_text())["cases"]
ERRORS = {"refused": VerificationError, "misuse": ValueError}


def test_verify(subtests):
    for case in (one for one in CASES if "header" not in one):
        body = case["body"].encode() if "body" in case else base64.b64decode(case["body_base64"])
        options = {name: case[name] for name in ("now", "tolerance") if name in case}
        with subtests.test(case["name"]):
            if case["expect"] == "valid":
                assert verify(body, case["headers"], case["secrets"], **options) == json.loads(body)
            else:
                with pytest.raises(ERRORS[case["expect"]], match=case["message"]):
                    verify(body, case["headers"], case["secrets"], **options)


def test_the_documented_verifier_for_the_branded_header(subtests, monkeypatch):
    documented = {}
    exec(code_blocks("docs/how-to/receivers.md", "python")[0], documented)
    for case in (one for one in CASES if "header" in one):
        with subtests.test(case["name"]), monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda case=case: case["now"])
            header = case["headers"][case["header"]]
            valid = documented["verify"](case["body"].encode(), header, *case["secrets"])
            assert valid == (case["expect"] == "valid")
