"""Many rows in one parameter, for a statement to select from, or in one result.

The statement's text stays the same for any number of rows, so it is compiled once, and the database
does the whole job in one call, during which other Python threads run.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Integer,
    LargeBinary,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import TypeEngine

from hookwell.store.db import direct

T = TypeVar("T")

NUMBER = BigInteger()
TEXT = Text()


class _Items(FunctionElement[Any]):
    name = "items"
    inherit_cache = True


@compiles(_Items, "sqlite")
def _sqlite_items(items: _Items, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_each({compiler.process(items.clauses, **options)})"


@compiles(_Items, "postgresql")
def _postgresql_items(items: _Items, compiler: SQLCompiler, **options: Any) -> str:
    return f"jsonb_array_elements(CAST({compiler.process(items.clauses, **options)} AS jsonb))"


class _Field(FunctionElement[Any]):
    inherit_cache = True

    def __init__(self, row: ColumnElement[Any], index: int, kind: TypeEngine[Any]) -> None:
        super().__init__(row, literal_column(str(index), kind))
        self.type = kind


@compiles(_Field, "sqlite")
def _sqlite_field(field: _Field, compiler: SQLCompiler, **options: Any) -> str:
    row, index = (compiler.process(clause, **options) for clause in field.clauses)
    return f"json_extract({row}, '$[{index}]')"


@compiles(_Field, "postgresql")
def _postgresql_field(field: _Field, compiler: SQLCompiler, **options: Any) -> str:
    row, index = (compiler.process(clause, **options) for clause in field.clauses)
    return f"CAST({row} ->> {index} AS {field.type.compile(compiler.dialect)})"


class Rows:
    def __init__(self, name: str, /, **columns: TypeEngine[Any]) -> None:
        self._parameter = f"{name}_json"
        items = _Items(bindparam(self._parameter, type_=Text)).table_valued("value", name="item")
        self.table = select(
            *(
                _Field(items.c.value, index, kind).label(column)
                for index, (column, kind) in enumerate(columns.items())
            )
        ).subquery(name)
        self.c = self.table.c

    def of(self, rows: Sequence[Sequence[object]]) -> dict[str, Any]:
        return {self._parameter: msgspec.json.encode(rows).decode()}


class Blobs:
    """Bytes for each of some `Rows`, end to end in a parameter of their own.

    So they need not be escaped and read back. The rows have the columns `start` and `size`.
    """

    def __init__(self, name: str, rows: Rows) -> None:
        self._parameter = name
        place = (cast(rows.c.start, Integer), cast(rows.c.size, Integer))
        self.column = func.substr(bindparam(name, type_=LargeBinary), *place)

    @staticmethod
    def starts(blobs: Iterable[bytes]) -> Iterator[int]:
        return accumulate(map(len, blobs), initial=1)

    def of(self, blobs: Iterable[bytes]) -> dict[str, Any]:
        # SQLite takes a part of an empty blob for null.
        return {self._parameter: b"".join([*blobs, b" "])}


class Packed(Generic[T]):
    """A SELECT of numbers, texts and truths, in no order, whose rows are tuples of the given type.

    Python's sqlite3 lets go of the global lock for every value that it fetches, and then waits for
    the event loop to give it back. So there the rows come as one JSON value.
    """

    def __init__(self, query: Select[*tuple[Any, ...]], row: type[T]) -> None:
        self._query = query
        as_json = func.json_group_array(func.json_array(*query.selected_columns))
        self._packed = query.with_only_columns(as_json, maintain_column_froms=True).order_by(None)
        self._type: Any = list[row]  # type: ignore[valid-type]
        self._decoder: msgspec.json.Decoder[list[T]] = msgspec.json.Decoder(
            self._type, strict=False
        )

    def all(self, conn: Connection, parameters: dict[str, Any]) -> list[T]:
        if conn.dialect.name == "sqlite":
            return self._decoder.decode(direct.rows(conn, self._packed, parameters)[0][0])
        rows: list[T] = msgspec.convert(
            direct.rows(conn, self._query, parameters), self._type, strict=False
        )
        return rows


class _Nested(FunctionElement[Any]):
    inherit_cache = True


@compiles(_Nested, "sqlite")
def _sqlite_nested(nested: _Nested, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_array({compiler.process(nested.clauses, **options)})"


@compiles(_Nested, "postgresql")
def _postgresql_nested(nested: _Nested, compiler: SQLCompiler, **options: Any) -> str:
    # psycopg reads an array of text much faster than JSON. `Packed` converts the items back.
    items = (compiler.process(cast(column, Text), **options) for column in nested.clauses)
    return f"ARRAY[{', '.join(items)}]"


def nested(record: type[msgspec.Struct], table: Table) -> ColumnElement[Any]:
    """Selects an array-like struct as one value of a `Packed` row.

    Each member is read from the table's column of the same name.
    """
    return _Nested(*(table.c[name] for name in record.__struct_fields__))


_keys = Rows("keys", key=NUMBER)

KEYS = select(_keys.c.key)


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among, "sqlite")
def _sqlite_among(test: _Among, compiler: SQLCompiler, **options: Any) -> str:
    return "{} IN {}".format(*(compiler.process(clause, **options) for clause in test.clauses))


@compiles(_Among, "postgresql")
def _postgresql_among(test: _Among, compiler: SQLCompiler, **options: Any) -> str:
    # IN is planned as a join, which scans all of a table that the statistics call empty.
    return "{} = ANY(ARRAY{})".format(*(compiler.process(one, **options) for one in test.clauses))


def among(column: ColumnElement[Any], values: Select[Any] = KEYS) -> ColumnElement[bool]:
    """`column IN values`, by index. The default values are those passed as `keys(...)`."""
    return _Among(column, values.scalar_subquery())


def keys(numbers: Iterable[int]) -> dict[str, Any]:
    return _keys.of([(number,) for number in numbers])
