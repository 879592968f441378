"""Removes deleted data from the SQLite file, and shrinks the file. PostgreSQL uses none of this.

SQLite runs with `secure_delete`, which zeroes deleted rows. That misses the old copies that SQLite
leaves in the unused gap of a page when it rebalances a b-tree. `VACUUM` would remove them, but it
blocks all writing for as long as it runs. So Hookwell overwrites the gaps itself.

- `deletions.py` counts the deletions since the last pass, and so decides when a pass is due.
- `overwrite.py` makes a pass over the file, in short steps between other writes.
- `gaps.py` is the only code that writes to the file directly, and explains why that is safe.
- `shrink.py` returns free pages to the disk.
"""
