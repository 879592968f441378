"""Every server that the tests start listens on loopback, and may dial nothing else.

127.0.0.1 is exempt from the address rule and 127.0.0.2 is not. Names resolve at the stub alone.
"""

import gc

import pytest
from hypothesis import settings as hypothesis_settings

from hookwell.outbound.freeze_detector import FreezeDetector
from tests.support.api import ADMIN_KEY
from tests.support.application import Application
from tests.support.databases import Postgres, Sqlite
from tests.support.mail import Mailbox
from tests.support.name_server import NameServer
from tests.support.network import AUTHORITY, Background
from tests.support.postgres import PostgresServer
from tests.support.receivers import Receiver
from tests.support.servers import Clock, ServerProcess, ThreadServer

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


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
    # Full collections would hold up the servers that run on threads.
    gc.freeze()


def pytest_runtest_logfinish():
    # Libraries' caches keep each test's server, so those collections would grow to many seconds.
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(items):
    """Real processes, several nodes and a browser take long to start."""
    for item in items:
        if item.nodeid.startswith(("tests/process", "tests/nodes", "tests/portal/test_browser")):
            item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    """A test runs on both databases, unless it is marked with the one that it is about."""
    if "database" in metafunc.fixturenames:
        kinds = ["sqlite", "postgresql"]
        marked = [kind for kind in kinds if metafunc.definition.get_closest_marker(kind)]
        metafunc.parametrize("database", marked or kinds, indirect=True)


@pytest.fixture(scope="session")
def postgres():
    server = PostgresServer("fsync=off", "shared_buffers=128MB")
    yield server
    server.close()


@pytest.fixture
def database(request, tmp_path):
    if request.param == "sqlite":
        yield Sqlite(tmp_path / "data")
        return
    database = Postgres(request.getfixturevalue("postgres"), tmp_path / "data")
    yield database
    database.drop()


@pytest.fixture
def application(database, tmp_path):
    """With a database of the same kind as Hookwell's."""
    return Application(tmp_path, getattr(database, "server", None))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def base_settings(database, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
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
    """Starts a server on a thread. Its time moves only by `advance`."""
    servers = []
    # On a busy machine the test process may stand still. Real processes cover what follows that.
    monkeypatch.setattr(FreezeDetector, "any_since", lambda self, moment: False)

    def start(config=None, role="all", **settings):
        servers.append(ThreadServer(base_settings | settings, clock, config, role))
        return servers[-1]

    yield start
    while receivers:  # first, or a graceful stop would wait for those that hang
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
