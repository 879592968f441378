"""Generated requests get no 500, and no reply that /openapi.json does not describe."""

import sys
from pathlib import Path

from tests.support.api import ADMIN_KEY
from tests.support.project import run

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)


def test_schemathesis(launch, new_receiver, names, tmp_path):
    # Whatever URL is made up, the request goes to this stand-in for a proxy, and no further.
    dead_end = new_receiver(502, tls=False)
    names.records["example.com"] = ["127.0.0.1"]
    server = launch(proxy_url=dead_end.url(""), retry_schedule="1ms").ready()
    webhook = server.api.webhook("https://example.com/hook")
    delivery = server.api.wait_for(webhook.publish(), status="failed")
    (tmp_path / "real-ids.toml").write_text(
        f'[parameters]\nwebhook_id = "{webhook.id}"\ndelivery_id = "{delivery["id"]}"\n'
    )

    program = Path(sys.executable).with_name("schemathesis")
    options = [
        f"{server.api.url}/openapi.json",
        f"--header=Authorization: Bearer {ADMIN_KEY}",
        f"--checks={','.join(CHECKS)}",
        "--seed=1",
        "--max-examples=20",
        "--generation-database=none",
        "--request-timeout=60",
        "--no-color",
    ]
    real = ["--exclude-method=DELETE", "--phases=examples,coverage,fuzzing"]
    # Erasing goes first. It answers when it is done, and the others make some 60,000 deliveries.
    erasing = run(program, "run", *options, "--include-operation-id=erase_events", cwd=tmp_path)
    options.append("--exclude-operation-id=erase_events")
    reports = [
        erasing,
        run(program, "--config-file=real-ids.toml", "run", *options, *real, cwd=tmp_path),
        run(program, "run", *options, "--phases=coverage,fuzzing", cwd=tmp_path),
    ]
    assert all("passed" in report for report in reports)
    assert [entry for entry in server.log if entry["level"] == "error"] == []
