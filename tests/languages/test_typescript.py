"""Tests the npm package. The tests work in a copy of the project, and leave the original alone."""

import json
import re
import shutil

import pytest

from hookwell.testing import KeyPair, signed_request
from tests.languages.generate import PACKAGE, TYPES, write_types
from tests.support.api import ADMIN_KEY
from tests.support.network import free_port
from tests.support.project import ROOT, code_blocks, copy_project, program, run
from tests.support.terminal import terminal
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.timeout(600)]

WORKERD = "workerd@1.20261217.1"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    npm = program("npm")
    clone = copy_project(tmp_path_factory.mktemp("typescript") / "clone")
    run(npm, "ci", "--prefer-offline", cwd=clone / PACKAGE)
    return clone


def test_its_types_are_those_of_the_server(installed, api):
    write_types(installed, api.url)
    same = (installed / TYPES).read_text() == (ROOT / TYPES).read_text()
    assert same, "The API has changed. Run: python -m tests.languages.generate"


def test_the_linters(installed):
    assert "All matched files" in run("npm", "run", "lint", cwd=installed / PACKAGE)


def test_its_own_tests(installed, launch, application, receiver, environment_for):
    application.insert({"data": "not JSON"}, {"data": "nor this"})
    api = launch(allow_http=True, outbox_url=application.url).ready().api
    eventually(lambda: len(api.get("/outbox/rejected")) == 2)
    environment = environment_for(api) | {"UNTRUSTED_URL": receiver.url("")}
    report = run("npm", "test", cwd=installed / PACKAGE, env=environment)
    assert re.search(r"\bpass [1-9]", report)


def test_the_guide_and_the_package_that_it_installs(folder, launch, tmp_path):
    program("npm")
    clone, port = copy_project(tmp_path / "clone"), free_port()
    api = launch(allow_http=True, admin_key="", data_dir=clone / "hookwell-data").ready().api
    install, connect, start, publish = code_blocks("docs/start/node.md", "sh")
    for source in code_blocks("docs/start/node.md", "js"):
        name = re.match(r"// (\S+)", source)[1]
        (folder / name).write_text(source.replace("9000", str(port)))

    with terminal(folder, tmp_path / "screen", npm_config_prefer_offline="true") as shell:
        shell.type("set -e\n" + install.replace("~/hookwell", str(clone)))
        shell.type(connect.replace("http://127.0.0.1:8470", api.url) + start)
        eventually(lambda: shell.shows("Listening"), timeout=400)
        shell.type(publish)
        eventually(lambda: shell.shows("Received invoice.paid { total: 4200 }"), timeout=60)
        eventually(lambda: shell.shows("Refused: event"), timeout=60)
        assert shell.shows("Published for 1 webhook")

    assert [one.name for one in (folder / "node_modules").glob("[!.]*")] == ["hookwell"]
    assert run("node", "-p", 'new (require("hookwell").Client)({ key: "k" }).url', cwd=folder)

    # Compile the reference's examples as ES and CommonJS modules, without Node's types.
    examples = "\n".join(code_blocks("docs/reference/typescript.md", "ts"))
    for name in ("examples.mts", "examples.cts"):
        imports, _, rest = examples.partition("\n")
        (folder / name).write_text(f"{imports}\nexport async function examples() {{{rest}}}")
    options = {"strict": True, "module": "node16", "target": "es2022", "types": [], "noEmit": True}
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(clone / PACKAGE / "node_modules/.bin/tsc", cwd=folder)


@pytest.fixture(scope="module")
def workerd(installed, tmp_path_factory):
    """Installs workerd. It is not a development dependency because it is a 150 MB download."""
    folder = tmp_path_factory.mktemp("workerd")
    run("npm", "install", "--prefer-offline", "--prefix", folder, WORKERD)
    run("node", "build.js", cwd=installed / PACKAGE)
    return folder / "node_modules/.bin/workerd"


@pytest.mark.parametrize("flags", [["nodejs_compat"], []], ids=["nodejs_compat", "no flags"])
def test_on_cloudflare_workers(workerd, installed, api, folder, flags):
    modules = shutil.copytree(installed / PACKAGE / "dist/esm", folder / "worker")
    shutil.copy(ROOT / "tests/languages/worker.js", modules)
    given = {"url": api.url, "key": ADMIN_KEY, "closedUrl": f"https://127.0.0.1:{free_port()}"}
    if flags:  # only `verify` needs Node's modules
        pair, given["requests"] = KeyPair(), []
        for signer, secret in (("a-secret-of-the-receiver",) * 2, (pair, pair.public_key)):
            signed = signed_request(signer, "invoice.paid", {"total": 4200})
            request = {"body": signed.body.decode(), "headers": dict(signed.headers)}
            given["requests"].append(request | {"secret": secret})
    (modules / "given.json").write_text(json.dumps(given))
    names = sorted((one.name for one in modules.glob("*.js")), key=lambda name: name != "worker.js")
    listed = ", ".join(f'(name = "{name}", esModule = embed "{name}")' for name in names)
    (modules / "config.capnp").write_text(f"""
        using Workerd = import "/workerd/workerd.capnp";
        const config :Workerd.Config = (services = [
            (name = "internet", network = (allow = ["127.0.0.1/32"], tlsOptions = ())),
            (name = "main", worker = (
                modules = [{listed}],
                bindings = [(name = "GIVEN", json = embed "given.json")],
                compatibilityDate = "2026-01-01",
                compatibilityFlags = {json.dumps(flags)},
            )),
        ]);
    """)
    assert "PASS" in run("sh", "-c", '"$0" test config.capnp 2>&1', workerd, cwd=modules)
