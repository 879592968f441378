import asyncio

from sqlalchemy import event, insert

from hookwell.domain.errors import Conflict
from hookwell.store.db.group_commit import GroupCommit
from hookwell.store.schema import accounts


def store(conn, names):
    for name in names:
        if name == "breaks":
            raise RuntimeError("planted")
        if name != "refused":
            conn.execute(insert(accounts).values(id=name, emails=[], created_at=0))
    return [Conflict(name) if name == "refused" else name.upper() for name in names]


def submit_all(installation, names, max_weight):
    """The results, and how many commits they took."""
    commits = []
    event.listen(installation.database.writers.engine, "commit", commits.append)

    async def submit():
        group = GroupCommit(
            installation.database, lambda writer, names: writer.run(store, names), max_weight
        )
        return await asyncio.gather(
            *(
                group.submit(name, max_weight if "heavy" in name else 1, owner=name[0])
                for name in names
            ),
            return_exceptions=True,
        )

    return asyncio.run(submit()), len(commits)


def test_what_has_gathered_shares_commits_of_bounded_size(installation, database):
    names = [f"a{number}" for number in range(250)]
    assert submit_all(installation, names, 100) == ([name.upper() for name in names], 3)
    assert database.count("accounts") == 250


def test_a_flood_from_one_owner_does_not_keep_another_waiting(installation, database):
    submit_all(installation, [f"a{number}" for number in range(250)] + ["b"], 100)
    assert database.sql("SELECT id FROM accounts ORDER BY pk LIMIT 2") == [("a0",), ("b",)]


def test_an_item_that_is_refused_or_breaks_the_transaction_fails_alone(installation, database):
    results, _ = submit_all(installation, ["a", "refused", "breaks", "b"], 100)
    assert [type(result) for result in results] == [str, Conflict, RuntimeError, str]
    assert database.sql("SELECT id FROM accounts ORDER BY id") == [("a",), ("b",)]


def test_heavy_items_leave_another_owner_whole_commits(installation):
    names = [f"a-heavy{number}" for number in range(3)] + [f"b{number}" for number in range(90)]
    assert submit_all(installation, names, 100)[1] == 4
