"""Installed outside the checkout, the package must bring its migrations and templates."""

import re
from pathlib import Path

import pytest

from tests.support.packages import PIP, Environment, as_git_url
from tests.support.project import copy_project, run

pytestmark = pytest.mark.sqlite

OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def as_wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_server_migrates_delivers_and_mails(
    launch, new_receiver, mailbox, tmp_path, package
):
    environment = Environment(tmp_path / "environment")
    environment.borrow_the_rest()
    environment.install(*OFFLINE, "--ignore-installed", package(copy_project(tmp_path / "source")))
    home, python = environment.home, environment.python
    origin = run(python, "-c", "import hookwell; print(hookwell.__file__)")
    assert Path(origin).is_relative_to(home)

    api = launch({"command": [home / "bin/hookwell", "serve"]}, **mailbox.settings()).ready().api
    api.put("/accounts/acme", emails=["ops@example.com"])
    page = api.health("/console").text
    assert api.health(re.search(r'"stylesheet" href="(.*?)"', page)[1]).status_code == 200
    api.webhook(new_receiver(410).url()).publish()
    assert "410 Gone" in mailbox.wait_for().get_body(["html"]).get_content()
