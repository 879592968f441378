"""A throwaway PostgreSQL server, and PgBouncer, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.network import free_port
from tests.support.project import program
from tests.support.waiting import eventually

DEBIAN_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
# Neither program runs as root.
AS_USER = {"user": "nobody"} if os.geteuid() == 0 else {}


def private_folder():
    folder = Path(tempfile.mkdtemp(prefix="hookwell-postgres-"))
    if AS_USER:
        shutil.chown(folder, **AS_USER)
    return folder


def answers(url):
    try:
        psycopg.connect(url, connect_timeout=2).close()
    except psycopg.OperationalError:
        return False
    return True


class PostgresServer:
    def __init__(self, *settings, primary=None):
        self._programs = Path(program("initdb", *DEBIAN_FOLDERS)).resolve().parent
        self._folder, self.port = private_folder(), free_port()
        self._settings, self._primary = settings, primary
        if primary:
            options = ["--write-recovery-conf", "--checkpoint=fast", f"--dbname={primary.url()}"]
            self._make_data("pg_basebackup", *options)
        else:
            options = ["--auth=trust", "--username=hookwell", "--encoding=UTF8", "--locale=C.UTF-8"]
            self._make_data("initdb", *options)
        self.start()

    def _make_data(self, name, *options):
        subprocess.run(
            [self._programs / name, "--no-sync", *options, "--pgdata", self._folder / "data"],
            check=True,
            capture_output=True,
            cwd=self._folder,
            **AS_USER,
        )

    def standby(self):
        """Returns a running standby that streams from this server. The caller closes it."""
        return PostgresServer(*self._settings, primary=self)

    def catch_up(self):
        """Waits until this standby has replayed all that its primary has written."""
        # Committing a new record also flushes earlier commits that were not synced.
        self._primary.sql("SELECT pg_logical_emit_message(true, 'tests', '')")
        [(written,)] = self._primary.sql("SELECT pg_current_wal_flush_lsn()")
        replayed = f"SELECT pg_last_wal_replay_lsn() >= '{written}'"
        eventually(lambda: self.sql(replayed) == [(True,)], timeout=60)

    def fall_behind(self):
        """Stops this standby from receiving changes. The restart ends its connections."""
        self.stop()
        with (self._folder / "data" / "postgresql.auto.conf").open("a") as settings:
            settings.write("primary_conninfo = ''\n")
        self.start()

    def promote(self):
        assert self.sql("SELECT pg_promote()") == [(True,)]

    def restart_as_standby(self):
        """Restarts the server as a standby without a primary, so that its data does not change."""
        self.stop()
        (self._folder / "data" / "standby.signal").touch()
        self.start()

    def url(self, name="postgres", port=None):
        return f"postgresql://hookwell@127.0.0.1:{port or self.port}/{name}"

    def start(self):
        address = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        settings = [f"--{one}" for one in (*address, *self._settings)]
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [self._programs / "postgres", "-D", self._folder / "data", *settings],
                stderr=log,
                cwd=self._folder,
                **AS_USER,
            )
        eventually(lambda: answers(self.url()), timeout=120)

    def stop(self, how=signal.SIGINT):
        """SIGINT is a clean stop. SIGQUIT is a crash, which the next start recovers from."""
        self.process.send_signal(how)
        self.process.wait(60)

    def refuse_writes(self):
        """Makes the server read-only, as before a planned failover. Connections stay open."""
        self.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        self.sql("SELECT pg_reload_conf()")
        eventually(lambda: self.sql("SHOW default_transaction_read_only") == [("on",)])

    def require_password(self, role):
        self.stop()
        rules = self._folder / "data" / "pg_hba.conf"
        rules.write_text(f"host all {role} 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        self.start()

    def log(self):
        return (self._folder / "log").read_text(errors="replace")

    def create_database(self, options=""):
        name = f"test_{uuid.uuid4().hex}"
        self.sql(f"CREATE DATABASE {name} STRATEGY file_copy {options}")
        return name

    def sql(self, statement, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def close(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)


class PgBouncer:
    def __init__(self, server, pool_size=4, port=None):
        """`port` is where it finds the server, if a relay is in between."""
        path = program("pgbouncer", "/usr/sbin")
        self._folder, self.port = private_folder(), free_port()
        (self._folder / "users").write_text('"hookwell" ""\n')
        (self._folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={port or server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users\npool_mode = transaction\n"
            f"default_pool_size = {pool_size}\n"
            # Resets the session after every transaction, so that any reliance on session state
            # fails.
            "server_reset_query_always = 1\n"
            "server_login_retry = 1\n"
        )
        self.process = subprocess.Popen([path, "-q", "ini"], cwd=self._folder, **AS_USER)
        eventually(lambda: answers(server.url(port=self.port)))

    def close(self):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._folder)
