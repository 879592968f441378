"""Overwriting changes the SQLite file directly. It must remove every copy and damage no row."""

import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from hookwell.domain.times import DAY
from hookwell.store.db.sqlite import back_up, open_sqlite
from hookwell.store.db.sqlite_file import deletions, gaps, overwrite, shrink
from hookwell.store.db.sqlite_file.overwrite import StepResult
from tests.support.churn import Churn, mark, sizes
from tests.support.databases import Sqlite
from tests.support.project import ROOT


class Subject:
    def __init__(self, folder, seed=0, made_with=()):
        self.outside, self.churn = Sqlite(folder), Churn(seed)
        self.file = self.outside.file
        self.file.touch()
        if made_with:
            with closing(sqlite3.connect(self.file)) as connection:
                connection.executescript("".join(f"PRAGMA {one};" for one in made_with) + "VACUUM")
        self.open()
        self.run(self.churn.create)

    def open(self):
        self.database = open_sqlite(self.file)
        self.run, self.overwriter = self.database.run_at_start, self.database.overwriter

    def change(self, **counts):
        self.run(self.churn.change, **counts)

    def leave_copies(self):
        """Returns the keys of the deleted rows, of which the file then has copies."""
        for _ in range(10):
            self.change(added=600)
            for _ in range(4):
                self.change(changed=60, deleted=80)
            assert self.run(self.overwriter.empty_the_wal)
            if len(self.readable() & self.deleted()) >= 3:
                return self.deleted()
        pytest.fail("SQLite left no copies")

    def deleted(self):
        return set(range(1, self.churn.last_pk + 1)) - self.churn.rows.keys()

    def readable(self, file=None):
        files = [file] if file else self.file.parent.glob("hookwell.db*")
        raw = b"".join(one.read_bytes() for one in files)
        return set(map(int, set(re.findall(rb"<row (\d+)>", raw))))

    def step(self, now=0):
        self.overwriter.read_ahead()
        return self.run(self.overwriter.step, now)

    def overwrite(self, between=lambda: None):
        for steps in range(1, 1000):
            if self.step() is StepResult.DONE:
                return steps
            between()
        pytest.fail("the pass does not end")

    def check(self):
        self.churn.check(self.outside.sql)


@pytest.fixture
def new_subject(tmp_path, monkeypatch):
    # So that a small file takes many steps.
    monkeypatch.setattr(overwrite, "_PAGES_READ_PER_STEP", 100)
    monkeypatch.setattr(overwrite, "_PAGES_ZEROED_PER_STEP", 60)
    made = []
    yield lambda *args, **options: made.append(Subject(tmp_path, *args, **options)) or made[-1]
    made[-1].database.close()


@pytest.fixture
def subject(new_subject):
    return new_subject()


LAYOUTS = {
    "new": (),
    "without a pointer map": ("auto_vacuum = NONE",),
    "small pages": ("page_size = 1024", "auto_vacuum = INCREMENTAL"),
    "large pages": ("page_size = 65536", "auto_vacuum = INCREMENTAL"),
}


@pytest.mark.parametrize(
    ("seed", "layout"),
    [
        (0, "new"),
        (0, "without a pointer map"),
        *(pytest.param(seed, one, marks=pytest.mark.slow) for seed in (1, 2) for one in LAYOUTS),
    ],
)
def test_a_pass_during_random_changes_leaves_no_copy_and_every_row(new_subject, seed, layout):
    subject, chance = new_subject(seed, LAYOUTS[layout]), random.Random(seed)

    def meanwhile():
        subject.change(**{kind: chance.randrange(40) for kind in ("added", "changed", "deleted")})
        if chance.random() < 0.2:
            subject.run(subject.overwriter.empty_the_wal)
        if chance.random() < 0.1:
            subject.run(shrink.step)

    for _ in range(2 if seed else 1):
        deleted = subject.leave_copies()
        subject.overwrite(meanwhile)
        assert not subject.readable() & deleted
        subject.check()


@pytest.mark.parametrize("emptied_by", ["the pass", "an erasure", "another program"])
def test_pages_that_move_to_a_part_that_was_already_read_are_not_missed(subject, emptied_by):
    subject.run(lambda conn: conn.exec_driver_sql("CREATE TABLE filler AS SELECT zeroblob(4e6) a"))
    deleted = subject.leave_copies()
    subject.run(lambda conn: conn.exec_driver_sql("DROP TABLE filler"))
    for _ in range(8):  # most of the filler, whose place the rows' pages then take
        assert subject.step() is StepResult.MORE
    while subject.run(shrink.step):
        pass
    if emptied_by == "an erasure":
        subject.run(subject.overwriter.empty_the_wal)
    elif emptied_by == "another program":
        subject.outside.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    subject.overwrite()
    assert not subject.readable() & deleted
    subject.check()


def test_the_writer_does_not_put_a_copy_back_from_its_cache(subject):
    subject.database.close()
    subject.outside.plant_copy("rows", mark(99))
    subject.open()
    subject.run(lambda conn: conn.exec_driver_sql("SELECT * FROM rows").all())
    subject.overwrite()
    subject.run(lambda conn: conn.exec_driver_sql("INSERT INTO rows (name) VALUES ('new')"))
    assert subject.readable() == set()


def test_a_pass_is_due_until_one_that_began_after_the_erasure_has_ended(subject):
    deleted = subject.leave_copies()
    for _ in range(2):
        assert subject.step() is StepResult.MORE
    subject.database.close()
    subject.open()
    assert subject.run(deletions.are_due, 0)
    subject.overwrite(lambda: subject.change(deleted=1))
    assert not subject.readable() & deleted
    assert subject.run(deletions.are_due, 0)
    subject.overwrite()
    assert subject.readable() == subject.churn.rows.keys()
    assert not subject.run(deletions.are_due, 9 * DAY)


def test_routine_removals_are_overwritten_once_a_day(subject):
    subject.overwrite()
    subject.run(deletions.note_removal)
    due = [subject.run(deletions.are_due, now) for now in (0, DAY - 1, DAY, -DAY)]
    assert due == [False, False, True, True]


def test_a_long_reader_is_waited_for_once_and_keeps_its_rows(subject, monkeypatch):
    deleted = subject.leave_copies()
    subject.step()
    with closing(sqlite3.connect(subject.file)) as reader:
        reader.execute("BEGIN")
        before = reader.execute("SELECT * FROM rows").fetchall()
        subject.change(changed=200)
        assert subject.step() is StepResult.BLOCKED
        monkeypatch.setattr(overwrite, "_READERS_MILLISECONDS", 30_000)
        began = time.monotonic()
        subject.change(changed=200)
        assert subject.step() is StepResult.BLOCKED
        assert time.monotonic() - began < 20
        reader.execute("PRAGMA shrink_memory")
        assert reader.execute("SELECT * FROM rows").fetchall() == before
    subject.overwrite()
    assert not subject.readable() & deleted
    subject.check()


def test_nothing_is_zeroed_while_the_wal_holds_pages(subject):
    subject.leave_copies()
    subject.change(added=1)
    before = subject.file.read_bytes()
    with closing(gaps.Gaps(subject.file)) as raw:
        assert not raw.zero(raw.pages())
    assert subject.file.read_bytes() == before


def test_pages_that_only_look_like_btree_pages_and_damaged_ones_are_left_alone(subject):
    subject.change(added=300)
    subject.run(subject.overwriter.empty_the_wal)
    data = bytearray(subject.file.read_bytes())
    # Page 2 is the pointer map, and starts with the entry for page 3.
    kinds = {number: data[4096 + (number - 3) * 5] for number in range(3, 300)}
    overflow, leaf = (max(n for n in kinds if kinds[n] == kind) for kind in (3, 5))
    cells_at_4000 = b"\x0d\x00\x00\x00\x01\x0f\xa0\x00"
    planted = {2: b"\x0f\xa0", overflow: b"\x0f\xa0", leaf: b"\x00\x64"}  # where the one cell is
    for number, pointer in planted.items():
        data[(number - 1) * 4096 : number * 4096] = (cells_at_4000 + pointer).ljust(4096, b"x")
    subject.file.write_bytes(data)
    with closing(gaps.Gaps(subject.file)) as raw:
        assert raw.suspects_in_file(raw.pages()) >= planted.keys()
        assert raw.zero([2])
        assert subject.file.read_bytes() == data
        data[4096:8192] = bytes(5 * (overflow - 3)) + b"\x03" + bytes(4095 - 5 * (overflow - 3))
        data[4096 + 5 * (leaf - 3)] = 5
        subject.file.write_bytes(data)
        assert raw.zero([overflow, leaf])
    assert subject.file.read_bytes() == data


def test_a_file_without_a_pointer_map_is_left_alone_if_its_pages_are_too_many(
    new_subject, monkeypatch
):
    subject = new_subject(made_with=LAYOUTS["without a pointer map"])
    subject.change(added=100)
    subject.run(subject.overwriter.empty_the_wal)
    assert subject.overwriter.can_overwrite()
    monkeypatch.setattr(gaps, "_MOST_PAGES_WITHOUT_MAP", 10)
    with closing(gaps.Gaps(subject.file)) as raw:
        assert (subject.overwriter.can_overwrite(), raw.zero(raw.pages())) == (False, False)


def test_a_backup_has_every_row_and_no_copy_of_a_deleted_one(subject, tmp_path):
    subject.leave_copies()
    copy = Sqlite(tmp_path / "backup")
    copy.file.parent.mkdir()
    copy.file.touch()
    back_up(subject.file, copy.file)
    assert subject.readable(copy.file) == subject.churn.rows.keys()
    subject.churn.check(copy.sql)
    assert copy.sql("PRAGMA auto_vacuum") == subject.outside.sql("PRAGMA auto_vacuum")


def test_the_file_shrinks_only_when_much_of_it_is_free(subject):
    def drop(name):
        subject.run(lambda conn: conn.exec_driver_sql(f"DROP TABLE {name}"))
        return subject.run(shrink.is_worthwhile)

    for name, size in (("little", 2e6), ("much", 10e6)):
        subject.outside.sql(f"CREATE TABLE {name} AS SELECT zeroblob({size}) a")
    subject.change(added=200)
    assert (drop("little"), drop("much")) == (False, True)
    while subject.run(shrink.step):
        pass
    subject.run(subject.overwriter.empty_the_wal)
    assert subject.file.stat().st_size < 1e6
    subject.check()


@pytest.mark.slow
def test_kills_at_any_moment_and_backups_alongside_lose_no_commit(subject, tmp_path):
    subject.database.close()
    chance, copy = random.Random(0), Sqlite(tmp_path / "backup")
    copy.file.parent.mkdir()

    def check(database):
        [(committed,)], churn = database.sql("PRAGMA user_version"), Churn(0)
        for number in range(committed):
            churn.plan(*sizes(number))
        churn.check(database.sql)
        return committed, churn

    for _ in range(12):
        command = [sys.executable, "-m", "tests.support.churn", subject.file, "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
            first = process.stdout.readline()
            copy.file.unlink(missing_ok=True)
            back_up(subject.file, copy.file)
            time.sleep(chance.random() / 5)
            process.kill()
            announced = int((first + process.stdout.read()).split()[-1])
        assert check(copy)[0] >= int(first)
        committed, subject.churn = check(subject.outside)
        assert committed in (announced, announced + 1)
    subject.open()
    subject.overwrite()
    assert subject.readable() == subject.churn.rows.keys()
