"""The database goes back in time: by a restore, or a failover to a replica that was behind."""

import shutil

import pytest

from hookwell.domain.times import DAY
from hookwell.store.db.sqlite import back_up
from tests.support.databases import Sqlite

FEED = "/accounts/acme/feed"


def feed(api, **query):
    page = api.http.get(FEED, params=query).raise_for_status().json()
    return [event["id"] for event in page["data"]], page["next_cursor"]


def publish(api, count):
    return [receipt["id"] for receipt in api.publish_many(count)]


@pytest.fixture
def backup(database, tmp_path):
    """Copies a stopped server's database, and returns the settings for starting on the copy."""

    def make():
        if not isinstance(database, Sqlite):
            name = database.server.create_database(f"TEMPLATE {database.name}")
            return {"database_url": database.server.url(name)}
        (folder := tmp_path / "restored").mkdir()
        shutil.copy(database.file.with_name("encryption.key"), folder)
        back_up(database.file, folder / database.file.name)
        return {"data_dir": folder}

    return make


@pytest.mark.parametrize("published_since", [0, 3, 5, 7])
def test_a_feed_cursor_from_after_the_backup_is_refused(start, backup, published_since):
    server = start()
    kept, (_, at_the_backup) = publish(server.api, 2), feed(server.api)
    server.stop()
    restored, server = backup(), start()
    publish(server.api, 5)
    lost = [feed(server.api)[1], feed(server.api, after="now")[1]]
    server.stop()

    server = start(**restored)
    api, fresh = server.api, publish(server.api, published_since)
    for cursor in lost:
        error = api.refusal(409, "GET", f"{FEED}?after={cursor}")
        assert (error["code"], "restore" in error["message"]) == ("cursor_expired", True)
    assert (feed(api, after=at_the_backup)[0], feed(api)[0]) == (fresh, kept + fresh)

    _, caught_up = feed(api)
    server.advance(31 * DAY)  # so that the event which took the cursor's number is gone too
    api.refusal(409, "GET", f"{FEED}?after={lost[0]}")
    assert feed(api, after=caught_up) == ([], caught_up)
