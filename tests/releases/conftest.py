import pytest

from tests.releases.frozen import RELEASES, load

pytest.register_assert_rewrite("tests.releases.checks")


@pytest.fixture(params=RELEASES)
def release(request, database, receiver, new_receiver, clock):
    """Leaves the database and the clock as the release left them, and gives its record."""
    record = load(request.param, database, receiver, new_receiver)
    clock.now = record.now
    return record


@pytest.fixture
def upgrade(start, release):
    """Starts this version on the release's database."""
    return lambda **options: start(**release.settings | options)


@pytest.fixture
def api(upgrade):
    """Of a server that sends and sweeps nothing, so that all stays as the release left it."""
    return upgrade(role="api").api
