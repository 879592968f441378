"""Runs the commands and programs in the guide to other languages, exactly as they are written."""

import shutil
from pathlib import Path

import pytest

from tests.support.project import code_blocks, program, run

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.timeout(900)]

PAGE = "docs/how-to/other-languages.md"
FETCH, MAKE_GO, RUN_GO, MAKE_JAVA, RUN_JAVA = code_blocks(PAGE, "sh")
OPTIONS = {
    "events": ["invoice.*"],
    "headers": {"X-Team": "billing"},
    "filter": "data.total > 0",
    "auth": {"type": "basic", "username": "acme", "password": "a password"},
    "retry_schedule": ["1m"],
}


@pytest.mark.parametrize(
    ("language", "programs", "make", "run_it", "main", "edit"),
    [
        ("go", ["go"], MAKE_GO, RUN_GO, "main.go", "edit.go"),
        ("java", ["mvn", "javac"], MAKE_JAVA, RUN_JAVA, "Main.java", "Edit.java"),
    ],
    ids=["go", "java"],
)
def test_a_generated_client(
    api, receiver, folder, environment_for, language, programs, make, run_it, main, edit
):
    for name in ("curl", *programs):
        program(name)

    def shell(commands):
        return run("sh", "-ec", commands, cwd=folder, env=environment_for(api))

    webhook = api.webhook(receiver.url(), **OPTIONS)
    api.post("/events/batch", events=[{"account": "acme", "event": "a", "data": None}] * 250)
    shell(FETCH + make)
    (folder / main).write_text(code_blocks(PAGE, language)[0])
    published, *listed, refusal = shell(run_it).splitlines()

    envelope = receiver.wait_for().json
    assert (published, envelope["data"]) == (f"published {envelope['eventId']}", {"total": 4200})
    assert listed == [f"{one['id']} {one['event']}" for one in api.every("/accounts/acme/events")]
    assert len(listed) == 251
    assert refusal == "404 not_found"

    # Check that editing one field sends no other field, and that responses with most field types
    # parse.
    before = api.get(f"/webhooks/{webhook.id}")
    shutil.copy(Path(__file__).with_name(edit), folder)
    outcome = shell(f"{run_it.replace(main, edit).strip()} {webhook.id} {envelope['eventId']}")
    assert api.get(f"/webhooks/{webhook.id}") == before | {"rate_limit": 1234.56789}
    assert outcome.split() == ["1234.56789", envelope["id"], "true"]
