"""Tests filters, templates and credentials in imported and exported files."""

import base64
import csv
import io
import json

import pytest
import trustme

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

AUTH = {"type": "basic", "username": "acme", "password": "hidden"}


@pytest.fixture(scope="module")
def tls():
    ca = trustme.CA()
    client = ca.issue_cert("client.example")
    return {
        "client_certificate": client.cert_chain_pems[0].bytes().decode(),
        "client_key": client.private_key_pem.bytes().decode(),
        "ca": ca.cert_pem.bytes().decode(),
    }


def counts(report):
    return [len(report[name]) for name in ("created", "existing", "refused")]


def as_csv(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("form", ["csv", "json"])
def test_an_export_comes_back_as_it_was(cli, api, start, receiver, tmp_path, tls, form):
    template = '  {"a": [\n-1,\n{{ data.n }}], "b": "x;=y, Жук"}'
    api.webhook(receiver.url(), filter='-data.n < 0 and data.s != "a,b"', template=template)
    api.webhook(receiver.url(), format="slack", timeout="60s", tls={"ca": tls["ca"]})
    api.webhook(receiver.url(), template="-1", signature="ed25519")
    with_auth = api.webhook(receiver.url(), auth=AUTH)
    api.webhook(receiver.url(), tls=tls)
    before, file = api.every("/accounts/acme/webhooks"), tmp_path / f"webhooks.{form}"

    said = cli("webhooks", "export", file).stderr
    assert "are not included (2 webhooks)" in said
    assert "Ed25519" in said
    assert "hidden" not in file.read_text()
    assert "PRIVATE" not in file.read_text()

    assert counts(cli.json("webhooks", "import", file)) == [0, 5, 0]
    assert api.every("/accounts/acme/webhooks") == before
    with_auth.do("ping")
    assert base64.b64decode(receiver.wait_for().headers["authorization"][6:]) == b"acme:hidden"

    other = start(data_dir=tmp_path / "other").api
    said = cli("webhooks", "import", file, status=1, HOOKWELL_URL=other.url).stderr
    assert "lacks auth.password" in said
    assert "lacks tls.client_key" in said
    assert "new public key" in said
    for copy, original in zip(other.every("/accounts/acme/webhooks"), before[2:], strict=True):
        assert copy | {"public_key": None} == original | {"public_key": None}

    with_auth.do("rotate-secret")
    assert "left out" not in cli("webhooks", "export", file, "--secrets").stderr
    third = start(data_dir=tmp_path / "third").api
    cli("webhooks", "import", file, HOOKWELL_URL=third.url)
    assert third.every("/webhook-secrets") == api.every("/webhook-secrets")


def test_a_member_may_have_a_column_of_its_own(cli, api, receiver, tls):
    pasted = {name: text.replace("\n", "\r\n") for name, text in tls.items()}
    text = as_csv(
        ["account", "url", "format", "auth", "Auth.Password", "tls", "tls.client_key"],
        [
            *("acme", receiver.url(), "Slack ", '{"type": "basic", "username": "acme"}', 'p",w'),
            f'{{"client_certificate": "{pasted["client_certificate"]}", "ca": null}}',
            # A user types this to stop a spreadsheet from treating the cell as a formula.
            "'" + pasted["client_key"],
        ],
        ["acme", receiver.url("/2"), "", json.dumps(AUTH), "another"],
    )
    said = cli("webhooks", "import", "-", stdin=text, status=1).stderr
    assert "auth.password is in its own column and in auth" in said
    (webhook,) = api.every("/accounts/acme/webhooks")
    assert webhook["tls"] == {"client_certificate": tls["client_certificate"]}
    assert webhook["format"] == "slack"
    api.post(f"/webhooks/{webhook['id']}/ping")
    assert base64.b64decode(receiver.wait_for().headers["authorization"][6:]) == b'acme:p",w'

    assert "1 already existed" in cli("webhooks", "import", "-", stdin=text, status=1).stdout
    key = api.token("application")
    again = cli("webhooks", "import", "-", stdin=text, status=1, HOOKWELL_API_KEY=key)
    assert "1 already existed" in again.stdout
    assert "were not compared (1 row)" in again.stderr


def test_rows_find_webhooks_that_differ_only_in_their_filter(cli, api, receiver):
    filters = ["data.a", "data.b", "data.c"]
    for one in filters:
        api.webhook(receiver.url(), filter=one)
    text = as_csv(["account", "url", "filter"], *(["acme", receiver.url(), f] for f in filters))
    assert counts(cli.json("webhooks", "import", "-", stdin=text)) == [0, 3, 0]
