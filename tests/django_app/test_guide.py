"""Follows the Django guide in an empty folder. Only the ports are changed."""

import re
import sys

import httpx
import pytest

from tests.support.network import free_port
from tests.support.project import ROOT, code_blocks
from tests.support.terminal import terminal
from tests.support.waiting import eventually

GUIDE = "docs/start/django.md"


@pytest.mark.slow
def test_the_guide(tmp_path):
    folder, clone = tmp_path / "empty", tmp_path / "clone"
    folder.mkdir()
    clone.mkdir()
    (clone / ".venv").symlink_to(sys.prefix)  # This is the state after `make run`.
    for name in ("clients", "examples"):
        (clone / name).symlink_to(ROOT / name)
    ports = {written: str(free_port()) for written in ("8470", "8000", "9000")}
    api_port, site_port, hook_port = ports.values()
    (install, migrate, serve, token, publish, runserver, test), files = (
        [re.sub("|".join(ports), lambda port: ports[port[0]], block) for block in blocks]
        for blocks in (code_blocks(GUIDE, "sh"), code_blocks(GUIDE, "python"))
    )
    variables = {
        "CLONE": str(clone),
        "HOOKWELL_LISTEN": f"127.0.0.1:{api_port}",
        "DJANGO_SUPERUSER_PASSWORD": "for-tests-only",
        "PYTHONUNBUFFERED": "1",
    }

    with (
        terminal(folder, tmp_path / "1", **variables) as first,
        terminal(folder, tmp_path / "2", **variables) as second,
        httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser,
    ):
        first.type(install)
        first.type("echo installed.\n")
        eventually(lambda: first.shows("installed.\n"), timeout=180)
        for block in files:
            with (folder / block.split()[1]).open("a") as file:
                file.write(block)
        first.type(migrate.replace("createsuperuser", "createsuperuser --noinput"))
        eventually(lambda: first.shows("Superuser created"), timeout=60)
        second.type(serve)
        eventually(lambda: second.shows("Hookwell is listening"), timeout=60)
        first.type(token + publish + test + runserver)
        eventually(lambda: first.shows("Quit the server"), timeout=90)
        eventually(lambda: first.shows("signature valid") and first.shows("42.00"))
        assert first.shows("Ran 1 test")
        assert first.shows("\nOK\n")
        assert first.shows("System check identified no issues")

        sign_in = browser.get(f"http://127.0.0.1:{site_port}/webhooks/")
        form = {"username": "acme", "password": variables["DJANGO_SUPERUSER_PASSWORD"]}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        portal = browser.post(sign_in.url, data=form)
        assert portal.url.port == int(api_port)
        assert f"localhost:{hook_port}/hook" in portal.text
