import re
from pathlib import Path

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.settings import Settings, load_settings, unknown_variables
from tests.support.project import ROOT

CLEAN = 'brand = "Acme"\nretry_schedule = ["1s", "2m"]\ninactive_error = "Вебхук выключен"\n'


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def from_file(content, environment=None):
    Path("hookwell.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environment or {})


def test_defaults():
    settings = load_settings({})
    assert [wait // 60_000 for wait in settings.retry_schedule] == [1, 5, 30, 120, 480, 1440]
    assert (settings.timeout, settings.retention) == (10_000, 30 * 86_400_000)
    assert (settings.pause_after, settings.pause_on_gone, settings.max_webhooks) == (20, True, 100)
    assert (settings.base_url, settings.data_dir) == (
        "http://127.0.0.1:8470",
        Path("hookwell-data"),
    )
    assert (settings.allow_networks, settings.allow_http, settings.admin_key) == ((), False, None)


def test_variables_win_over_the_file_unless_empty():
    settings = from_file(CLEAN, {"HOOKWELL_RETRY_SCHEDULE": " 500ms, 1d ", "HOOKWELL_BRAND": ""})
    assert (settings.brand, settings.retry_schedule) == ("Acme", (500, 86_400_000))


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "  # why\n\t"),
        CLEAN.replace('["1s", "2m"]', '"1s, 2m"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert from_file(saved) == from_file(CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("retry_shedule = []", "'retry_shedule' in hookwell.toml.*Did you mean retry_schedule"),
        ('HOOKWELL_BRAND = "A"', "Did you mean brand"),
        ("timeout = 10", "timeout in hookwell.toml: '10' is not a duration"),
        ("pause_after = true", "pause_after in hookwell.toml"),
        ("brand = Acme", "not valid TOML.*line 1"),
        ('\nbrand =\xa0"Acme"', r"line 2.*no-break space \(U\+00A0\). Use plain spaces"),
        ('brand\u202f= "Acme"', "narrow no-break space"),
        ("brand = \u201cAcme\u201d", "Use plain quotation marks"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    with pytest.raises(CannotStart, match=message):
        from_file(content)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LISTEN", "8470"),
        ("LISTEN", "localhost:70000"),
        ("PUBLIC_URL", "hooks.example.com"),
        ("ADMIN_KEY", "short-hunter2"),
        ("ENCRYPTION_KEY", "k" * 32 + ",short-hunter2"),
        ("BRAND", "Acme:\nInc"),
        ("RETRY_SCHEDULE", "1m,soon"),
        ("TIMEOUT", "0s"),
        ("PAUSE_AFTER", "-1"),
        ("PAUSE_ON_GONE", "perhaps"),
        ("ALLOW_NETWORKS", "10.0.0.1/8"),
        ("DNS_SERVERS", "ns.example.com"),
        ("PROXY_URL", "socks5://u:hunter2@proxy"),
        ("SMTP_URL", "smtp://u:hunter2/x@mail"),
        ("EMAIL_FROM", "nobody"),
        ("EMAIL_FROM", "a@"),
        ("DATABASE_URL", "mysql://u:hunter2@db/x"),
        ("PAUSE_AFTER", "1_0"),
        ("MAX_WEBHOOKS", "1.000"),
        ("RETRY_SCHEDULE", ","),
        ("LISTEN", "127.0.0.010:8470"),
        ("DNS_SERVERS", "127.0.0.1:0"),
        ("DNS_SERVERS", "[::1"),
        ("EMAIL_FROM", "a@example.com, b@example.com"),
        ("EMAIL_FROM", "a@example.com <b@example.com>"),
        ("EMAIL_FROM", "Acme <a@example.com"),
        ("EMAIL_FROM", "Acme <a@example.com> and more"),
        ("EMAIL_FROM", "Acme <web hooks@example.com>"),
        ("EMAIL_FROM", "Acme\nBcc: x <a@example.com>"),
        ("SMTP_URL", "smtp://u:25/hunter2@mail"),
        ("SMTP_URL", "smtp://u:25#hunter2@mail"),
        ("SMTP_URL", "smtp://mail?tls=required"),
        ("SMTP_URL", "smtp://:hunter2@mail"),
        ("SMTP_URL", "smtp://one,two"),
        ("SMTP_URL", "smtp://127.1"),
        ("PROXY_URL", "http://u:80/hunter2@proxy"),
        ("PUBLIC_URL", "https://[::1]8443"),
        ("WEBHOOK_LINK", "https://app.example.com/{webhook_id}"),
        ("WEBHOOK_LINK", "https://app.example.com/{{webhook}}"),
    ],
)
def test_a_bad_value_gives_one_line_that_names_it_and_shows_no_secret(name, value):
    with pytest.raises(CannotStart, match=f"^HOOKWELL_{name}: [^\n]+$") as refusal:
        load_settings({f"HOOKWELL_{name}": value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "meaning"),
    [
        ("PAUSE_AFTER", "010", 10),
        ("EMAIL_FROM", "a@example.com", None),
        ("EMAIL_FROM", "<a@bücher.example>", "a@xn--bcher-kva.example"),
        ("EMAIL_FROM", "Acme Hooks<a@example.com>", "Acme Hooks <a@example.com>"),
        ("EMAIL_FROM", '"Acme, \\"A@B\\"" <a@example.com>', None),
        ("EMAIL_FROM", "Acme, Inc. <a@example.com>", '"Acme, Inc." <a@example.com>'),
        ("EMAIL_FROM", "Acme: Hooks <a@example.com>", '"Acme: Hooks" <a@example.com>'),
        ("EMAIL_FROM", "Жук <a@example.com>", "=?utf-8?b?0JbRg9C6?= <a@example.com>"),
        ("PUBLIC_URL", "HTTPS://hooks.example.com/A", "https://hooks.example.com/A"),
        ("PUBLIC_URL", "http://[::1]:8470", None),
        ("WEBHOOK_LINK", "https://{account}.example.com/#/hooks?id={webhook}", None),
        ("PROXY_URL", "http://u:p%2F@egress_1:3128/", None),
        ("LISTEN", "[::]:0", ("::", 0)),
        ("OUTBOX_URL", "postgres://[::1]:5432,db:5433/shop", None),
    ],
)
def test_a_value_means_what_it_says(name, value, meaning):
    settings = load_settings({f"HOOKWELL_{name}": value})
    assert getattr(settings, name.lower()) == (meaning or value)


def test_settings_that_need_each_other():
    with pytest.raises(CannotStart, match="EMAIL_FROM"):
        load_settings({"HOOKWELL_SMTP_URL": "smtp://localhost"})
    with pytest.raises(CannotStart, match="ENCRYPTION_KEY"):
        load_settings({"HOOKWELL_DATABASE_URL": "postgres://db/x", "HOOKWELL_ADMIN_KEY": "k" * 24})


def test_name_servers_take_an_optional_port():
    settings = load_settings({"HOOKWELL_DNS_SERVERS": "127.0.0.1, 127.0.0.1:5353, ::1, [::1]:54"})
    assert list(map(str, settings.dns_servers)) == [
        "127.0.0.1:53",
        "127.0.0.1:5353",
        "[::1]:53",
        "[::1]:54",
    ]


def test_paths_in_a_file_are_relative_to_it(tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/h.toml").write_text('data_dir = "data"')
    assert load_settings({}, Path("etc/h.toml")).data_dir == Path("etc/data")


def test_unknown_variables_are_only_listed():
    environment = {"HOOKWELL_PORT": "tcp://x", "HOOKWELL_URL": "x", "HOOKWELL_BRAND": "A", "X": ""}
    assert unknown_variables(environment) == ["HOOKWELL_PORT"]
    assert load_settings(environment).brand == "A"


@pytest.mark.parametrize("name", ["DATABSE_URL", "DATABASE_URI", "database_url", "DATABASEURL"])
def test_a_misspelt_variable_stops_the_start(name):
    with pytest.raises(CannotStart, match=r"Did you mean HOOKWELL_DATABASE_URL\?"):
        load_settings({f"HOOKWELL_{name}": "postgresql://db.internal/hookwell"})


@pytest.mark.parametrize("service", ["", "PROXY_", "SMTP_", "DATABASE_", "OUTBOX_", "PORTAL_"])
def test_kubernetes_service_variables_do_not_stop_the_start(service):
    names = ("PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_80_TCP", "PORT_80_TCP_ADDR")
    assert load_settings({f"HOOKWELL_{service}{name}": "x" for name in names}) == Settings()


def test_a_similar_name_is_allowed_if_the_real_setting_is_set():
    keys = {"HOOKWELL_ENCRYPTION_KEY": "n" * 32, "HOOKWELL_ENCRYPTION_KEY_OLD": "o" * 32}
    assert load_settings(keys).encryption_key == ("n" * 32,)


def test_development_mode_stays_on_loopback():
    with pytest.raises(CannotStart, match="loopback"):
        load_settings({"HOOKWELL_LISTEN": "0.0.0.0:8470"}).for_development()


def test_every_setting_is_documented():
    documented = re.findall(
        r"^\| `([A-Z_]+)`", (ROOT / "docs/reference/settings.md").read_text(), re.M
    )
    assert sorted(documented) == sorted(name.upper() for name in Settings.model_fields)
