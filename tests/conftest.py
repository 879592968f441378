"""The fixtures that all tests share.

Every server that the tests start listens on loopback, and may connect to nothing else. Servers are
allowed to send to 127.0.0.1 but not to 127.0.0.2, and they resolve names only at the tests' own DNS
server.
"""

import gc

import pytest
from hypothesis import settings as hypothesis_settings
from structlog.dev import ConsoleRenderer, plain_traceback

from hookwell.outbound.timing import FreezeDetector
from tests.support import compiled
from tests.support.api import ADMIN_KEY
from tests.support.application import Application
from tests.support.databases import Postgres, Sqlite
from tests.support.mail import Mailbox
from tests.support.name_server import NameServer
from tests.support.network import TEST_CA, Background
from tests.support.postgres import PostgresServer
from tests.support.receivers import Receiver
from tests.support.servers import Clock, ServerProcess, ThreadServer

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
# The default formatter prints every frame's variables, which blocks a server for seconds.
ConsoleRenderer.get_active().exception_formatter = plain_traceback


@pytest.fixture(scope="session", autouse=True)
def compile_once(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        compiled.share_statements(patch)
        compiled.share_templates(patch, tmp_path_factory.mktemp("templates"))
        yield


@pytest.fixture
def background():
    background = Background()
    yield background
    background.close()


@pytest.fixture
def receivers():
    return []


@pytest.fixture
def new_receiver(background, receivers):
    def start(*args, **options):
        receivers.append(Receiver(background, *args, **options))
        return receivers[-1]

    yield start
    while receivers:
        receivers.pop().stop()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


@pytest.fixture
def names(background):
    server = NameServer(background)
    yield server
    server.stop()


@pytest.fixture
def new_obstacle(background, new_receiver, receivers, receiver, names):
    """Returns a function that creates an obstacle from `tests.support.obstacles`."""

    def new_obstacle(kind):
        receivers.append(kind(background, receiver, new_receiver, names))
        return receivers[-1]

    return new_obstacle


@pytest.fixture
def new_mailbox(request):
    def start(**options):
        mailbox = Mailbox(**options)
        request.addfinalizer(mailbox.stop)
        return mailbox

    return start


@pytest.fixture
def mailbox(new_mailbox):
    return new_mailbox()


def pytest_collection_finish():
    # Full garbage collections would delay the servers that run on threads.
    gc.freeze()
    gc.set_threshold(50_000)  # A collection runs after each test anyway.


def pytest_runtest_logfinish():
    # Libraries' caches keep each test's server alive, so without freezing, each collection would
    # take longer.
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(items):
    """A test is slow if it needs PostgreSQL, a server process or a browser."""
    for item in items:
        database = item.callspec.params.get("database") if hasattr(item, "callspec") else None
        if (
            database == "postgresql"
            or {"postgres", "launch", "browser"} & set(item.fixturenames)
            or item.nodeid.startswith(("tests/process", "tests/nodes"))
        ):
            item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    """Runs each test on both databases, unless it is marked `sqlite` or `postgresql`."""
    if "database" in metafunc.fixturenames:
        kinds = ["sqlite", "postgresql"]
        marked = [kind for kind in kinds if metafunc.definition.get_closest_marker(kind)]
        metafunc.parametrize("database", marked or kinds, indirect=True)


@pytest.fixture(scope="session")
def postgres():
    server = PostgresServer("fsync=off", "shared_buffers=128MB")
    yield server
    server.close()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    return Sqlite(tmp_path_factory.mktemp("migrated")).migrate()


@pytest.fixture(scope="session")
def migrated_postgresql(postgres, tmp_path_factory):
    return Postgres(postgres, tmp_path_factory.mktemp("migrated")).migrate()


@pytest.fixture
def database(request, tmp_path):
    """Gives servers on threads a copy of a migrated database, because migrating is slow.

    Real processes and the tests of earlier releases start with an empty database.
    """
    used = {*request.fixturenames, *(mark.name for mark in request.node.iter_markers())}
    migrated = "start" in used and not used & {"launch", "release", "empty_database"}
    original = request.getfixturevalue(f"migrated_{request.param}") if migrated else None
    if request.param == "sqlite":
        yield Sqlite(tmp_path / "data", original)
        return
    database = Postgres(request.getfixturevalue("postgres"), tmp_path / "data", original)
    yield database
    database.drop()


@pytest.fixture
def application(database, tmp_path):
    """Returns an application whose database is of the same kind as Hookwell's."""
    return Application(tmp_path, getattr(database, "server", None))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def base_settings(database, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TEST_CA.cert_pem.write_to_path(tmp_path / "authority.pem")
    return {
        "listen": "127.0.0.1:0",
        "admin_key": ADMIN_KEY,
        "allow_networks": "127.0.0.1/32",
        "ca_file": tmp_path / "authority.pem",
        "dns_servers": names.address,
        **database.settings,
    }


@pytest.fixture
def start(base_settings, clock, receivers, monkeypatch):
    """Returns a function that starts a server on a thread. Only `advance` moves its clock."""
    servers = []
    # On a busy machine the test process can look frozen. Tests with real processes cover freezes.
    monkeypatch.setattr(FreezeDetector, "any_since", lambda self, moment: False)

    def start(config=None, role="all", **settings):
        servers.append(ThreadServer(base_settings | settings, clock, config, role))
        return servers[-1]

    yield start
    while receivers:  # Receivers stop first, or a server would wait for its hanging requests.
        receivers.pop().stop()
    for server in servers:
        server.stop()


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture
def launch(base_settings, tmp_path, request):
    """Starts `hookwell serve` as a process. Call `ready` on the result to wait for it."""

    def launch(options=None, **settings):
        process = ServerProcess(base_settings | settings, tmp_path, **(options or {}))
        request.addfinalizer(process.kill)
        return process

    return launch
