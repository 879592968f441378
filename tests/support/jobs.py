"""Waiting for background jobs, and looking at their rows."""

from tests.support.waiting import eventually


def finished(api, recovery):
    """Waits until the recovery has finished, and returns it."""
    path = f"/recoveries/{recovery['id']}"
    return eventually(lambda: (now := api.get(path))["status"] == "done" and now, timeout=120)


def fully_queued_recoveries(database):
    return database.count("background_jobs", "kind = 'recovery' AND cursor IS NULL")
