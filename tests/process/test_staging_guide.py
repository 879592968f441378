"""Runs the staging guide's commands as they are written, with a different port."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.api import ADMIN_KEY, Api
from tests.support.network import free_port
from tests.support.project import code_blocks, run
from tests.support.terminal import terminal
from tests.support.waiting import eventually


@pytest.mark.sqlite
def test_staging_has_productions_event_types_and_nothing_else(api, receiver, tmp_path):
    serve, make_token, export, load = code_blocks("docs/start/staging.md", "sh")
    port, folder = str(free_port()), tmp_path / "staging"
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    production = path | {"HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}
    api.webhook(receiver.url())
    registered = {"description": "Paid", "schema": {"required": ["total"]}, "example": {"total": 1}}
    api.put("/event-types/invoice.paid", **registered)

    with terminal(tmp_path, tmp_path / "screen", **path) as first:
        first.type(serve.replace("8471", port))
        eventually(lambda: first.shows("Hookwell is listening"), timeout=60)
        token = re.search(r"hw_\w+", run("sh", "-ec", make_token, cwd=folder, env=path))[0]
        run("sh", "-ec", export, cwd=tmp_path, env=production)
        shutil.copy(tmp_path / "catalogue.json", folder)
        run("sh", "-ec", load, cwd=folder, env=path)

        staging = Api(f"http://127.0.0.1:{port}", token)
        assert registered.items() <= staging.get("/event-types/invoice.paid").items()
        event = {"account": "acme", "event": "invoice.paid", "data": {"total": 1}}
        assert staging.post("/events", **event)["deliveries"] == 0
        assert Api(api.url, token).status("POST", "/events", event) == 401
