"""Runs the commands and examples in the docs as they are written, with different ports."""

import socket
import sys

import pytest

from hookwell.domain.times import MINUTE
from tests.support.network import free_port
from tests.support.project import ROOT, code_blocks, copy_project, program, run
from tests.support.terminal import terminal
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_readme_from_a_fresh_clone(tmp_path):
    clone, api_port, hook_port = (
        copy_project(tmp_path / "clone"),
        str(free_port()),
        str(free_port()),
    )
    overview, serve, publish, look, receive, recover = [
        block.replace("8470", api_port).replace("9000", hook_port)
        for block in code_blocks("README.md", "sh")
    ]
    # `make test` is what runs this, and the demo has a test of its own.
    assert "hookwell demo" in run("sh", "-ec", overview.replace("make ", "make -n "), cwd=clone)
    variables = {"HOOKWELL_LISTEN": f"127.0.0.1:{api_port}", "PYTHON": sys.executable}

    with (
        terminal(clone, tmp_path / "1", **variables) as first,
        terminal(clone, tmp_path / "2", **variables) as second,
    ):
        first.type(serve)
        eventually(lambda: first.shows("Hookwell is listening"), timeout=200)
        second.type(publish)
        eventually(lambda: second.shows("making 1 delivery") and first.shows("attempt failed"))
        second.type(look)
        eventually(lambda: second.shows("Connection refused"))
        second.type(receive)
        eventually(lambda: is_listening(int(hook_port)))
        second.type(recover)
        eventually(lambda: second.shows("signature valid") and second.shows("/portal/"))


def python_verifier(folder):
    namespace = {}
    exec(code_blocks("docs/how-to/receivers.md", "python")[0], namespace)
    return namespace["verify"]


def node_verifier(folder):
    script = folder / "verify.mjs"
    script.write_text(
        code_blocks("docs/how-to/receivers.md", "js")[0]
        + "const [body, header, secret] = process.argv.slice(2);"
        + 'console.log(verify(Buffer.from(body, "hex"), header, secret));'
    )
    node = program("node")
    return lambda body, *rest: {"true\n": True, "false\n": False}[
        run(node, script, body.hex(), *rest)
    ]


@pytest.mark.parametrize("load", [python_verifier, node_verifier])
def test_the_verifiers_for_receivers(server, receiver, tmp_path, load):
    verify = load(tmp_path)
    webhook = server.api.webhook(receiver.url())
    rotated = webhook.do("rotate-secret")["secret"]
    webhook.publish(data={"name": "Жук"})
    body, header = receiver.wait_for().body, receiver.requests[0].headers["x-hookwell-signature"]

    assert verify(body, header, webhook.secret)
    assert verify(body, header, rotated)
    assert not verify(body + b" ", header, rotated)
    assert not verify(body, header, "another secret")
    for junk in ("", "t=x,v1", header.split(",")[0] + ",v1=é", "t=" + "9" * 400):
        assert not verify(body, junk, rotated)

    server.clock.now -= 6 * MINUTE
    webhook.do("ping")
    stale = receiver.wait_for(2)
    assert not verify(stale.body, stale.headers["x-hookwell-signature"], rotated)


def test_signing_a_request_by_hand(tmp_path):
    program("openssl")
    port, secret = str(free_port()), "whsec_c2lnbmVkIGJ5IGhhbmQ="
    commands = code_blocks("docs/how-to/receivers.md", "sh")[0].replace("9000", port)
    with terminal(ROOT, tmp_path / "screen", SECRET=secret) as shell:
        shell.type(f'{sys.executable} examples/receiver.py "$SECRET" {port} &\n')
        eventually(lambda: shell.type(commands) or shell.shows("signature valid"))
