"""Installed outside the checkout, the package must bring its migrations and templates."""

import re
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.project import copy_project, program, run

pytestmark = pytest.mark.sqlite

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def as_wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    git = (
        program("git"),
        "-C",
        source,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
    )
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_server_migrates_delivers_and_mails(
    launch, new_receiver, mailbox, tmp_path, package
):
    home, dependencies = tmp_path / "environment", sysconfig.get_path("purelib")
    run(sys.executable, "-m", "venv", "--without-pip", home)
    python = home / "bin/python"
    (site_packages,) = home.glob("lib/*/site-packages")
    # The dependencies are borrowed. A path file does not bring the checkout along.
    (site_packages / "borrowed.pth").write_text(dependencies)
    requirement = package(copy_project(tmp_path / "source"))
    run(*PIP, "--python", python, "install", *OFFLINE, "--ignore-installed", requirement)
    origin = run(python, "-c", "import hookwell; print(hookwell.__file__)")
    assert Path(origin).is_relative_to(home)

    api = launch({"command": [home / "bin/hookwell", "serve"]}, **mailbox.settings()).ready().api
    api.put("/accounts/acme", emails=["ops@example.com"])
    page = api.health("/console").text
    assert api.health(re.search(r'"stylesheet" href="(.*?)"', page)[1]).status_code == 200
    api.webhook(new_receiver(410).url()).publish()
    assert "410 Gone" in mailbox.wait_for().get_body(["html"]).get_content()
