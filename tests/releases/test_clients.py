"""Each release's clients pass their own tests against this server."""

import os
import re
import shutil
import sys

import pytest

from tests.releases.frozen import RELEASES
from tests.support.api import ADMIN_KEY
from tests.support.project import ROOT, program, run
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

PYTHON_TESTS = ("test_calls.py", "test_control.py", "test_retries.py")
# This test requires the client to support every feature of the server.
NOT_FOR_A_NEWER_SERVER = "test_every_route_and_field_is_covered"


def copy_as_released(source, target):
    """With the package `hookwell` renamed, so that it loads beside this version's server."""
    shutil.copytree(source, target)
    for file in target.rglob("*.py"):
        text = re.sub(r"\bfrom hookwell\b", "from released", file.read_text(encoding="utf-8"))
        text = re.sub(r"^import hookwell$", "import released as hookwell", text, flags=re.M)
        file.write_text(text, encoding="utf-8")


@pytest.mark.parametrize("version", RELEASES)
def test_the_python_client(checkout, version, tmp_path):
    copy_as_released(checkout(version) / "src/hookwell", tmp_path / "released")
    copy_as_released(checkout(version) / "tests/client", tmp_path / "its_tests")
    files = [file for file in (tmp_path / "its_tests").iterdir() if file.name in PYTHON_TESTS]
    report = run(
        *(sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path),
        *("-p", "tests.conftest", "-k", f"not postgresql and not {NOT_FOR_A_NEWER_SERVER}", *files),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    assert int(re.search(r"(\d+) passed", report)[1]) >= 10


@pytest.mark.parametrize("version", RELEASES[1:])  # the first had none
def test_the_typescript_client(checkout, version, launch, application, receiver):
    package = checkout(version) / "clients/typescript"
    run(program("npm"), "ci", "--prefer-offline", cwd=package)
    application.insert({"data": "not JSON"}, {"data": "nor this"})
    api = launch(allow_http=True, outbox_url=application.url).ready().api
    eventually(lambda: len(api.get("/outbox/rejected")) == 2)
    places = {"HOOKWELL_URL": api.url, "UNTRUSTED_URL": receiver.url("")}
    report = run(
        "npm", "test", cwd=package, env=os.environ | places | {"HOOKWELL_API_KEY": ADMIN_KEY}
    )
    assert re.search(r"\bpass [1-9]", report)
