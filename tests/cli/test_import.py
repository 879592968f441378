"""Tests `hookwell webhooks import` and `hookwell webhooks export`."""

import csv
import io
import json
import re
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hookwell.cli.formats.json_items import LineError
from hookwell.cli.formats.webhook_csv import read_csv, write_csv
from hookwell.client.clients import Client

pytestmark = pytest.mark.sqlite

WIRE = {"body": "data", "signed": "{body}", "headers": {"X-Sig": "sha256={signature}"}}


def webhooks(api, account="acme"):
    return api.every(f"/accounts/{account}/webhooks")[::-1]


def counts(report):
    return [len(report[name]) for name in ("created", "existing", "refused")]


@pytest.mark.parametrize("form", ["csv", "json", "jsonl"])
def test_export_then_import_gives_the_same_webhooks(cli, api, start, receiver, tmp_path, form):
    for description in ("=1+1", "+a", "-a", "@a", "'=a", " a\r\n- b;=c\n", "", 'Жук "x"', None):
        api.webhook(receiver.url(), description=description)
    flow = {
        "max_in_flight": 3,
        "rate_limit": 1.125,
        "ordered": True,
        "retry_schedule": ["1m", "2h"],
    }
    api.webhook(receiver.url(), "-007", events=["-a", "b.*"], wire=WIRE, status="paused", **flow)
    api.webhook(
        receiver.url("/?a=1,2;-3"), "-007", secret="= a secret with spaces", retry_schedule=[]
    )
    file, empty = tmp_path / f"webhooks.{form}", start(data_dir=tmp_path / "empty").api

    cli("webhooks", "export", file, "--secrets")
    assert file.stat().st_mode & 0o077 == 0
    assert counts(cli.json("webhooks", "import", file, HOOKWELL_URL=empty.url)) == [11, 0, 0]

    for account in ("acme", "-007"):
        assert webhooks(empty, account) == webhooks(api, account)
        for path in (f"/webhooks/{one['id']}/secret" for one in webhooks(api, account)):
            assert empty.get(path) == api.get(path)
    assert counts(cli.json("webhooks", "import", file, HOOKWELL_URL=empty.url)) == [0, 11, 0]


@given(st.text("=+-@'\" \t\r\n;,a\uff1d", max_size=8))
def test_any_text_survives_csv_and_no_cell_is_a_formula(text):
    row = {"account": "a", "url": "u", "description": text}
    written = write_csv([row], list(row))
    assert [one.fields for one in read_csv(written)] == [row]
    for delimiter in ",;\t":
        for cells in csv.reader(io.StringIO(written, newline=""), delimiter=delimiter):
            assert not any(re.match(r"\s*[=+\-@\uff1d]", cell) for cell in cells)


def test_secrets_and_header_values_stay_out(cli, api, start, receiver, tmp_path):
    webhook = api.webhook(receiver.url(), headers={"X-Key": "hidden"})
    exported = cli("webhooks", "export")
    assert webhook.secret not in exported.stdout
    assert "hidden" not in exported.stdout
    assert "custom headers" in exported.stderr
    assert counts(cli.json("webhooks", "import", "-", stdin=exported.stdout)) == [0, 1, 0]

    url = start(data_dir=tmp_path / "empty").api.url
    refused = cli("webhooks", "import", "-", stdin=exported.stdout, status=1, HOOKWELL_URL=url)
    assert "line 2: The header 'X-Key' has no value" in refused.stderr
    filled = exported.stdout.replace("null", '""hidden""')
    assert "had no secret" in cli("webhooks", "import", "-", stdin=filled, HOOKWELL_URL=url).stderr


def test_csv_as_a_spreadsheet_saves_it(cli, api, receiver):
    text = (
        "\ufeffEndpoints, October;;;\r\n;;;\r\n"
        " Account ;URL;Events;Rate limit;ORDERED;Status;Max-in-flight\r\n\r\n"
        f"acme ; {receiver.url()};a.*, b;2,5;TRUE;Paused;1,60E+01\r\n;;;;;\r\n"
        f"acme;{receiver.url('/2')};;1.000\r\n"
    )
    said = cli("webhooks", "import", "-", stdin=text.encode(), status=1).stderr
    assert "line 7: rate_limit: 1.000 is ambiguous" in said
    (made,) = webhooks(api)
    assert (made["events"], made["rate_limit"], made["ordered"]) == (["a.*", "b"], 2.5, True)
    assert (made["status"], made["max_in_flight"]) == ("paused", 16)


def test_a_file_that_cannot_be_trusted_imports_nothing(cli, api, receiver):
    good = f"acme,{receiver.url()},x\n".encode()
    for text, reason in [
        (b"account,url,secrets\n" + good, "line 1: 'secrets' is not a known column. Did you mean"),
        (b"account,url,URL\n" + good, "twice"),
        (b"customer,url,description\n" + good, "headings account and url"),
        (b"account,url,description\n" + good + b'a,b,"open\n' + good, "line 3: This is not CSV"),
        (b"account,url,description\n" + good + b"a,b,caf\xe9\n", "line 3: This is not UTF-8"),
    ]:
        assert reason in cli("webhooks", "import", "-", stdin=text, status=1).stderr
    assert webhooks(api) == []


def test_a_dry_run_predicts_the_real_import(cli, start, receiver, tmp_path):
    api = start(data_dir=tmp_path / "small", max_webhooks=2).api
    own = str(uuid.uuid4())
    rows = [
        {"account": "acme", "url": receiver.url("/1"), "id": own},
        {"account": "acme", "url": "ftp://x"},
        {"account": "acme", "url": receiver.url("/2"), "secrt": "x"},
        {"account": "a/b", "url": receiver.url()},
        {"account": "other", "url": receiver.url(), "id": own},
        {"account": "acme", "url": receiver.url("/3")},
        {"account": "acme", "url": receiver.url("/3")},
        {"account": "acme", "url": receiver.url("/4")},
        {"url": receiver.url()},
    ]
    options = {"stdin": "\n".join(map(json.dumps, rows)), "status": 1, "HOOKWELL_URL": api.url}
    dry = cli.json("webhooks", "import", "-", "--dry-run", **options)
    assert api.every("/accounts") == []
    assert cli.json("webhooks", "import", "-", **options) == dry
    assert [one["line"] for one in dry["refused"]] == [2, 3, 4, 5, 8, 9]
    assert len(webhooks(api)) == 2


def import_rows(cli, rows, **options):
    return cli.json("webhooks", "import", "-", stdin="\n".join(map(json.dumps, rows)), **options)


def test_many_accounts_take_few_requests(cli, api, receiver, sent):
    rows = [{"account": f"a{n}", "url": receiver.url()} for n in range(150)]
    rows[120]["url"] = "ftp://x"
    report = import_rows(cli, rows, status=1)
    assert (counts(report), report["refused"][0]["line"]) == ([149, 0, 1], 121)
    assert sent == ["GET /v1/about", "GET /v1/webhooks", *["POST /v1/webhooks/batch"] * 2]
    stored = {one["id"]: one["account"] for one in api.every("/webhooks")}
    assert stored == {one["id"]: f"a{one['line'] - 1}" for one in report["created"]}
    assert counts(import_rows(cli, rows, status=1)) == [0, 149, 1]


def test_a_small_file_does_not_list_a_large_server(cli, api, receiver, sent):
    rows = [{"account": f"a{n}", "url": receiver.url()} for n in range(250)]
    import_rows(cli, rows)
    sent.clear()
    assert counts(import_rows(cli, rows[:1])) == [0, 1, 0]
    assert sent[1:] == ["GET /v1/webhooks", "GET /v1/accounts/a0/webhooks"]


def test_a_batch_that_is_too_large_is_split(cli, receiver):
    events = [f"type.{n}" for n in range(500)]
    rows = [{"account": f"a{n}", "url": receiver.url(), "events": events} for n in range(8)]
    rows[3]["description"] = "x" * 300_000
    report = import_rows(cli, rows, status=1)
    assert counts(report) == [7, 0, 1]
    assert "at most 256 KiB" in report["refused"][0]["reason"]


@pytest.mark.parametrize("scope", ["application", "account"])
def test_a_token_imports_only_what_it_may(cli, api, receiver, scope):
    key = api.token(scope, "acme" if scope == "account" else None)
    owners = ("acme", "_system", "acme")
    rows = [{"account": one, "url": receiver.url(f"/{n}")} for n, one in enumerate(owners)]
    report = import_rows(cli, rows, status=1, HOOKWELL_API_KEY=key)
    assert ([one["line"] for one in report["refused"]], len(webhooks(api))) == ([2], 2)


def test_a_server_without_batches_gets_single_requests(cli, receiver, sent, monkeypatch):
    def as_on_an_older_server(client, request):
        if request.url.path.endswith("/batch"):
            request.url = request.url.join("takes-no-post")
        return send(client, request)

    send = Client._send
    monkeypatch.setattr(Client, "_send", as_on_an_older_server)
    rows = [{"account": "acme", "url": receiver.url(f"/{n}")} for n in range(4)]
    assert counts(import_rows(cli, rows)) == [4, 0, 0]
    assert sent[2:] == ["POST /v1/webhooks/takes-no-post", *["POST /v1/accounts/acme/webhooks"] * 4]


def test_without_ids_no_run_makes_a_duplicate(cli, api, receiver):
    def run(*rows, status=0):
        text = "account,url,events,description\n" + "".join(f"acme,{row}\n" for row in rows)
        return cli.json("webhooks", "import", "-", stdin=text, status=status)

    url = receiver.url()
    api.webhook(f"{url}/by-hand")
    rows = [f"{url},a,One", f"{url},a,Two", f"{url},b,", f"{url}/2,a,", f"{url}/by-hand,,"]
    assert counts(run(*rows[:1])) == [1, 0, 0]  # This simulates an import that was interrupted.
    assert counts(run(*rows)) == [3, 2, 0]
    assert counts(run(*rows[::-1])) == [0, 5, 0]

    assert "different settings" in run(f"{url}/2,changed,", status=1)["refused"][0]["reason"]
    moved, deleted = webhooks(api)[-2:]
    api.patch(f"/webhooks/{moved['id']}", url=f"{url}/moved")
    api.delete(f"/webhooks/{deleted['id']}")
    last = run(*rows, status=1)
    assert counts(last) == [0, 3, 2]
    assert all(cause in str(last["refused"]) for cause in ("deleted since", "differs in: url"))
    assert len(webhooks(api)) == 4


def test_a_corrected_row_and_a_rounded_secret_are_rejected(cli, receiver, tmp_path):
    file, row = tmp_path / "webhooks.jsonl", {"account": "acme", "url": receiver.url()}
    file.write_text(json.dumps(row))
    cli("webhooks", "import", file)
    file.write_text(json.dumps(row | {"secret": "the one that they have", "wire": WIRE}))
    assert "differs in: secret, wire" in cli("webhooks", "import", file, status=1).output
    file = file.with_suffix(".csv")
    file.write_text(f"account,url,secret\nelse,{receiver.url()},1.23456789012346E+19")
    assert "rounded" in cli("webhooks", "import", file, status=1).output


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        *(("account", one) for one in ("1007.0", "1007,00", "1,007", "1.007e+03", '="1007"')),
        *(("account", one) for one in ("#REF!", "nan", "3-Jan")),
        ("secret", "1234567890123456.0"),
        *(("events", one) for one in ("NULL", "None", "nan")),
        ("filter", "NULL"),
        ("auth.password", "\\N"),
    ],
)
def test_a_cell_that_a_spreadsheet_or_database_has_rewritten_is_refused(column, cell):
    row = {"account": "acme", "url": "u"} | {column: cell}
    text = io.StringIO()
    csv.writer(text).writerows([row, row.values()])
    (read,) = read_csv(text.getvalue())
    assert re.match(rf"{column}: .*(spreadsheet|missing value).* put ' before it", read.problem)


@pytest.mark.parametrize("account", ["1007.0", "'1007.0", "1007", "'1007", "NULL", "1.5", "1e5"])
def test_an_account_that_really_has_such_a_name_survives_an_export(account):
    row = {"account": account, "url": "u", "description": "None"}
    assert [one.fields for one in read_csv(write_csv([row], list(row)))] == [row]


def test_an_apostrophe_marks_a_number_as_text():
    assert [one.account for one in read_csv("account,url\n'007,u\n'1.0,u\n")] == ["007", "1.0"]


def test_further_columns_are_skipped_with_a_note(cli, api, receiver):
    text = (
        "account,Remarks,url,events,Account Name,contact\n"
        f"acme,call first,{receiver.url()},a.b,Acme,ann\n"
        f"acme,,{receiver.url('/2')},a.b,c.d,,\n"
    )
    said = cli("webhooks", "import", "-", stdin=text, status=1).stderr
    assert "Skipped the unknown columns 'remarks', 'account_name', 'contact'" in said
    assert "line 3: The row has more cells than the header" in said
    (made,) = webhooks(api)
    assert (made["events"], made["description"]) == (["a.b"], None)


@pytest.mark.parametrize(
    ("column", "meant"),
    [
        *((one, "secret") for one in ("signing_secret", "webhookSecret", "Secert", "HMAC key")),
        *((one, "events") for one in ("event_types", "topics", "Subscriptions")),
        *((one, "status") for one in ("is_active", "disabled", "enabled")),
        ("custom_headers", "headers"),
        ("password", "auth"),
        ("webhook_id", "id"),
        ("descripton", "description"),
        ("client_cert", "tls"),
    ],
)
def test_a_column_that_resembles_a_known_one_stops_the_import(column, meant):
    with pytest.raises(LineError, match=rf"Did you mean {meant}\?"):
        list(read_csv(f"account,url,{column}\nacme,u,x\n"))
