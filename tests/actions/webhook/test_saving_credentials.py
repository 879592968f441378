"""Saving, showing, keeping and removing a webhook's `auth`, `tls` and key pair."""

import json

import pytest

from tests.support.certificates import CLIENTS, client, in_days, text
from tests.support.servers import milliseconds

URL, ELSEWHERE = "https://127.0.0.1:1/hook", "https://127.0.0.1:2/hook"
NEW = "/accounts/acme/webhooks"
BASIC = {"type": "basic", "username": "acme", "password": "the-password"}
OAUTH2 = {
    "type": "oauth2",
    "token_url": "https://127.0.0.1:3/tenant-7/token",
    "client_id": "acme",
    "client_secret": "the-client-secret",
}
TLS = client(not_after=in_days(30))


def without(value, member):
    return {name: one for name, one in value.items() if name != member}


def edits(webhook, api=None):
    entries = (api or webhook.api).get(f"{webhook.path}/history")
    return [one["change"]["fields"] for one in entries if one["change"]["kind"] == "edited"]


def opened(server, database):
    [(sealed,)] = database.sql("SELECT credentials FROM webhooks")
    return server.context.vault.open(sealed)


@pytest.mark.sqlite
def test_bad_authentication_is_refused_with_its_cause(api):
    webhook = api.webhook(URL)
    for auth, cause in [
        (without(BASIC, "password"), "Give the password"),
        (BASIC | {"username": " "}, "Give the username"),
        (BASIC | {"username": "a:b"}, "colon"),
        (BASIC | {"username": "a" * 256}, "at most 255"),
        (BASIC | {"password": "pasted\n"}, "white space"),
        (BASIC | {"password": "a\r\nX-Evil: 1"}, "line breaks"),
        (BASIC | {"client_id": "acme"}, "basic has no 'client_id'"),
        (without(OAUTH2, "token_url"), "Give the token URL"),
        (OAUTH2 | {"password": "p"}, "oauth2 has no 'password'"),
        (OAUTH2 | {"token_url": "/token"}, "token URL cannot be used. Give an absolute"),
        (OAUTH2 | {"token_url": "http://127.0.0.1:3/"}, "must start with https://"),
        (OAUTH2 | {"token_url": "https://127.0.0.2:3/"}, "Blocked address"),
        (BASIC | {"parameters": "a=b"}, "basic has no 'parameters'"),
        (OAUTH2 | {"parameters": "resource"}, "as name=value"),
        (OAUTH2 | {"parameters": "?resource=a"}, "as name=value"),
        (OAUTH2 | {"parameters": "a=1&=2"}, "as name=value"),
        (OAUTH2 | {"parameters": '{"resource": "a=b"}'}, "as name=value"),
        (OAUTH2 | {"parameters": "a=%ff"}, "must be UTF-8"),
        (OAUTH2 | {"parameters": "&".join(["a=b"] * 11)}, "at most 10 further parameters"),
        (OAUTH2 | {"parameters": "a=" + "b" * 2047}, "at most 2,048"),
        (OAUTH2 | {"parameters": "grant_type=password"}, "always client_credentials"),
        (OAUTH2 | {"parameters": "client%5Fsecret=a"}, "client_secret has its own field"),
        (OAUTH2 | {"parameters": "audience=a"}, "audience has its own field"),
    ]:
        for method, path in (("POST", NEW), ("PATCH", webhook.path)):
            error = api.refusal(422, method, path, {"url": URL, "auth": auth})
            assert error["field"] == "auth"
            assert cause in error["message"]


@pytest.mark.sqlite
def test_further_parameters_are_shown_except_to_read_only_callers(api):
    webhook, support = api.webhook(URL, auth=OAUTH2), api.using("support")
    parameters = "&".join(f"resource=urn:{number}" for number in range(10))
    changed = webhook.edit(auth=without(OAUTH2, "client_secret") | {"parameters": parameters})

    assert (
        changed["auth"]["parameters"] == edits(webhook)[0]["auth"]["to"]["parameters"] == parameters
    )
    assert support.get(webhook.path)["auth"]["parameters"] == "[hidden]"
    assert edits(webhook, support)[0]["auth"]["to"]["parameters"] == "[hidden]"
    assert "parameters" not in webhook.edit(auth=OAUTH2 | {"parameters": " "})["auth"]


@pytest.mark.sqlite
def test_authentication_excludes_an_authorization_header(api):
    header = {"authorization": "Bearer x"}
    for field, value in (("headers", header), ("wire", {"headers": header})):
        both = {"url": URL, "auth": BASIC, field: value}
        assert "Authorization" in api.refusal(422, "POST", NEW, both)["message"]
        with_auth, with_header = api.webhook(URL, auth=BASIC), api.webhook(URL, **{field: value})
        assert api.refusal(422, "PATCH", with_auth.path, {field: value})["field"] == field
        assert api.refusal(422, "PATCH", with_header.path, {"auth": BASIC})["field"] == "auth"
        assert with_auth.edit(auth=None, **{field: value})["auth"] is None


def test_secrets_are_kept_but_never_shown(server, api, database):
    webhook = api.webhook(URL)
    webhook.edit(auth=OAUTH2, tls=TLS, signature="ed25519")
    shown = webhook.edit(auth=without(OAUTH2, "client_secret") | {"scope": " a  b\n"})
    webhook.do("rotate-secret")

    assert shown["auth"] == without(OAUTH2, "client_secret") | {"scope": "a b"}
    assert shown["tls"] == without(TLS, "client_key")
    assert abs(milliseconds(shown["tls_expires_at"]) / 1000 - in_days(30).timestamp()) < 3600
    assert webhook.read() == shown
    held = opened(server, database)
    assert held.auth["client_secret"] == "the-client-secret"
    assert "PRIVATE KEY" in held.tls["client_key"]

    stored = str(database.sql("SELECT * FROM webhooks")) + json.dumps(edits(webhook))
    assert "the-client-secret" not in stored
    assert "PRIVATE" not in stored
    assert "BEGIN" not in json.dumps(edits(webhook))
    assert edits(webhook)[1]["tls"]["to"]["client_certificate"].startswith("acme (until ")

    api.delete(webhook.path)
    columns = "credentials, auth, tls, public_key, tls_expires_at"
    assert list(database.sql(f"SELECT {columns} FROM webhooks")[0]) == ["", None, None, None, None]


@pytest.mark.sqlite
@pytest.mark.slow
def test_resending_shown_values_is_no_change_but_resending_a_secret_is(server, api):
    webhook = api.webhook(URL, auth=BASIC, tls=TLS, signature="ed25519")
    server.advance(31 * 86_400_000)  # an expired certificate must not block the edit
    from_a_form = TLS["client_certificate"].replace("\n", "\r\n")
    webhook.edit(
        auth=BASIC | {"password": None, "scope": ""},
        tls={"client_certificate": from_a_form, "client_key": None},
        signature="ed25519",
    )
    assert edits(webhook) == []
    webhook.edit(auth=BASIC)
    assert edits(webhook)[0]["auth"]["replaced"] == ["password"]


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_renewed_certificate_must_match_the_key_that_is_kept(api):
    webhook = api.webhook(URL, tls=TLS)
    error = api.refusal(422, "PATCH", webhook.path, {"tls": without(client(), "client_key")})
    assert "does not match" in error["message"]
    in_one_text = {"client_certificate": "".join(client("next").values())}
    assert "PRIVATE" not in json.dumps(webhook.edit(url=ELSEWHERE, tls=in_one_text))
    assert webhook.edit(tls=None)["tls_expires_at"] is None


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("field", "value", "secret"),
    [("auth", BASIC, "password"), ("auth", OAUTH2, "client_secret"), ("tls", TLS, "client_key")],
)
def test_a_secret_does_not_follow_the_url_to_another_origin(api, field, value, secret):
    webhook = api.webhook(URL, **{field: value})
    for kept in ({}, {field: without(value, secret)}, {field: value | {secret: None}}):
        error = api.refusal(422, "PATCH", webhook.path, {"url": ELSEWHERE, **kept})
        assert (error["field"], "another origin" in error["message"]) == (field, True)
    webhook.edit(url=f"{URL}/2")
    assert webhook.edit(url=ELSEWHERE, **{field: value})["url"] == ELSEWHERE


@pytest.mark.sqlite
def test_a_secret_does_not_follow_the_token_url_and_a_ca_is_no_secret(api):
    webhook = api.webhook(URL, auth=OAUTH2)
    kept = without(OAUTH2, "client_secret")
    error = api.refusal(422, "PATCH", webhook.path, {"auth": kept | {"token_url": ELSEWHERE}})
    assert "token URL moves to another origin" in error["message"]
    webhook.edit(auth=kept | {"token_url": "https://127.0.0.1:3/other"})
    as_basic = {"auth": without(BASIC, "password")}
    assert "Give the password" in api.refusal(422, "PATCH", webhook.path, as_basic)["message"]

    trusting = api.webhook(URL, tls={"ca": text(CLIENTS.cert_pem)})
    assert trusting.edit(url=ELSEWHERE)["tls"] == {"ca": text(CLIENTS.cert_pem)}


@pytest.mark.sqlite
def test_the_client_key_does_not_follow_the_token_url_either(api):
    moved = {"auth": OAUTH2 | {"token_url": ELSEWHERE}}
    for auth in (OAUTH2, BASIC, None):
        webhook = api.webhook(URL, auth=auth, tls=TLS)
        error = api.refusal(422, "PATCH", webhook.path, moved)
        assert (error["field"], "token URL moves" in error["message"]) == ("tls", True)
        webhook.edit(**moved, tls=TLS)
        webhook.edit(auth=OAUTH2 | {"token_url": f"{ELSEWHERE}/2"})
    api.webhook(URL, tls=TLS).edit(auth=OAUTH2 | {"token_url": f"{URL}/token"})
    api.webhook(URL, headers={"X-A": "a"}, tls={"ca": text(CLIENTS.cert_pem)}).edit(**moved)


@pytest.mark.sqlite
def test_readers_do_not_see_the_token_urls_path(api):
    webhook = api.webhook(URL)
    webhook.edit(auth=OAUTH2)
    support = api.using("support")
    seen = [support.get(webhook.path), support.get(NEW), edits(webhook, support)]
    assert seen[0]["auth"]["token_url"] == "https://127.0.0.1:3/…"
    assert "tenant-7" not in json.dumps(seen)


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_key_pair_lasts_until_the_signature_is_switched_back(server, api, database):
    webhook = api.webhook(URL, signature="ed25519")
    first = webhook.created["public_key"]
    assert first.startswith("whpk_")
    assert webhook.edit(headers={"X-A": "1"}, signature="ed25519")["public_key"] == first
    assert webhook.edit(signature="hmac")["public_key"] is None
    assert opened(server, database).signing_key is None
    assert webhook.edit(signature="ed25519")["public_key"] not in (None, first)
