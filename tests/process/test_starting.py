import socket
import stat
import sys

import pytest

from tests.support.api import Api

pytestmark = pytest.mark.sqlite

OLD_KEY, NEW_KEY = "o" * 32, "n" * 32
MIGRATE = {"command": [sys.executable, "-m", "hookwell", "db", "migrate"]}


def refusal(server):
    assert server.process.wait(60) == 1
    (line,) = server.errors.splitlines()
    return line


def test_a_first_start_makes_private_files_and_says_what_to_do(launch, database, tmp_path):
    server = launch(admin_key="", port="tcp://injected").ready()
    key_file = tmp_path / "data/admin.key"
    key = key_file.read_text().strip()

    assert Api(server.api.url, key).get("/accounts") == []
    assert all(cue in server.output for cue in (str(key_file), "localhost are allowed", "curl"))
    assert key not in server.output + server.errors
    assert server.log[0].items() >= {"level": "warning", "name": "HOOKWELL_PORT"}.items()
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in key_file.parent.iterdir()}
    assert {"hookwell.db", "hookwell.db-wal", "encryption.key"} <= modes.keys()
    assert (set(modes.values()), stat.S_IMODE(key_file.parent.stat().st_mode)) == ({0o600}, 0o700)

    server.stop()
    assert Api(launch(admin_key="").ready().api.url, key).get("/accounts") == []


def test_what_stops_the_start_is_named_in_one_line(launch, tmp_path):
    (tmp_path / "junk").write_text("junk")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {
            "HOOKWELL_TIMEOUT": launch(timeout="soon"),
            "HOOKWELL_LISTEN": launch(listen=f"127.0.0.1:{taken.getsockname()[1]}", data_dir="a"),
            "HOOKWELL_CA_FILE": launch(ca_file="junk", data_dir="b"),
            "HOOKWELL_DATA_DIR": launch(data_dir="junk"),
            "absent.toml": launch({"arguments": ["--config", "absent.toml"]}),
        }
        assert [name for name, server in cases.items() if name not in refusal(server)] == []


@pytest.mark.parametrize("how", [{"command": [*MIGRATE["command"][:3], "serve"]}, MIGRATE])
def test_an_unknown_variable_leads_to_no_new_sqlite_file(launch, tmp_path, how):
    line = refusal(launch(how, db_url_file="/run/secrets/database"))
    assert "'HOOKWELL_DB_URL_FILE' is not a setting" in line
    assert not (tmp_path / "data").exists()


def test_a_removed_setting_is_ignored_with_a_note(launch):
    warning = launch(extra_connections=2000).ready().log[0]
    assert warning["name"] == "HOOKWELL_EXTRA_CONNECTIONS"
    assert "MEMORY" in warning["note"]


def serve_after(code):
    return {"command": [sys.executable, "-c", f"{code}; import hookwell.__main__", "serve"]}


@pytest.mark.parametrize(
    "lack",
    [
        "import socket; vars(socket).pop('TCP_NOTSENT_LOWAT', None)",  # as in conda's Python
        "import sys; sys.modules['psycopg'] = None",  # which would only take memory
    ],
)
def test_it_serves_on_sqlite_without(launch, receiver, lack):
    api = launch(serve_after(lack)).ready().api
    api.wait_for(api.webhook(receiver.url()).publish(), status="delivered")


def test_a_server_that_cannot_accept_connections_ends(launch):
    fault = "def fail(*_, **__): raise OSError('at startup')\n"
    server = launch(serve_after(f"{fault}import uvloop; uvloop.Loop.create_server = fail"))
    assert server.process.wait(60) == 1
    assert "startup" in server.errors


def test_a_second_server_on_the_same_file_is_refused(launch):
    first = launch().ready()
    assert "Another Hookwell process" in refusal(launch())
    assert first.api.health().status_code == 200


def test_encryption_keys_rotate_and_a_missing_one_stops_the_start(launch, receiver):
    server = launch(encryption_key=OLD_KEY).ready()
    old = server.api.webhook(receiver.url())
    server.stop()
    assert "ENCRYPTION_KEY" in refusal(launch(encryption_key=NEW_KEY))

    server = launch(encryption_key=f"{NEW_KEY},{OLD_KEY}").ready()
    assert server.api.get(f"{old.path}/secret") == {"secret": old.secret}
    server.api.webhook(receiver.url())
    server.stop()
    assert "ENCRYPTION_KEY" in refusal(launch(encryption_key=OLD_KEY))


def test_a_lost_key_file_is_not_replaced_with_a_new_key(launch, tmp_path):
    launch().ready().stop()
    (tmp_path / "data/encryption.key").unlink()
    assert "Restore that file" in refusal(launch())


def test_migrating_by_hand_and_a_database_from_the_future(launch, database):
    assert "hookwell db migrate" in refusal(launch(migrate=False))
    assert launch(MIGRATE).process.wait(60) == 0
    assert launch(migrate=False).ready().stop() == 0

    database.sql("UPDATE hookwell_version SET version_num = '9999'")
    database.sql("UPDATE compatibility SET oldest_schema = '9999'")
    assert "newer Hookwell" in refusal(launch())


def test_dev_mode_delivers_to_localhost_over_http(launch, new_receiver):
    api = launch({"arguments": ["--dev"]}, allow_networks="").ready().api
    webhook = api.webhook(new_receiver(tls=None).url(host="localhost"))
    assert webhook.attempt_once()["status"] == "delivered"
