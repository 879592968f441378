"""Finds and zeroes the gaps in a SQLite file's pages. No other code writes to the file directly.

A b-tree page contains a header, pointers to its cells, an unallocated gap, and the cells: see
https://www.sqlite.org/fileformat2.html. `secure_delete` zeroes a deleted cell and a freed page. But
when SQLite rebalances pages, it leaves old copies of the cells that it moved in the gap.

Why zeroing a gap is safe:

- SQLite ignores the bytes in a gap, and the file has no checksums. So it does not matter whether
  a reader sees the old bytes, the new bytes or a mix, and an interrupted write leaves a valid file.
  We assume that a power cut does not damage the bytes next to a write, as SQLite itself does.
- The caller has the write lock, and the WAL is empty. So the file is the whole database, and
  no page can change between being read and being written.
- A b-tree page starts with 2, 5, 10 or 13. If the file has a pointer map, the map must also list
  the page as a b-tree page. Without a map, the only other pages in use are overflow and freelist
  trunk pages. They start with a page number, whose first byte is 0 or 1 in a file of fewer than
  2**25 pages. A larger file without a map is never changed.
"""

import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_FIRST_PAGE = 2  # page 1 contains only the file's header and the schema
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}  # of a b-tree page, by its first byte
_CELL_COUNT_AND_START = struct.Struct(">3xHH")
_FILE_HEADER = struct.Struct(">16xH2xB31xI")  # page size, reserved bytes, largest root page
_MAPPED_AS_BTREE = (b"\x01", b"\x05")
_MAP_ENTRY_SIZE = 5
_MOST_PAGES_WITHOUT_MAP = 2**25 - 1
_LOCK_BYTE = 2**30
_WAL_HEADER_SIZE = 32
_FRAME_HEADER_SIZE = 24
# Each read releases the GIL, which takes long to get back on a busy server, so reads are large.
_PAGES_PER_READ = 256


class _Layout(NamedTuple):
    page_size: int
    usable_size: int
    pages: int
    has_map: bool


class Gaps:
    def __init__(self, file: Path) -> None:
        self._descriptor = os.open(file, os.O_RDWR)
        self._wal = Path(f"{file.resolve()}-wal")

    def close(self) -> None:
        """Call this after closing SQLite's connections. It drops all the process's file locks."""
        os.close(self._descriptor)

    def pages(self) -> range:
        return range(_FIRST_PAGE, self._layout().pages + 1)

    def can_be_zeroed(self) -> bool:
        layout = self._layout()
        return layout.has_map or layout.pages <= _MOST_PAGES_WITHOUT_MAP

    def suspects_in_file(self, numbers: range) -> set[int]:
        """Returns the pages that seem to have data in a gap. Without a lock, it is only a hint."""
        size, found = self._layout().page_size, set()
        for first in numbers[::_PAGES_PER_READ]:
            count = min(_PAGES_PER_READ, numbers.stop - first)
            data = os.pread(self._descriptor, count * size, (first - 1) * size)
            found |= {first + at for at, page in enumerate(_split(data, size)) if _used_gap(page)}
        return found

    def suspects_in_wal(self) -> set[int]:
        size, found = _FRAME_HEADER_SIZE + self._layout().page_size, set()
        with self._wal.open("rb") as wal:  # SQLite keeps no locks on this file
            wal.seek(_WAL_HEADER_SIZE)
            while data := wal.read(_PAGES_PER_READ * size):
                for frame in _split(data, size):
                    if _used_gap(frame[_FRAME_HEADER_SIZE:]):
                        found.add(int.from_bytes(frame[:4]))
        return found

    def wal_header(self) -> bytes:
        """Returns the WAL's header, which changes whenever SQLite restarts the WAL."""
        with self._wal.open("rb") as wal:
            return wal.read(_WAL_HEADER_SIZE)

    def wal_pages(self) -> int:
        return self._wal.stat().st_size // (_FRAME_HEADER_SIZE + self._layout().page_size)

    def zero(self, numbers: Iterable[int]) -> bool:
        """Zeroes the gaps of these pages. The caller must have the write lock.

        Returns False, and changes nothing, if the WAL is not empty or the file is too large.
        """
        if self.wal_header() or not self.can_be_zeroed():
            return False
        layout = self._layout()
        for number in numbers:
            if _FIRST_PAGE <= number <= layout.pages and self._may_be_btree(number, layout):
                offset = (number - 1) * layout.page_size
                page = os.pread(self._descriptor, layout.usable_size, offset)
                if (gap := _used_gap(page)) and _has_no_cell_in(page, gap):
                    os.pwrite(self._descriptor, bytes(len(gap)), offset + gap.start)
        return True

    def sync(self) -> None:
        os.fsync(self._descriptor)

    def _layout(self) -> _Layout:
        header = os.pread(self._descriptor, _FILE_HEADER.size, 0)
        size, reserved, largest_root = _FILE_HEADER.unpack(header)
        size = 65536 if size == 1 else size
        pages = os.fstat(self._descriptor).st_size // size
        return _Layout(size, size - reserved, pages, has_map=largest_root != 0)

    def _may_be_btree(self, number: int, layout: _Layout) -> bool:
        if not layout.has_map:
            return True
        # Each page of the map describes the pages between it and the next page of the map.
        map_page = number - (number - 2) % (layout.usable_size // _MAP_ENTRY_SIZE + 1)
        if (map_page - 1) * layout.page_size == _LOCK_BYTE:  # SQLite never uses that page
            map_page += 1
        entry = (map_page - 1) * layout.page_size + (number - map_page - 1) * _MAP_ENTRY_SIZE
        return number > map_page and os.pread(self._descriptor, 1, entry) in _MAPPED_AS_BTREE


def _split(data: bytes, size: int) -> Iterator[bytes]:
    return (data[at : at + size] for at in range(0, len(data) - size + 1, size))


def _used_gap(page: bytes) -> range | None:
    """Returns the page's gap, if the page looks like a b-tree page and the gap is not all zeros."""
    if page[0] not in _HEADER_SIZES:
        return None
    cells, end = _CELL_COUNT_AND_START.unpack_from(page)
    start, end = _HEADER_SIZES[page[0]] + 2 * cells, end or 65536
    used = start < end <= len(page) and page[start:end] != bytes(end - start)
    return range(start, end) if used else None


def _has_no_cell_in(page: bytes, gap: range) -> bool:
    """Returns True for every valid page. This check avoids making a damaged page worse."""
    first = _HEADER_SIZES[page[0]]
    pointers: tuple[int, ...] = struct.unpack_from(f">{(gap.start - first) // 2}H", page, first)
    return min(pointers, default=gap.stop) >= gap.stop
