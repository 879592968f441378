import json
import os
import signal
import subprocess
import sys
from functools import cache

import pytest
from structlog.testing import capture_logs
from typer.main import get_command
from typer.testing import CliRunner

from hookwell import Client
from hookwell.cli import app
from hookwell.client import exchange
from tests.support.api import ADMIN_KEY

# Without this cache, CliRunner would rebuild every command from its signature on each call.
built_once = cache(get_command)


class Cli:
    def __init__(self, url):
        self.variables = {"HOOKWELL_URL": url, "HOOKWELL_API_KEY": ADMIN_KEY}

    def __call__(self, *arguments, status=0, stdin=None, **variables):
        result = CliRunner().invoke(
            app,
            list(map(str, arguments)),
            stdin,
            self.variables | variables,
            catch_exceptions=False,
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)


@pytest.fixture
def cli(api, monkeypatch):
    monkeypatch.setattr(exchange, "FIRST_DELAY", 0.001)
    monkeypatch.setattr("typer.testing._get_command", built_once)
    # Otherwise the server's thread would write its log into the command's output.
    with capture_logs():
        yield Cli(api.url)


@pytest.fixture
def spawn(cli, request):
    """Runs a command as a real process."""

    def spawn(*arguments, **variables):
        process = subprocess.Popen(
            [sys.executable, "-m", "hookwell", *map(str, arguments)],
            env={"PATH": os.environ["PATH"], **cli.variables, **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background process ignores Ctrl+C, and its children would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        request.addfinalizer(lambda: process.kill() or process.communicate())
        return process

    return spawn


@pytest.fixture
def sent(monkeypatch):
    """Records the method and path of each request that a command makes."""
    requests, send = [], Client._send

    def record(client, request):
        requests.append(f"{request.method} {request.url.path}")
        return send(client, request)

    monkeypatch.setattr(Client, "_send", record)
    return requests
