"""The first two releases noted their schema in `alembic_version`, as applications do."""

import psycopg
import pytest

from hookwell.domain.errors import CannotStart
from tests.releases.checks import check_answers
from tests.releases.frozen import columns_of, rows_of

pytestmark = pytest.mark.slow


@pytest.fixture
def launch_the_release(launch, release, checkout):
    environment = {"PYTHONPATH": str(checkout(release.version) / "src")}
    return lambda *arguments: launch(
        {"arguments": arguments, "environment": environment}, **release.settings
    )


def test_the_release_refuses_the_migrated_database(upgrade, launch_the_release, database):
    upgrade(role="api").stop()
    before = rows_of(database, columns := columns_of(database))
    node = launch_the_release()
    assert node.process.wait(60) == 1
    assert "A newer Hookwell has migrated this database" in node.errors.splitlines()[-1]
    assert (columns_of(database), rows_of(database, columns)) == (columns, before)


@pytest.mark.postgresql
def test_a_running_node_of_the_release_stops_and_says_why(upgrade, launch_the_release):
    node = launch_the_release("--role", "api").ready()
    upgrade(role="api")
    assert node.process.wait(60) == 1
    assert "A newer Hookwell has migrated this database" in node.errors.splitlines()[-1]


def test_an_applications_revision_there_is_left_alone(upgrade, release, database):
    """The releases mistook such a revision for a later Hookwell's, and kept running."""
    database.sql("UPDATE alembic_version SET version_num = '3f2a9c1b'")
    check_answers(upgrade(role="api").api, release)
    assert database.sql("SELECT * FROM alembic_version") == [("3f2a9c1b",)]


def test_the_table_may_be_dropped_after_the_upgrade(upgrade, release, database):
    upgrade(role="api").stop()
    database.sql("DROP TABLE alembic_version")
    check_answers(upgrade(role="api").api, release)


def test_a_backup_that_was_restored_over_the_migrated_database_is_migrated_again(
    upgrade, release, database
):
    """`pg_restore --clean` replaces only the tables that are in the backup."""
    database.sql("CREATE TABLE hookwell_version (version_num varchar(32) PRIMARY KEY)")
    database.sql("INSERT INTO hookwell_version VALUES ('0008')")
    check_answers(upgrade(role="api").api, release)


@pytest.mark.postgresql
def test_an_applications_table_with_a_name_that_is_new_stops_the_upgrade(upgrade, database):
    database.sql("CREATE TABLE history_by_time (year int)")
    before = rows_of(database, columns := columns_of(database))
    with pytest.raises(CannotStart, match=r"did not create: history_by_time\."):
        upgrade()
    assert (columns_of(database), rows_of(database, columns)) == (columns, before)


@pytest.mark.postgresql
@pytest.mark.parametrize("release", ["0.1.0"], indirect=True)
def test_an_applications_table_with_a_new_name_is_not_locked(upgrade, database):
    database.sql("CREATE TABLE holds (book text)")
    with psycopg.connect(database.url) as application:
        application.execute("LOCK TABLE holds")
        with pytest.raises(CannotStart, match=r"did not create: holds\."):
            upgrade()
