"""Lets one statement use a different value, or read a different range, for each of many keys.

Neither helper is a join, so the planner cannot choose to start from the other table.
"""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, Text, bindparam, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from hookwell.store.db.rows import NUMBER, Packed, Rows

T = TypeVar("T")


class _Member(FunctionElement[int]):
    type = NUMBER
    inherit_cache = True


@compiles(_Member, "sqlite")
def _sqlite_member(member: _Member, compiler: SQLCompiler, **options: Any) -> str:
    mapping, key = (compiler.process(clause, **options) for clause in member.clauses)
    return f"json_extract({mapping}, '$.' || {key})"


@compiles(_Member, "postgresql")
def _postgresql_member(member: _Member, compiler: SQLCompiler, **options: Any) -> str:
    mapping, key = (compiler.process(clause, **options) for clause in member.clauses)
    # The subquery makes PostgreSQL parse the parameter only once.
    return f"CAST((SELECT CAST({mapping} AS jsonb)) ->> CAST({key} AS text) AS bigint)"


class Lookup:
    """A parameter that maps numbers to numbers. Pass `of(mapping)` as the parameters."""

    def __init__(self, name: str) -> None:
        self._parameter = f"{name}_json"

    def at(self, key: ColumnElement[int]) -> ColumnElement[int]:
        return _Member(bindparam(self._parameter, type_=Text), key)

    def of(self, mapping: Mapping[int, int]) -> dict[str, Any]:
        return {self._parameter: msgspec.json.encode(mapping).decode()}


class _AllRows(FunctionElement[str]):
    type = Text()
    inherit_cache = True


@compiles(_AllRows, "sqlite")
def _sqlite_all_rows(rows: _AllRows, compiler: SQLCompiler, **options: Any) -> str:
    # The concatenation makes the result plain text, which `Packed` then does not treat as JSON.
    return f"json_group_array(json_array({compiler.process(rows.clauses, **options)})) || ''"


@compiles(_AllRows, "postgresql")
def _postgresql_all_rows(rows: _AllRows, compiler: SQLCompiler, **options: Any) -> str:
    columns = compiler.process(rows.clauses, **options)
    return f"coalesce(CAST(json_agg(json_build_array({columns})) AS text), '[]')"


class ForEach(Generic[T]):
    """Runs a SELECT once for each row of `outer`, whose first column is a unique key.

    The SELECT can refer to the columns of `outer`, and has its own ORDER BY and LIMIT.
    """

    def __init__(self, outer: Rows, query: Select[*tuple[Any, ...]], row: type[T]) -> None:
        window = query.correlate(outer.table).subquery()
        found = select(_AllRows(*window.c)).scalar_subquery()
        self._packed = Packed(select(outer.c[0], found), tuple[int, str])
        self._decoder: msgspec.json.Decoder[list[T]] = msgspec.json.Decoder(
            list[row],  # type: ignore[valid-type]
            strict=False,
        )

    def all(self, conn: Connection, parameters: dict[str, Any]) -> dict[int, list[T]]:
        """Returns the rows for each key, in no particular order."""
        return {key: self._decoder.decode(rows) for key, rows in self._packed.all(conn, parameters)}
