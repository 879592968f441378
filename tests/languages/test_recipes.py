"""Tests that the documented Express receiver and the portal's snippets accept every format."""

import html
import json
import os
import re
import subprocess

import pytest

from tests.support.network import free_port
from tests.support.pages import Pages
from tests.support.project import ROOT, code_blocks, program, run

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

SECRET = "a secret for the recipe"
BODIES = [
    *({"format": name} for name in ("envelope", "cloudevents", "slack", "teams", "discord")),
    {"template": "[{{ data.note | length }}]"},
]
RAW = r"express\.raw\(.*?\}\)"


def test_the_express_recipe(start, folder):
    api, port = start(allow_http=True).api, free_port()
    run(program("npm"), "install", "--prefer-offline", "--prefix", folder, "express@5.3.0")
    source = "\n".join(code_blocks("docs/how-to/receivers.md", "js")).replace("9000", str(port))
    (folder / "receiver.mjs").write_text(source)
    url, environment = f"http://127.0.0.1:{port}/hook", os.environ | {"WEBHOOK_SECRET": SECRET}
    webhooks = [api.webhook(url, secret=SECRET, **body) for body in BODIES]
    stranger = api.webhook(url)

    command = [program("node"), folder / "receiver.mjs"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as node:
        try:
            assert node.stdout.readline() == "Listening\n"
            api.publish(data={"note": "é" * 400_000})
            ends = [
                api.wait_for(one.deliveries()[0]["id"], logged=1) for one in [*webhooks, stranger]
            ]
        finally:
            node.terminate()
        printed = node.stdout.read()

    assert [one["last_status_code"] for one in ends] == [204] * len(BODIES) + [401]
    assert sorted(printed.splitlines()) == sorted(f"{one['id']} invoice.paid" for one in ends[:-1])


def test_every_mention_of_express_has_the_options_of_that_recipe(api, receiver):
    pages = Pages.portal(api)
    pages.get(f"/portal{api.webhook(receiver.url(), signature='ed25519').path}/secret")
    (options,) = re.findall(RAW, "".join(code_blocks("docs/how-to/receivers.md", "js")))
    assert re.findall(RAW, html.unescape(pages.source)) == [options] * 2
    assert re.findall(RAW, (ROOT / "docs/reference/typescript.md").read_text()) == [options]


def test_the_portals_snippets_verify_every_format(api, receiver, folder, monkeypatch):
    pages = Pages.portal(api)
    for body in BODIES:
        webhook = api.webhook(receiver.url(), signature="ed25519", **body)
        api.wait_for(webhook.publish(data={"note": "Жук"}), status="delivered")
        request = receiver.requests[-1]
        pages.get(f"/portal{webhook.path}/secret")
        monkeypatch.setenv("WEBHOOK_SECRET", webhook.secret)
        monkeypatch.setenv("WEBHOOK_PUBLIC_KEY", webhook.read()["public_key"])
        snippets = re.findall(r'<pre id="([\w-]+)".*?<code>(.*?)</code>', pages.source, re.S)
        assert len(snippets) == 4
        for name, source in snippets:
            headers = request.headers
            signature = headers if "ed25519" in name else headers["x-hookwell-signature"]
            if name.startswith("python"):
                exec(html.unescape(source), namespace := {})
                assert namespace["verify"](request.body, signature)
            else:
                call = (
                    f'verify(Buffer.from("{request.body.hex()}", "hex"), {json.dumps(signature)})'
                )
                (folder / "verify.mjs").write_text(f"{html.unescape(source)}\nconsole.log({call});")
                assert run(program("node"), folder / "verify.mjs") == "true\n"
        api.delete(webhook.path)
