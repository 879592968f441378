from functools import cache

import pytest

from tests.releases.frozen import RELEASES, about, load
from tests.support.project import ROOT, program, require, run

pytest.register_assert_rewrite("tests.releases.checks")


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """Gives the folder with a release's files, which come from the repository's history."""

    @cache
    def checkout(version):
        require((ROOT / ".git").exists(), "The repository's history")
        folder = tmp_path_factory.mktemp(f"release-{version}")
        archive = folder / "files.tar"
        run(program("git"), "archive", "--output", archive, about(version)["commit"], cwd=ROOT)
        run("tar", "-xf", archive, cwd=folder)
        return folder

    return checkout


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
    """The API of a server that does not send or sweep, so the release's data stays unchanged."""
    return upgrade(role="api").api
