"""The database's password, in a libpq password file, changes under a running server."""

from contextlib import closing

import pytest

from tests.support.postgres import PostgresServer
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]  # it brings its own PostgreSQL


def test_a_new_password_needs_no_restart(start, tmp_path):
    file = tmp_path / "pgpass"
    file.touch(0o600)
    with closing(PostgresServer()) as postgres:

        def set_password(password):
            postgres.sql(f"ALTER ROLE rotating PASSWORD '{password}'")
            file.write_text(f"*:*:*:rotating:{password}\n")

        postgres.sql("CREATE ROLE rotating LOGIN")
        postgres.require_password("rotating")
        set_password("first")
        url = postgres.url(postgres.create_database("OWNER rotating"))
        url = url.replace("hookwell@", "rotating@") + f"?passfile={file}"
        server = start(database_url=url, encryption_key="k" * 32)
        server.api.publish()

        set_password("second")
        its_own = "pg_stat_activity WHERE usename = 'rotating'"
        postgres.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM {its_own}")
        event = {"account": "acme", "event": "a", "data": {}}
        eventually(lambda: server.api.status("POST", "/events", event) == 202)
        server.stop()
