"""The deployment files, as far as they can be tried without Docker or systemd."""

import json
import re
import sys
from pathlib import Path

import pytest
import yaml

from hookwell.settings import load_settings, unknown_variables
from tests.support.project import ROOT, program, run

DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_the_compose_files_settings_are_valid():
    service = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["hookwell"]
    variables = {
        name: re.sub(r"\$\{\w+:-(.*)\}", r"\1", re.sub(r"\$\{\w+:\?.*\}", "k" * 64, value))
        for name, value in service["environment"].items()
    } | dict(re.findall(r"(HOOKWELL_\w+)=(\S+)", DOCKERFILE))
    assert unknown_variables(variables) == []
    assert service["ports"] == [f"127.0.0.1:8470:{load_settings(variables).listen.port}"]


def test_compose_passes_on_every_setting():
    service = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["hookwell"]
    assert service["env_file"] == ".env"
    # Values under `environment` override the file, so each must be read from the file if it is set
    # there.
    for name, value in service["environment"].items():
        assert not name.startswith("HOOKWELL_") or value.startswith(f"${{{name}:")


@pytest.mark.sqlite
def test_the_images_health_check(server):
    _, *check = json.loads(re.search(r"HEALTHCHECK.* CMD (.*)", DOCKERFILE)[1])
    variables = {"HOOKWELL_LISTEN": f"0.0.0.0:{server.context.settings.listen.port}"}
    run(sys.executable, *check, env=variables)
    server.stop()
    with pytest.raises(AssertionError, match="refused"):
        run(sys.executable, *check, env=variables)


def test_systemd_accepts_the_unit(tmp_path):
    unit, installed = tmp_path / "hookwell.service", str(Path(sys.executable).parents[1])
    text = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(text.replace("/opt/hookwell", installed))
    # systemd-analyze only prints a warning for a setting that it does not know.
    assert run("sh", "-c", '"$0" verify "$1" 2>&1', program("systemd-analyze"), unit) == ""
