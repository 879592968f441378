"""Authentication, TLS and the public-key signature in the pages, without JavaScript."""

import base64
import html
import json
import re

import pytest

from hookwell.domain.times import DAY
from tests.portal.certificates import CA, as_typed, client_pair
from tests.portal.test_duplicate_submissions import failing_write
from tests.support.pages import Pages
from tests.support.project import program, run

pytestmark = pytest.mark.sqlite

NEW = "/portal/webhooks/new"
BASIC = {"auth": "basic", "auth_username": "acme", "auth_password": "open-sesame"}


def open_parts(pages):
    return re.findall(r'id="(\w+)-part" open', pages.source)


def signed_in_as(webhook, receiver):
    webhook.do("ping")
    header = receiver.requests[-1].headers.get("authorization", "")
    return base64.b64decode(header.removeprefix("Basic ")).decode()


def test_typed_secrets_survive_errors_a_preview_and_an_outage_and_stay_hidden(
    server, api, pages, receiver
):
    pair = client_pair()
    secrets = ["open-sesame", pair["client_key"].splitlines()[1]]
    whole_file = {"tls_client_certificate": pair["client_key"] + pair["client_certificate"]}
    pages.get(NEW)
    assert (open_parts(pages), " open>" in pages.source) == ([], False)

    text = pages.press("Add webhook", 422, tls_ca=pair["client_key"], **BASIC, **whole_file)
    assert pages.controls.invalid == ["url", "tls_ca"]
    assert ("kept, but hidden" in text, open_parts(pages)) == (True, ["auth", "tls"])
    shown = pages.source
    pages.press("Preview", url=receiver.url())
    shown += pages.source
    with failing_write(server, 1, after_its_commit=False):
        pages.press("Add webhook", 503)
    shown += pages.source
    shown += pages.press("Send it again")

    assert [secret for secret in secrets if secret in html.unescape(shown)] == []
    (made,) = api.get("/accounts/acme/webhooks")
    assert made["tls"] == {"client_certificate": pair["client_certificate"]}
    api.post(f"/webhooks/{made['id']}/ping")
    assert receiver.requests[0].headers["authorization"] == "Basic YWNtZTpvcGVuLXNlc2FtZQ=="


def test_sealed_secrets_work_only_in_the_form_that_they_were_typed_in(api, pages, receiver):
    pages.post(NEW, 422, **BASIC)
    sealed = pages.fill_in("Add webhook")["data"]["sealed"]
    other = Pages.portal(api, "other")
    typed = BASIC | {"auth_password": "", "url": receiver.url(), "sealed": sealed}
    assert "out of date" in other.post(NEW, 403, **typed)
    assert "out of date" in pages.post(
        f"/portal{api.webhook(receiver.url()).path}/settings", 403, **typed
    )


def test_a_blank_keeps_a_secret_and_each_can_be_replaced_or_removed(api, pages, receiver):
    auth = {"type": "basic", "username": "acme", "password": "first"}
    webhook = api.webhook(receiver.url(), auth=auth, tls=client_pair() | {"ca": CA})
    settings = f"/portal{webhook.path}/settings"
    assert "Saved: billing.example (until" in pages.get(settings)
    pages.press("Save changes")
    assert len(api.get(f"{webhook.path}/history")) == 1

    pages.press("Save changes", auth_username="shop")
    assert signed_in_as(webhook, receiver) == "shop:first"
    pages.press("Save changes", auth_password="second", **as_typed(client_pair("next.example")))
    assert signed_in_as(webhook, receiver) == "shop:second"
    pages.press("Save changes", auth="", tls_remove="1")
    assert (webhook.read()["tls"], signed_in_as(webhook, receiver)) == ({"ca": CA}, "")
    pages.press("Save changes", tls_ca="")
    assert (webhook.read()["tls"], open_parts(pages)) == (None, [])

    history = pages.get(f"/portal{webhook.path}/history")
    for sentence in [
        "Username changed from acme to shop",
        "Password given a new value",
        "Client certificate changed to next.example (until",
        "Client key given a new value",
        "Authentication changed from Basic authentication to none",
        "Client certificate removed: next.example",
        "CA certificate removed:",
    ]:
        assert sentence in history
    assert "BEGIN" not in history


def test_extra_oauth2_parameters_are_saved_and_shown_in_the_history(api, pages, receiver):
    auth = {"type": "oauth2", "token_url": receiver.url(), "client_id": "a", "client_secret": "b"}
    webhook = api.webhook(receiver.url(), auth=auth)
    pages.get(f"/portal{webhook.path}/settings")
    pages.press("Save changes", 422, auth_parameters="resource")
    assert pages.controls.invalid == ["auth_parameters"]
    pages.press("Save changes", auth_parameters="resource=urn:x&a=b")

    assert webhook.read()["auth"]["parameters"] == "resource=urn:x&a=b"
    history = pages.get(f"/portal{webhook.path}/history")
    assert re.search("Extra parameters changed from .* to resource=urn:x&a=b", history)


def test_credential_errors_appear_at_their_own_fields(api, pages, receiver, new_receiver):
    mismatched = client_pair() | {"client_key": client_pair()["client_key"]}
    typed = {"auth": "oauth2", "auth_token_url": "https://127.0.0.2/", "auth_username": "a:b"}
    text = pages.post(NEW, 422, url=receiver.url(), **typed, **as_typed(mismatched))
    oauth2 = ["auth_token_url", "auth_client_id", "auth_client_secret"]
    assert pages.controls.invalid == [*oauth2, "tls_client_key"]
    assert "Client key : The client key does not match" in text

    pages.post(NEW, url=receiver.url(), **BASIC, **as_typed(client_pair()))
    pages.follow("Settings")
    assert "another origin" in pages.press("Save changes", 422, url=new_receiver().url())
    assert pages.controls.invalid == ["auth_password", "tls_client_key"]


def test_concurrent_edits_of_credentials_and_bodies_are_merged(api, pages, receiver):
    auth = {"type": "basic", "username": "acme", "password": "first"}
    webhook = api.webhook(receiver.url(), auth=auth, tls=client_pair(), template="[1]")
    pages.get(f"/portal{webhook.path}/settings")
    theirs = webhook.edit(
        auth=auth | {"username": "shop", "password": "theirs"},
        tls=client_pair("theirs.example"),
        template=None,
        format="slack",
        signature="ed25519",
    )

    mine = {"auth_password": "mine", "tls_ca": CA, "template": "[2]", "filter": "data.n"}
    pages.press("Save changes", 409, **mine)
    assert pages.controls.invalid == ["format", "auth_password"]
    pages.press("Save changes")
    now = webhook.read()
    assert now["tls"] == theirs["tls"] | {"ca": CA}
    assert (now["format"], now["template"], now["filter"]) == ("envelope", "[2]", "data.n")
    assert (now["public_key"], signed_in_as(webhook, receiver)) == (
        theirs["public_key"],
        "shop:mine",
    )


def test_an_expiring_certificate_is_named_from_30_days_before(server, api, receiver):
    webhook = api.webhook(receiver.url(), tls=client_pair(days=31) | {"ca": CA})
    for wait, expected in [(0, []), (2, ["expires in 29 days"]), (30, ["has expired"])]:
        server.clock.now += wait * DAY
        pages = Pages.portal(api, read_only=True)
        for path in ("/portal", f"/portal{webhook.path}"):
            said = re.findall(
                r"certificate (\S+) (expires in \d+ days|has expired)", pages.get(path)
            )
            assert said == [("billing.example", one) for one in expected]


def test_the_key_pair_and_the_operators_timeout(api, pages, receiver):
    webhook = api.webhook(receiver.url(), timeout="25s")
    page = f"/portal{webhook.path}"
    assert "deleted permanently" not in pages.get(f"{page}/settings")
    text = pages.press("Save changes", signature="1", timeout="60s")
    assert ("deleted permanently" in text, "has 25 seconds to respond" in text) == (True, True)
    assert webhook.read()["public_key"] in Pages.portal(api, read_only=True).get(f"{page}/secret")
    assert "Public-key signature Timeout of 25 seconds" in pages.get(page)

    pages.get(f"{page}/settings")
    pages.press("Save changes", signature="")
    assert webhook.edit(timeout=None)["public_key"] is None
    history = pages.get(f"{page}/history")
    assert "Timeout changed from 25 seconds to the default" in history
    assert re.search("turned off, and its key pair discarded.*turned on", history)


@pytest.mark.slow
def test_the_snippets_verify_a_real_request_with_the_public_key(
    api, pages, receiver, tmp_path, monkeypatch
):
    webhook = api.webhook(receiver.url(), signature="ed25519")
    webhook.do("ping")
    pages.get(f"/portal{webhook.path}/secret")
    found = re.findall(r'<pre id="\w+-ed25519".*?<code>(.*?)</code>', pages.source, re.S)
    python, node = map(html.unescape, found)
    body, headers = receiver.requests[0].body, receiver.requests[0].headers
    monkeypatch.setenv("WEBHOOK_PUBLIC_KEY", webhook.read()["public_key"])

    exec(python, namespace := {})
    assert [namespace["verify"](one, headers) for one in (body, b"other")] == [True, False]
    assert not namespace["verify"](body, headers | {"webhook-signature": "v1a,x v1,y"})
    calls = f"console.log(verify(Buffer.from(process.argv[2]), {json.dumps(headers)}));"
    (tmp_path / "verify.mjs").write_text(f"{node}\n{calls}")
    said = [run(program("node"), tmp_path / "verify.mjs", one).strip() for one in (body, "other")]
    assert said == ["true", "false"]
