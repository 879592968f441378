"""Tests the flags for filters, templates and credentials, and `--from-file`."""

import base64
import json

import pytest
import trustme

import hookwell
from hookwell.cli.forwarding import apply_webhook
from hookwell.client.clients import Client

pytestmark = pytest.mark.sqlite

TEMPLATE = '{\n  "text": {{ "Paid: " ~ data.total }}\n}'
BASIC = '{"type": "basic", "username": "acme"}'


def unboxed(result):
    return " ".join(result.stderr.replace("│", " ").split())


def saved_on_windows(file, text):
    file.write_bytes(("\ufeff" + text + "\n\n").replace("\n", "\r\n").encode())
    return file


def test_values_come_from_files(cli, api, receiver, tmp_path):
    secret = "a-secret-of-some-length"
    files = {"template": TEMPLATE, "secret": f" {secret} ", "header": "X-A: 1\n\nX-B: 2"}
    flags = [
        f"--from-file={name}={saved_on_windows(tmp_path / name, text)}"
        for name, text in files.items()
    ]
    flags += ["--auth", BASIC, "--from-file", "auth.password=-", "--timeout", "25s"]
    made = cli.json("webhooks", "create", "acme", receiver.url(), *flags, stdin='p"w\\\n')
    assert (made["template"], made["secret"], made["timeout"]) == (TEMPLATE, secret, "25s")

    api.publish(data={"total": 5})
    request = receiver.wait_for()
    assert hookwell.verify(request.body, request.headers, secret) == {"text": "Paid: 5"}
    assert request.headers["authorization"] == "Basic " + base64.b64encode(b'acme:p"w\\').decode()
    assert (request.headers["x-a"], request.headers["x-b"]) == ("1", "2")

    rotate = ["webhooks", "rotate-secret", made["id"], "--from-file", "secret=-"]
    assert cli.json(*rotate, stdin=secret * 2) == {"secret": secret * 2}


def test_oauth2_parameters_can_be_set_alone(cli, api, receiver):
    auth = {"type": "oauth2", "token_url": receiver.url(), "client_id": "a"}
    webhook = api.webhook(receiver.url(), auth=auth | {"client_secret": "b"})
    flags = ["--from-file", "auth.parameters=-"]
    changed = cli.json("webhooks", "edit", webhook.id, *flags, stdin="resource=urn:x\n")
    assert changed["auth"] == auth | {"parameters": "resource=urn:x"}


def test_a_member_leaves_the_others_as_they_are(cli, api, receiver, tmp_path):
    ca = trustme.CA()
    client = ca.issue_cert("client.example", common_name="Our client")
    client.cert_chain_pems[0].write_to_path(tmp_path / "cert")
    client.private_key_pem.write_to_path(tmp_path / "key")
    saved_on_windows(tmp_path / "ca", ca.cert_pem.bytes().decode())
    edit = ["webhooks", "edit", api.webhook(receiver.url()).id]

    shown = cli(*edit, "--client-cert", tmp_path / "cert", "--client-key", tmp_path / "key").stdout
    assert "Our client (until " in shown
    assert "BEGIN" not in shown + cli("webhooks", "history", edit[-1]).stdout
    assert cli.json(*edit, "--ca", tmp_path / "ca")["tls"].keys() == {"client_certificate", "ca"}
    assert cli.json(*edit, "--client-cert", "")["tls"].keys() == {"ca"}
    assert cli.json(*edit, "--ca", "")["tls"] is None

    (tmp_path / "cert.p12").write_bytes(b"\x30\x82\xff\x01")
    assert "not PEM" in cli(*edit, "--client-cert", tmp_path / "cert.p12", status=1).stderr


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["--from-file", "body.j2"], 2, "NAME=FILE"),
        (["--from-file", "auth.pass=-"], 2, "auth.password"),
        (["--from-file", "filter=-", "--filter", "true"], 2, "filter is given twice"),
        (["--from-file", "filter=-", "--ca", "-"], 2, "Only one value"),
        (["--from-file", "filter=-"], 1, "Standard input is empty"),
        (["--from-file", "filter=no-such-file"], 1, "Cannot read no-such-file"),
    ],
)
def test_a_bad_file_value_is_named(cli, flags, status, said):
    assert said in unboxed(cli("webhooks", "edit", "id", *flags, stdin="\n", status=status))


def test_show_has_the_lines_of_a_template_and_the_public_key(cli, api, receiver):
    webhook = api.webhook(receiver.url(), template='[\n\t"[red]\u202e"\n]', signature="ed25519")
    lines = cli("webhooks", "show", webhook.id).stdout.splitlines()
    at = next(number for number, line in enumerate(lines) if line.startswith("Template"))
    margin = lines[at].index("[")
    assert [line[margin:] for line in lines[at : at + 3]] == ["[", '    "[red]\\u202e"', "]"]
    assert ["Public", "key", webhook.read()["public_key"]] in map(str.split, lines)


def test_an_empty_format_is_the_envelope(cli, api, receiver):
    webhook = api.webhook(receiver.url(), format="slack")
    edited = cli.json("webhooks", "edit", webhook.id, "--format", "", "--template", "{}")
    assert (edited["format"], edited["template"]) == ("envelope", "{}")


def test_preview(cli, api, receiver):
    api.put("/event-types/invoice.paid", description="Paid", example={"total": 7})
    webhook = api.webhook(receiver.url(), template=TEMPLATE, filter="data.total > 5")
    preview = ["webhooks", "preview", webhook.id]
    example = [*preview, "--event", "invoice.paid"]
    assert json.loads(cli(*example).stdout) == {"text": "Paid: 7"}
    assert "not match the filter" in cli(*example, "--data", "-", stdin='{"total": 1}').stderr
    assert "line 1" in cli(*example, "--from-file", "filter=-", stdin="a >", status=1).stderr

    api.publish(id="e1", data={"total": 1})
    tried = cli.json(*preview, "--event-id", "e1", "--filter", "", "--template", "{{ event_id }}")
    assert (tried["matches"], tried["body"], tried["error"]) == (True, '"e1"', None)
    assert "filtered" in cli("events", "show", "acme", "e1").stdout
    assert "--event-id" in unboxed(cli(*example, "--event-id", "e1", status=2))
    assert "Did you mean data.total?" in cli(*preview, "--filter", "data.totl").stderr
    assert receiver.requests == []


@pytest.mark.parametrize("action", ["ping", "test"])
def test_a_ping_or_test_sends_an_example(cli, api, receiver, action):
    api.put("/event-types/invoice.paid", description="Paid", example={"total": 7})
    cli("webhooks", action, api.webhook(receiver.url()).id, "--event", "invoice.paid")
    sent = json.loads(receiver.wait_for().body)
    assert (sent["event"], sent["data"], sent["test"]) == ("invoice.paid", {"total": 7}, True)


def test_a_delivery_shows_what_each_attempt_sent(cli, api, new_receiver):
    webhook = api.webhook(new_receiver(500).url(), template="{{ data.nope + 1 }}")
    api.publish()
    delivery = webhook.deliveries()[0]["id"]
    for number, template in enumerate(["[2]", "[3]"], start=2):
        api.wait_for(delivery, logged=number - 1)
        webhook.edit(template=template)
        cli("retry", delivery)
    api.wait_for(delivery, logged=3)
    shown = " ".join(cli("deliveries", "show", delivery).stdout.split())
    assert "Attempt 1 sent nothing Attempt 2 sent [2]" in shown
    assert "[3]" in shown


def test_listen_applies_a_webhook(cli, api, receiver, new_receiver):
    template = '{"id": {{ id }}, "half": {{ data.total // data.parts }} }'
    webhook = api.webhook(
        receiver.url(), events=["invoice.*"], filter="data.total > 5", template=template
    )
    api.publish(event="other")
    api.publish(data={"total": 1})
    api.publish(data={"total": 8, "parts": 0})
    api.publish(data={"total": 8, "parts": 2})
    real, own = receiver.wait_for(), new_receiver(tls=False)
    listen = ["listen", "--webhook", webhook.id, "--forward", own.url(), "--from-start"]
    listen += ["--count", 1]

    printed = cli(*listen, "--json", HOOKWELL_API_KEY=api.token("account", "acme")).stdout

    first, *skips, sent = map(json.loads, printed.splitlines())
    assert [one["skipped"] for one in skips] == ["not_subscribed", "filtered", "no_body"]
    assert "template" in skips[2]["error"]
    (forwarded,) = own.requests
    assert (forwarded.body, forwarded.id, sent["status_code"]) == (real.body, real.id, 200)
    assert hookwell.verify(forwarded.body, forwarded.headers, first["secret"])["half"] == 4

    webhook.edit(template=None, format="cloudevents")
    assert "Skipped: The event does not match the filter." in cli(*listen).stdout
    assert own.requests[1].headers["content-type"].startswith("application/cloudevents+json")
    assert json.loads(own.requests[1].body)["data"] == {"total": 8, "parts": 0}
    assert "belongs to the account acme" in unboxed(cli(*listen, "-a", "other", status=2))


def test_listen_says_when_a_failing_filter_lets_an_event_through(cli, api, receiver, new_receiver):
    own = new_receiver(tls=False)
    webhook = api.webhook(receiver.url(), filter="1 // data.parts", status="paused")
    api.publish(id="e1", data={"parts": 0})
    flags = ["--forward", own.url(), "--from-start", "--count", 1]
    assert (
        "e1 is forwarded despite an error. The filter"
        in cli("listen", "--webhook", webhook.id, *flags).stderr
    )
    assert json.loads(own.wait_for().body)["eventId"] == "e1"


def test_support_gets_no_template_from_any_command(cli, api, receiver):
    webhook = api.webhook(receiver.url(), template='{"key": "K3Y"}', filter='"vip" in tags')
    delivery = api.wait_for(webhook.publish(tags=["vip"]), status="delivered")
    support = {"HOOKWELL_API_KEY": api.token("support")}
    for command in (
        ["webhooks", "show", webhook.id],
        ["webhooks", "export"],
        ["webhooks", "preview", webhook.id, "--event-id", delivery["event_id"]],
        ["deliveries", "show", delivery["id"]],
    ):
        printed = cli(*command, **support).output
        assert ("[hidden]" in printed, "K3Y" in printed) == (True, False)
    assert "Templates are hidden" in cli("webhooks", "export", **support).stderr
    tried = ["webhooks", "preview", webhook.id, "--event", "webhook.test"]
    assert [cli.json(*tried, *tags)["matches"] for tags in ([], ["--tag", "vip"])] == [False, True]

    reader = Client(api.url, support["HOOKWELL_API_KEY"])
    skip = apply_webhook(reader, webhook.id, reader.get_event("acme", delivery["event_id"]))
    assert skip.explanation == "Read-only access cannot see the output of a template."


def test_recover_sends_what_a_filter_left_out(cli, api, receiver):
    webhook = api.webhook(receiver.url(), filter="data.totl > 10")
    for total in (5, 50):
        api.publish(data={"total": total})
    assert cli.json("webhooks", "show", webhook.id)["filtered_last_day"] == 2
    webhook.edit(filter="data.total > 10")
    assert "--since" in cli("recover", webhook.id, "--filtered", status=2).stderr
    recover = ["recover", "--filtered", "--since", "2020-01-01T00:00:00Z"]
    assert "2 filtered out" in " ".join(cli(*recover, "--dry-run").stdout.split())
    assert cli.json(*recover, webhook.id)["delivered"] == 1
    assert [one.json["data"] for one in receiver.requests] == [{"total": 50}]


def test_edit_names_the_headers_that_it_removes(cli, api, receiver):
    webhook = api.webhook(receiver.url(), headers={"Authorization": "key", "X-Team": "a"})
    said = cli("webhooks", "edit", webhook.id, "--header", "x-team: b").stderr
    assert "Removed the header Authorization," in said
    assert cli("webhooks", "edit", webhook.id, "--header", "X-Team: c").stderr == ""


def test_saving_warns_of_a_field_that_no_event_has(cli, api, receiver):
    api.put("/event-types/invoice.paid", description="Paid", example={"total": 7})
    created = cli("webhooks", "create", "acme", receiver.url(), "--filter", "data.totl > 1")
    assert "Did you mean data.total?" in created.stderr
    edit = ["webhooks", "edit", api.get("/webhooks")[0]["id"]]
    assert cli(*edit, "--description", "Orders").stderr == ""
    assert cli(*edit, "--filter", "data.total > 1").stderr == ""
    assert "data.sum" in cli(*edit, "--template", "[{{ data.sum }}]").stderr
