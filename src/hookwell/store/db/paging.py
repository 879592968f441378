"""Lists that are paged by row number."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, Select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page
from hookwell.store.db.scans import Range, Scan


class _Numbered(Protocol):
    pk: int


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


def newest_passing(
    conn: Connection,
    query: Select[*tuple[Any, ...]],
    pk: ColumnElement[int],
    test: ColumnElement[bool],
    paging: Paging,
    scan: Scan,
    record: Callable[..., T],
) -> Page[T]:
    """Like `newest_first`, with a test that no index answers and few rows may pass."""
    found = scan.first(conn, "page", Range([pk], (), test, paging.position(1)), paging.size + 1)
    places = paging.page(found, tuple)
    rows = conn.execute(query.where(pk.in_([one for (one,) in places.items])).order_by(pk.desc()))
    return Page([record(*row) for row in rows], places.next_cursor)
