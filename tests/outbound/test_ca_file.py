"""A CA_FILE means the same for webhooks, for mail and in the client, on any version of Python."""

import ssl

import pytest
import trustme

import hookwell
from tests.support.project import program, run
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite

NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
ADDRESS = "subjectAltName=IP:127.0.0.1"


@pytest.fixture(params=[0, ssl.VERIFY_X509_STRICT], ids=["this Python", "strict, as from 3.13"])
def python_defaults(request, monkeypatch):
    def create_default_context(*args, create=ssl.create_default_context, **options):
        context = create(*args, **options)
        context.verify_flags |= request.param
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_default_context)


def made_with_openssl(folder):
    """The CA has no key usage extension, which the strict rules require."""
    program("openssl")
    commands = f"""
        openssl req -x509 {NEW_KEY} -subj /CN=private -keyout ca.key -out ca.pem
        openssl req {NEW_KEY} -subj /CN=server -keyout server.key -out server.csr
        echo {ADDRESS} > ext
        openssl x509 -req -in server.csr -CA ca.pem -CAkey ca.key -extfile ext -out server.pem
        cat server.key >> server.pem
    """
    run("sh", "-ec", commands, cwd=folder)


def an_intermediate_alone(folder):
    issuer = trustme.CA().create_child_ca()
    issuer.cert_pem.write_to_path(folder / "ca.pem")
    issuer.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "server.pem"
    )


@pytest.mark.parametrize("make", [made_with_openssl, an_intermediate_alone])
def test_webhooks_mail_and_the_client_accept_the_same_ca_file(
    python_defaults, start, new_receiver, new_mailbox, tmp_path, make
):
    make(tmp_path)
    context, ca_file = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), tmp_path / "ca.pem"
    context.load_cert_chain(tmp_path / "server.pem")
    endpoint = new_receiver(response(410, b'{"error": {"code": "a", "message": "b"}}'), tls=context)

    with (
        hookwell.Client(endpoint.url(""), "key", ca_file=ca_file) as client,
        pytest.raises(hookwell.ApiError) as refusal,
    ):
        client.publish("acme", "invoice.paid", {})
    assert refusal.value.status == 410

    mailbox = new_mailbox(ssl_context=context)
    api = start(ca_file=ca_file, **mailbox.settings("smtps")).api
    api.put("/accounts/acme", emails=["ops@example.com"])
    assert api.webhook(endpoint.url()).attempt_once()["last_status_code"] == 410
    assert "paused your webhook" in mailbox.wait_for()["Subject"]
