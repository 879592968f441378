"""Release 0.2.0 quoted a token endpoint's answer in the attempt's error. Upgrading moves it."""

import json
from contextlib import closing
from importlib import import_module

from alembic.migration import MigrationContext
from alembic.operations import Operations

from hookwell.domain.http import oauth2
from hookwell.store.db.postgres import open_postgres
from hookwell.store.db.sqlite import open_sqlite
from hookwell.store.migrate import MIGRATIONS
from tests.support.databases import Sqlite

ANSWERED = "The token endpoint answered 400 Bad Request"
SAID = 'invalid_client: No "tenant" at /token?key-marker: sorry. Check the client id and secret.'
NEW_ERROR = f"{oauth2.NO_TOKEN} {ANSWERED}."


def run_step(database):
    (file,) = MIGRATIONS.glob("versions/0008_*.py")
    migration = import_module(f"hookwell.store.migrations.versions.{file.stem}")

    def run(conn):
        with Operations.context(MigrationContext.configure(conn)):
            migration._move_token_responses_out_of_errors()

    sqlite = isinstance(database, Sqlite)
    with closing(open_sqlite(database.file) if sqlite else open_postgres(database.url)) as opened:
        opened.run_at_start(run)


def test_the_quoted_answer_is_left_only_in_the_attempts_response(
    start, database, receiver, new_receiver, monkeypatch
):
    monkeypatch.setattr(oauth2, "explain", lambda denials: (f"{ANSWERED}: {SAID}", None))
    auth = {"type": "oauth2", "client_id": "a", "client_secret": "b"}
    auth["token_url"] = new_receiver(400).url()
    server = start(pause_after=1, smtp_url="smtp://127.0.0.1:1", email_from="hooks@example.com")
    api, system = server.api, new_receiver()
    api.put("/accounts/acme", emails=["ops@example.com"])
    for body_format in ("envelope", "slack"):
        api.webhook(system.url(), "_system", events=["delivery.failed"], format=body_format)
    webhooks = [api.webhook(receiver.url(), auth=auth, retry_schedule=[]) for _ in range(3)]
    api.publish()
    system.wait_for(6)
    for one in system.requests:
        api.wait_for(one.id, status="delivered")
    ids = [webhook.deliveries()[0]["id"] for webhook in webhooks]
    webhooks[1].edit(auth=None)
    api.delete(webhooks[2].path)
    server.stop()
    unpublished = json.dumps({"last_error": f"{oauth2.NO_TOKEN} {ANSWERED}: {SAID}", "a": 1})
    database.sql(
        "INSERT INTO system_events (account_pk, type, data, at) "
        f"VALUES (1, 'delivery.failed', '{unpublished}', 0)"
    )
    assert database.count("notices", "last_error LIKE '%marker%'")

    run_step(database)

    assert "marker" not in database.dump(but="attempts")
    failed = database.sql("SELECT error, response FROM attempts WHERE error IS NOT NULL")
    assert [tuple(row) for row in failed] == [(NEW_ERROR, SAID)] * 3
    [(data,)] = database.sql("SELECT data FROM system_events")
    assert json.loads(data) == {"last_error": NEW_ERROR, "a": 1}
    api = start(role="api").api
    assert (
        api.delivery(ids[0])["last_error"] == api.get(webhooks[0].path)["last_error"] == NEW_ERROR
    )
    for one in system.requests:
        payload = json.dumps(json.loads(api.delivery(one.id)["payload"]))
        assert (NEW_ERROR in payload, "marker" in payload) == (True, False)
