"""Records the forms that were submitted and their results, for `actions/submissions.py`."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from hookwell.domain.times import DAY
from hookwell.store.schema import submissions

KEPT_FOR = DAY


class Stored(NamedTuple):
    at: int
    result: str | None


def claim(conn: Connection, key: str, now: int) -> bool:
    """Records the form's key, and returns whether this is its first submission.

    If two transactions race to insert the key, the loser is retried and returns False.
    """
    if find(conn, key):
        return False
    conn.execute(insert(submissions).values(key=key, at=now))
    return True


def find(conn: Connection, key: str) -> Stored | None:
    query = select(submissions.c.at, submissions.c.result).where(submissions.c.key == key)
    row = conn.execute(query).first()
    return Stored(*row) if row else None


def finish(conn: Connection, key: str, result: str, now: int) -> None:
    conn.execute(update(submissions).where(submissions.c.key == key).values(at=now, result=result))


def give_up(conn: Connection, key: str) -> None:
    conn.execute(update(submissions).where(submissions.c.key == key).values(result=""))


def release(conn: Connection, key: str) -> None:
    conn.execute(delete(submissions).where(submissions.c.key == key))
