import sys

import pytest

from tests.support.project import ROOT, run

SERVER_STACK = {"fastapi", "starlette", "sqlalchemy", "pycurl", "uvloop", "structlog", "pydantic"}


def loaded_by(code):
    return set(run(sys.executable, "-c", f"{code}; import sys; print(*sys.modules)").split())


def parts(modules):
    return {name.split(".")[1] for name in modules if name.startswith("hookwell.")}


def test_the_client_loads_no_server_code():
    modules = loaded_by("import hookwell; hookwell.Client, hookwell.AsyncClient, hookwell.verify")
    assert parts(modules) <= {"client", "domain", "outbox", "variables"}
    assert not modules & SERVER_STACK


def test_the_command_line_loads_no_server_code():
    modules = loaded_by("import hookwell.cli.connection, hookwell.cli.forwarding")
    assert parts(modules) <= {"cli", "client", "domain", "outbox", "variables"}
    assert not modules & SERVER_STACK


@pytest.mark.slow
def test_type_checkers_tell_the_clients_apart(tmp_path):
    (tmp_path / "use.py").write_text("""
from collections.abc import AsyncIterator, Iterator
from typing import assert_type
import hookwell
from hookwell.client.models import Receipt, Webhook

async def use(plain: hookwell.Client, waiting: hookwell.AsyncClient) -> None:
    assert_type(plain.publish("a", "b", {}), Receipt)
    assert_type(await waiting.publish("a", "b", {}), Receipt)
    assert_type(plain.list_webhooks("a"), Iterator[Webhook])
    assert_type(waiting.list_webhooks("a"), AsyncIterator[Webhook])
    plain.publish("a", "b", {}, tag="x")  # type: ignore[call-arg]
    plain.edit_webhook("a", ordered="yes")  # type: ignore[arg-type]
""")
    assert "Success" in run(sys.executable, "-m", "mypy", tmp_path / "use.py", cwd=ROOT)
