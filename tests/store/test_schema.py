from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from hookwell.store import planner_statistics
from hookwell.store.schema import metadata
from hookwell.store.schema_version import VERSION_TABLE


def test_the_migrations_make_the_declared_schema(installation):
    options = {"compare_server_default": True, "version_table": VERSION_TABLE}

    def differences(conn):
        context = MigrationContext.configure(conn, opts=options)
        return compare_metadata(context, metadata)

    assert installation.database.run_at_start(differences) == []


def test_the_partial_indexes_are_the_declared_ones(installation):
    """Alembic's comparison leaves their conditions out."""

    def plain(condition):
        return str(condition).replace("(", "").replace(")", "")

    def conditions(conn):
        option = f"{conn.dialect.name}_where"
        return {
            index["name"]: plain(index.get("dialect_options", {}).get(option))
            for table in metadata.tables
            for index in inspect(conn).get_indexes(table)
        }

    assert installation.database.run_at_start(conditions) == {
        index.name: plain(index.dialect_options["sqlite"]["where"])
        for table in metadata.tables.values()
        for index in table.indexes
    }


def test_every_column_that_keeps_its_statistics_exists():
    """A column that is renamed, but not in this list, would silently lose its statistics."""
    for table, columns in planner_statistics._SAMPLED.items():
        assert columns <= set(metadata.tables[table].columns.keys()), table
