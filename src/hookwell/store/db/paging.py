"""Reads one page of a list that is sorted by pk, newest first."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, Select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.store.db.scans import Range, Scan


class _Numbered(Protocol):
    @property
    def pk(self) -> int: ...


T = TypeVar("T", bound=_Numbered)


def newest_first(
    conn: Connection,
    query: Select[*tuple[Any, ...]],
    pk: ColumnElement[int],
    paging: Paging,
    record: Callable[..., T],
) -> Page[T]:
    if position := paging.position(1):
        query = query.where(pk < position[0])
    rows = conn.execute(query.order_by(pk.desc()).limit(paging.size + 1))
    return paging.page([record(*row) for row in rows], lambda item: (item.pk,))


def newest_matching(
    conn: Connection,
    query: Select[*tuple[Any, ...]],
    rows: Range,
    paging: Paging,
    scan: Scan,
    record: Callable[..., T],
) -> Page[T]:
    """Returns a page like `newest_first`, but uses a `Scan` because few rows may match."""
    (pk,) = rows.key
    found = scan.first(conn, "page", rows._replace(below=paging.position(1)), paging.size + 1)
    page = paging.page(found, tuple)
    chosen = query.where(pk.in_([one for (one,) in page.items])).order_by(pk.desc())
    return Page([record(*row) for row in conn.execute(chosen)], page.next_cursor)
