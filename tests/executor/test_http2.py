"""Endpoints that support only HTTP/2. A Node.js server acts as the endpoint."""

import json
import subprocess

import pytest

from hookwell import verify
from tests.support.network import TEST_CA, free_port
from tests.support.project import program
from tests.support.proxy import Proxy
from tests.support.receivers import Receiver

pytestmark = pytest.mark.slow

# It answers with what it got, and with the status that the path begins with.
SERVER = """
const [scheme, port, pem] = process.argv.slice(1), http2 = require("node:http2");
const key = require("node:fs").readFileSync(pem);
const server = scheme == "http" ? http2.createServer() : http2.createSecureServer({key, cert: key});
let connections = 0, requests = 0;
server.on("connection", () => connections++).on("request", async (request, response) => {
  if (request.url == "/reset") return request.stream.on("error", () => {}).close(2);
  const body = await require("node:stream/consumers").text(request);
  const signed = Object.entries(request.headers).filter(([name]) => name.startsWith("webhook-"));
  response.writeHead(Number(request.url.slice(1, 4)), { "Retry-After": "7" });
  const seen = { path: request.url, connections, requests: ++requests, size: body.length };
  response.end(JSON.stringify({ ...seen, signed, body: body.slice(0, 300) }));
});
server.listen(Number(port), "127.0.0.1", () => console.log("Listening"));
"""


@pytest.fixture
def serve(tmp_path, request):
    def serve(scheme):
        port, pem = free_port(), tmp_path / "server.pem"
        TEST_CA.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
        command = [program("node"), "-e", SERVER, scheme, str(port), pem]
        node = subprocess.Popen(command, stdout=subprocess.PIPE)

        def stop():
            with node:
                node.terminate()

        request.addfinalizer(stop)
        assert node.stdout.readline() == b"Listening\n"
        return f"{scheme}://127.0.0.1:{port}", port, stop

    return serve


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_an_http2_endpoint_gets_each_request_once_and_keeps_its_connection(rig, serve, scheme):
    origin, _, _ = serve(scheme)
    webhook = rig.webhook(f"{origin}/429/../a?b=%2F")
    outcomes = [rig.send(webhook) for _ in range(3)]

    assert {(one.status_code, one.retry_after) for one in outcomes} == {(429, 7000)}
    seen = [json.loads(one.response) for one in outcomes]
    assert [(one["requests"], one["connections"]) for one in seen] == [(1, 2), (2, 2), (3, 2)]
    assert seen[0]["path"] == "/429/../a?b=%2F"
    assert verify(seen[0]["body"], seen[0]["signed"], "s" * 32, now=5)["data"] == 1


@pytest.mark.parametrize("proxied", [False, True])
def test_a_backlog_of_large_bodies_is_delivered(new_rig, background, serve, proxied):
    proxy = Proxy(background)
    rig = new_rig(proxy_url=f"http://127.0.0.1:{proxy.port}" if proxied else None)
    webhook = rig.webhook(f"{serve('https')[0]}/200")
    ids = rig.submit(*(rig.send_request(webhook, b"1" * 200_000) for _ in range(20)))
    assert [(one.status_code, one.error) for one in rig.wait_for(ids)] == [(200, None)] * 20
    assert json.loads(rig.ping(webhook).response)["requests"] == 21
    proxy.stop()


def test_a_stream_that_is_reset_is_an_error_that_names_http2(rig, serve):
    outcome = rig.send(rig.webhook(f"{serve('https')[0]}/reset"))
    assert (
        outcome.error == "The endpoint supports only HTTP/2, and ended the request with an error."
    )


def test_an_endpoint_that_goes_back_to_http1_is_followed(rig, background, serve):
    origin, port, stop = serve("https")
    webhook = rig.webhook(f"{origin}/200")
    assert rig.send(webhook).status_code == 200
    stop()
    receiver = Receiver(background, port=port)
    rig.send(webhook, timeout=500)
    assert rig.send(webhook).status_code == 200
    receiver.stop()
