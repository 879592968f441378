"""Two versions of Hookwell that cannot share a database never have the same number."""

import json
from itertools import pairwise

import pytest
from packaging.version import Version

from tests.releases.checks import known_part
from tests.releases.frozen import RELEASES, about, migration_digests
from tests.support.packages import CLIENT, SERVER
from tests.support.project import ROOT

# The version that brings each migration after those of 0.2.0.
VERSION_OF_MIGRATION = {"0008": "0.3.0"}


def revisions(files):
    return sorted(name.partition("_")[0] for name in files)


@pytest.mark.parametrize("version", RELEASES)
def test_released_migrations_are_never_edited(version):
    released = about(version)["migrations"]
    assert released
    assert known_part(migration_digests(ROOT), released) == released


def test_each_migration_comes_with_a_new_version():
    added = revisions(migration_digests(ROOT).keys() - about("0.2.0")["migrations"].keys())
    assert added == list(VERSION_OF_MIGRATION), "Raise the version, and list the migration here."
    versions = [Version(one) for one in ("0.2.0", *VERSION_OF_MIGRATION.values())]
    assert all(earlier < later for earlier, later in pairwise(versions))
    assert versions[-1] <= Version(SERVER["project"]["version"])


@pytest.mark.parametrize("version", RELEASES)
def test_no_migration_is_added_to_a_version_that_is_released(version):
    its_own = {key for key, one in VERSION_OF_MIGRATION.items() if Version(one) <= Version(version)}
    assert its_own <= set(revisions(about(version)["migrations"]))


def test_all_packages_have_one_version():
    npm = json.loads((ROOT / "clients/typescript/package.json").read_text())
    assert npm["version"] == CLIENT["project"]["version"] == SERVER["project"]["version"]
