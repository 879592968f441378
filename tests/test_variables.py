"""Tests settings that are read from files, and variables that are not settings."""

from pathlib import Path

import pytest

import hookwell
from hookwell.domain.errors import CannotStart
from hookwell.installation import check_sqlite_is_intended
from hookwell.settings import Settings, load_settings, unknown_variables
from hookwell.testing import FakeServer

POSTGRES = "postgresql://hookwell:hunter2@db.internal/hookwell"
KEYS = {"HOOKWELL_ADMIN_KEY": "a" * 24, "HOOKWELL_ENCRYPTION_KEY": "e" * 32}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_files(variables, form="{}\n"):
    for name, value in variables.items():
        Path(name).write_bytes(form.format(value).encode())
    return {f"{name}_FILE": name for name in variables}


@pytest.mark.parametrize("form", ["{}", "{}\n", "\ufeff{}\r\n\r\n"])
def test_settings_come_from_files(form):
    variables = KEYS | {
        "HOOKWELL_DATABASE_URL": POSTGRES,
        "HOOKWELL_CA_FILE": "/etc/ca.pem",
        "HOOKWELL_PAUSE_ON_GONE": "false",
    }
    environment = in_files(variables, form)
    assert load_settings(environment) == load_settings(variables)
    assert load_settings(environment).database_url == POSTGRES
    assert unknown_variables(environment | {"HOOKWELL_API_KEY_FILE": "key"}) == []


def test_a_list_in_a_file_may_have_an_item_on_each_line():
    environment = in_files({"HOOKWELL_ENCRYPTION_KEY": "n" * 32 + "\r\n" + "o" * 32})
    assert load_settings(environment).encryption_key == ("n" * 32, "o" * 32)


def test_a_file_wins_over_the_settings_file_and_an_empty_variable():
    Path("hookwell.toml").write_text('brand = "Toml"')
    environment = in_files({"HOOKWELL_BRAND": "Acme"}) | {"HOOKWELL_BRAND": ""}
    assert load_settings(environment).brand == "Acme"


@pytest.mark.parametrize("name", Settings.model_fields)
def test_giving_both_stops_the_start(name):
    variable = f"HOOKWELL_{name.upper()}"
    with pytest.raises(CannotStart, match=f"^{variable} and {variable}_FILE are both set"):
        load_settings(in_files({variable: "x"}) | {variable: "x"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "is empty"),
        (b" \n", "is empty"),
        (POSTGRES.encode("utf-16"), "not UTF-8"),
        (b"x" * 70_000, "larger than 64 KiB"),
        (b"mysql://u:hunter2@db/x", "must be a URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_stops_the_start(content, cause):
    if content is not None:
        Path("url").write_bytes(content)
    with pytest.raises(CannotStart, match=f"^HOOKWELL_DATABASE_URL_FILE: .*{cause}") as refusal:
        load_settings(KEYS | {"HOOKWELL_DATABASE_URL_FILE": "url"})
    assert "hunter2" not in str(refusal.value)


def test_a_value_given_in_place_of_its_file_is_not_shown():
    with pytest.raises(CannotStart, match="No such file") as refusal:
        load_settings({"HOOKWELL_DATABASE_URL_FILE": POSTGRES})
    assert "hunter2" not in str(refusal.value)


def test_an_image_given_in_place_of_its_path_is_refused():
    with pytest.raises(CannotStart, match=r"^HOOKWELL_PORTAL_LOGO_FILE: must be an image's URL"):
        load_settings(in_files({"HOOKWELL_PORTAL_LOGO": "<svg " + "a" * 5000}))


@pytest.mark.parametrize(
    "name", ["HOOKWELL_DATABSE_URL_FILE", "HOOKWELL_DATABASE_URL_FLIE", "HOOKWELL_DATABASE_URLFILE"]
)
def test_a_misspelt_file_variable_stops_the_start(name):
    with pytest.raises(CannotStart, match=r"Did you mean HOOKWELL_DATABASE_URL_FILE\?"):
        load_settings({name: "url"})


def test_an_operators_own_variable_may_stand_beside_the_file():
    environment = in_files(KEYS) | {"HOOKWELL_ENCRYPTION_KEY_OLD": "o" * 32}
    assert load_settings(environment).encryption_key == ("e" * 32,)


def start(environment):
    check_sqlite_is_intended(load_settings(environment), environment)


def make_database():
    Path("hookwell-data").mkdir()
    Path("hookwell-data/hookwell.db").touch()


@pytest.mark.parametrize(
    "name",
    [
        "HOOKWELL_DB",
        "HOOKWELL_POSTGRES_HOST",
        "HOOKWELL_STORAGE",
        "HOOKWELL_CONFIG",
        "HOOKWEL_DATABASE_URL",
        "hookwell_database_url",
        "HOOK_WELL_DATA_DIR",
        "DATABASE_URL",
        "DATABASE_URL_FILE",
    ],
)
def test_no_sqlite_file_is_made_while_an_unknown_variable_is_set(name):
    with pytest.raises(CannotStart, match=name):
        start({name: "something"})


def test_other_programs_variables_do_not_prevent_a_sqlite_file():
    links = ("PORT", "SERVICE_HOST", "SERVICE_PORT_HTTP", "PORT_80_TCP", "PORT_80_TCP_ADDR")
    environment = {f"HOOKWELL_{service}{name}": "x" for service in ("", "DB_") for name in links}
    start(environment | {"HOOKDECK_API_KEY": "x", "WEBHOOK_SECRET": "x", "HOOKWELL_UNUSED": ""})
    start({"DATABASE_URL": POSTGRES, "HOOKWELL_OUTBOX_URL": POSTGRES})
    start(KEYS | {"HOOKWELL_DATABASE_URL": POSTGRES, "HOOKWELL_VERSION": "3"})


def test_with_an_existing_sqlite_file_only_a_variable_about_a_database_stops_the_start():
    make_database()
    start({"HOOKWELL_VERSION": "3", "DATABASE_URL": POSTGRES})
    for environment in ({"HOOKWELL_DB_URL_FILE": "url"}, {"HOOKWELL_CONNECTION": POSTGRES}):
        with pytest.raises(CannotStart, match="set HOOKWELL_DATABASE_URL") as refusal:
            start(environment)
        assert "hunter2" not in str(refusal.value)


def test_the_client_reads_files_too(monkeypatch):
    given = {"HOOKWELL_URL": "http://127.0.0.1:1", "HOOKWELL_API_KEY": "from-a-file"}
    for name, path in in_files(given).items():
        monkeypatch.setenv(name, path)
    with hookwell.Client() as client:
        assert (client.url, client._key) == ("http://127.0.0.1:1", "from-a-file")

    with FakeServer().intercept() as server, hookwell.Client() as client:
        client.publish("acme", "invoice.paid", {})
    assert len(server.events) == 1

    monkeypatch.setenv("HOOKWELL_API_KEY", "another")
    with pytest.raises(ValueError, match="both set"):
        hookwell.Client()
    hookwell.Client(key="its-own").close()
