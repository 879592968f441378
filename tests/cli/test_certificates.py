"""Tests the command line and the client with a server whose certificate is from a private CA."""

import asyncio

import pytest
import trustme

import hookwell
from tests.support.api import ADMIN_KEY
from tests.support.network import TEST_CA, TcpServer, tls_context
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


class TlsFront(TcpServer):
    """Terminates TLS in front of the server, as a reverse proxy does."""

    def __init__(self, background, behind):
        self.handshakes, self.behind, self.tls = 0, behind, tls_context("127.0.0.1")
        first = tls_context("127.0.0.1")
        first.sni_callback = self._greet
        super().__init__(background, tls=first)
        self.url = f"https://127.0.0.1:{self.port}"

    def _greet(self, connection, name, context):
        self.handshakes += 1
        connection.context = self.tls

    async def serve(self, reader, writer):
        async def pass_on(source, target):
            try:
                while chunk := await source.read(65536):
                    target.write(chunk)
            finally:
                target.close()

        inner_reader, inner_writer = await asyncio.open_connection(*self.behind)
        await asyncio.gather(pass_on(reader, inner_writer), pass_on(inner_reader, writer))


@pytest.fixture
def front(server, background, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "HOOKWELL_CA_FILE"):
        monkeypatch.delenv(name, raising=False)
    front = TlsFront(background, server.context.settings.listen)
    yield front
    front.stop()


@pytest.fixture
def ca_file(tmp_path):
    TEST_CA.cert_pem.write_to_path(tmp_path / "private.pem")
    return str(tmp_path / "private.pem")


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "HOOKWELL_CA_FILE"])
def test_an_environment_variable_sets_the_ca_file(cli, front, ca_file, variable, monkeypatch):
    monkeypatch.setenv(variable, ca_file)
    assert cli.json("status", HOOKWELL_URL=front.url)["failing"] == []

    async def ask():
        async with hookwell.AsyncClient(front.url, ADMIN_KEY) as client:
            return await client.about()

    with hookwell.Client(front.url, ADMIN_KEY) as client:
        assert client.about() == asyncio.run(ask())


@pytest.mark.usefixtures("ca_file")
def test_the_settings_file_sets_the_ca_file_even_if_incomplete(cli, front, tmp_path):
    text = 'ca_file = "private.pem"\ndatabase_url = "postgresql://127.0.0.1/needs-two-keys"'
    for name, options in [("other.toml", ["--config", "other.toml"]), ("hookwell.toml", [])]:
        (tmp_path / name).write_text(text)
        assert cli.json("status", *options, HOOKWELL_URL=front.url)["failing"] == []


def test_a_bad_certificate_is_named_and_not_tried_again(cli, front, ca_file):
    said = cli("status", status=5, HOOKWELL_URL=front.url).stderr
    assert f"The certificate of {front.url} was rejected: unable to get local issuer" in said
    assert ("running" in said, front.handshakes) == (False, 1)

    front.tls = tls_context("another.hooks.test")
    with (
        hookwell.Client(front.url, ADMIN_KEY, ca_file=ca_file) as client,
        pytest.raises(hookwell.CertificateError, match="mismatch") as raised,
    ):
        client.publish("acme", "a", {})
    assert (raised.value.maybe_done, front.handshakes) == (False, 2)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "HOOKWELL_CA_FILE"])
def test_an_unusable_file_is_named(cli, front, tmp_path, variable):
    (tmp_path / "junk.pem").write_text("junk")
    for file, cause in [("junk.pem", "does not contain PEM"), ("missing.pem", "No such file")]:
        said = cli("status", status=1, HOOKWELL_URL=front.url, **{variable: file}).stderr
        assert (variable in said, cause in said) == (True, True)


@pytest.mark.slow
def test_tail_does_not_wait_on_a_certificate_that_goes_bad(spawn, front, ca_file):
    process = spawn("tail", "-a", "acme", HOOKWELL_URL=front.url, HOOKWELL_CA_FILE=ca_file)
    assert "Following" in process.stderr.readline()
    front.tls = tls_context("127.0.0.1", ca=trustme.CA())
    front.stop()
    front.start()
    eventually(lambda: process.poll() is not None, timeout=60)
    assert (process.returncode, "was rejected" in process.stderr.read()) == (5, True)


@pytest.mark.timeout(60)
@pytest.mark.usefixtures("front")
def test_listen_does_not_wait_for_a_receiver_with_a_bad_certificate(cli, api, receiver, ca_file):
    api.publish()
    listen = ["listen", "-a", "acme", "--forward", receiver.url(), "--from-start", "--count", 1]
    assert "was rejected" in cli(*listen, status=1).stderr
    cli(*listen, SSL_CERT_FILE=ca_file)
    assert len(receiver.requests) == 1
