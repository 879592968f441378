"""Installs hookwell-client with pip as a user would, on Python 3.10 if that is available."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.packages import (
    CLIENT,
    Environment,
    as_git_url,
    floors,
    python_3_10,
    shipped_files,
)
from tests.support.project import ROOT, code_blocks, copy_project, require, run

pytestmark = pytest.mark.slow

OLD_LIBRARIES = ["django==4.2.*", "psycopg2-binary", "sqlalchemy==1.4.*", "pydantic==1.*"]
WITH_EXTRAS = """
import hookwell, hookwell.testing as testing
keys, fake = testing.KeyPair(), testing.FakeClient()
request = testing.signed_request(keys, "a", "signed")
print(hookwell.verify(request.body, request.headers, keys.public_key)["data"])
fake.server.set_schema("a", {"properties": {"n": {"type": "integer"}}})
try:
    fake.publish("acme", "a", {"n": 1.5})
except hookwell.InvalidError as error:
    print(error.field)
"""


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path / "environment", python_3_10() or sys.executable)


@pytest.fixture
def source(tmp_path):
    return copy_project(tmp_path / "source")


def build(source, kind):
    run(sys.executable, "-m", "hatchling", "build", "-t", kind, cwd=source / "clients/python")
    (built,) = source.glob("clients/python/dist/*")
    return built


def as_wheel(source):
    return build(source, "wheel")


def as_sdist(source):
    """Builds an sdist and deletes the repository, to prove that the sdist does not need it."""
    moved = shutil.move(build(source, "sdist"), source.parent)
    shutil.rmtree(source)
    return moved


def from_git(source):
    return as_git_url(source) + "#subdirectory=clients/python"


@pytest.mark.parametrize("package", [as_wheel, as_sdist, from_git])
def test_it_installs_the_servers_own_files(environment, source, package):
    environment.install("--no-deps", package(source))
    home = environment.site_packages
    installed = {file.relative_to(home) for file in home.glob("hookwell/**/*") if file.is_file()}
    assert installed == shipped_files()
    assert all((home / one).read_bytes() == (ROOT / "src" / one).read_bytes() for one in installed)
    (licence,) = home.glob("hookwell_client-*.dist-info/licenses/LICENSE")
    assert licence.read_text() == (ROOT / "LICENSE").read_text()


@pytest.mark.postgresql
def test_it_changes_none_of_an_old_applications_libraries_and_works_with_them(
    environment, source, start, application, receiver, tmp_path
):
    require(python_3_10() or sys.version_info < (3, 13), "A Python that httpx 0.23 runs on")
    environment.install(*OLD_LIBRARIES, *floors(CLIENT), "pytest")
    before, wheel = environment.versions(), as_wheel(source)
    environment.install(wheel)
    assert environment.versions() == before | {"hookwell-client": CLIENT["project"]["version"]}

    variables = {
        "HOOKWELL_URL": start(outbox_url=application.url).api.url,
        "HOOKWELL_API_KEY": ADMIN_KEY,
        "OUTBOX_URL": application.url,
        "RECEIVER_URL": receiver.url(),
    }
    tests = shutil.copy(Path(__file__).with_name("old_application.py"), tmp_path)
    assert " passed" in run(environment.python, "-m", "pytest", "--tb=short", tests, env=variables)

    environment.install(f"{wheel}[ed25519,schemas]", *floors(CLIENT, "ed25519", "schemas"))
    assert run(environment.python, "-c", WITH_EXTRAS).split() == ["signed", "data.n"]


def test_the_testing_guide(source, tmp_path):
    page, folder = "docs/start/testing.md", tmp_path / "empty"
    folder.mkdir()
    for block in code_blocks(page, "python"):
        name = block.partition("\n")[0].removeprefix("# ")
        (folder / name).write_text(block)
    commands = "".join(code_blocks(page, "sh")).replace("path/to/hookwell", str(source))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert "6 passed" in run("bash", "-ec", commands, cwd=folder, env=os.environ | {"PATH": path})
