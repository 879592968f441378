"""A wait after a takeover, which a release stored as a time, continues after the upgrade."""

import pytest

from hookwell.domain.times import HOUR, SECOND, system_clock
from tests.releases.frozen import columns_of


def test_what_is_left_of_a_wait_is_kept_up_to_a_minute(upgrade, release, database):
    if "blocked_until" not in columns_of(database)["lanes"]:
        pytest.skip("this release had no such wait")
    lanes = database.sql("SELECT webhook_pk FROM lanes ORDER BY 1 LIMIT 2")
    for (pk,), until in zip(lanes, (system_clock() - SECOND, system_clock() + HOUR), strict=True):
        database.sql(f"UPDATE lanes SET blocked_until = {until} WHERE webhook_pk = {pk}")
    upgrade(role="api")
    blocks = database.sql("SELECT webhook_pk, blocked_for FROM lanes WHERE blocked_for > 0")
    assert blocks == [(*lanes[1], 60 * SECOND)]
