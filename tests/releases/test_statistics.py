"""An upgrade removes the samples that PostgreSQL has taken of a release's rows."""

import pytest
from structlog.testing import capture_logs

pytestmark = pytest.mark.postgresql

SAMPLED = ('{"n":1}', "user:42", "/dead")
FILES = "SELECT relfilenode FROM pg_class WHERE relname ~ '^(events|tags|attempts|deliveries)'"


def test_samples_are_removed_and_no_large_table_or_index_is_rewritten(upgrade, database):
    database.sql("ANALYZE")
    assert {("events", "data"), ("attempts", "url")} <= set(database.statistics_that_show(*SAMPLED))
    files = set(database.sql(FILES))
    upgrade(role="api")
    assert database.statistics_that_show(*SAMPLED) == []
    assert files <= set(database.sql(FILES))
    database.sql("ANALYZE")
    assert database.statistics_that_show(*SAMPLED) == []


def test_an_operators_view_does_not_stop_the_upgrade(upgrade, database):
    database.sql("CREATE VIEW report AS SELECT data FROM events; ANALYZE")
    with capture_logs() as log:
        upgrade(role="api")
    (warning,) = (one for one in log if "statistics" in one["event"])
    assert "view report" in warning["reason"]
    assert database.statistics_that_show(*SAMPLED) == [("events", "data")]

    database.sql(f"DROP VIEW report; {warning['statement']}")
    assert database.statistics_that_show(*SAMPLED) == []
