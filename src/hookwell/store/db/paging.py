"""Lists that are paged by row number."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, Select

from hookwell.domain.paging import Paging
from hookwell.domain.records import Page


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
