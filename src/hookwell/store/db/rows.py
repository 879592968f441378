"""Passes many rows to a statement as one JSON parameter, and reads many back as one value.

The statement's text is the same for any number of rows, so it is compiled once. The database also
handles the whole batch in one call, during which other Python threads can run.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
    """A table-valued parameter. Select from `table`, and pass `of(rows)` as the parameters."""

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
    """Passes one bytes value for each of some `Rows`, concatenated in a separate parameter.

    This avoids escaping them as JSON. The rows must have the columns `start` and `length`.
    """

    def __init__(self, name: str, rows: Rows) -> None:
        self._parameter = name
        place = (cast(rows.c.start, Integer), cast(rows.c.length, Integer))
        self.column = func.substr(bindparam(name, type_=LargeBinary), *place)

    @staticmethod
    def places(blobs: Iterable[bytes]) -> Iterator[tuple[int, int]]:
        """Returns the `start` and `length` of each value."""
        lengths = [len(blob) for blob in blobs]
        return zip(accumulate(lengths, initial=1), lengths, strict=False)

    def of(self, blobs: Iterable[bytes]) -> dict[str, Any]:
        # The space is there because SQLite returns null for a substring of an empty blob.
        return {self._parameter: b"".join([*blobs, b" "])}


class Packed(Generic[T]):
    """A SELECT of numbers, strings and booleans that returns unordered tuples of the given type.

    Python's sqlite3 releases the GIL for every value that it fetches, and must then wait to get it
    back from the event loop. So on SQLite all rows are fetched as one JSON value. To read a binary
    column, give its member a subclass of `bytes` as its type, and on SQLite select its `hex()`.
    """

    def __init__(self, query: Select[*tuple[Any, ...]], row: type[T]) -> None:
        self._query = query
        as_json = func.json_group_array(func.json_array(*query.selected_columns))
        self._packed = query.with_only_columns(as_json, maintain_column_froms=True).order_by(None)
        self._type: Any = list[row]  # type: ignore[valid-type]
        self._decoder: msgspec.json.Decoder[list[T]] = msgspec.json.Decoder(
            self._type, strict=False, dec_hook=_as_bytes
        )

    def all(self, conn: Connection, parameters: dict[str, Any]) -> list[T]:
        return self.defer(conn, parameters)()

    def defer(self, conn: Connection, parameters: dict[str, Any]) -> Callable[[], list[T]]:
        """Executes the query, and returns a function that waits for its rows."""
        if conn.dialect.name == "sqlite":
            packed = direct.rows(conn, self._packed, parameters)[0][0]
            return lambda: self._decoder.decode(packed)
        rows = direct.defer(conn, self._query, parameters)
        return lambda: msgspec.convert(rows(), self._type, strict=False, dec_hook=_as_bytes)


def _as_bytes(kind: type[bytes], value: str | bytes) -> bytes:
    return kind.fromhex(value) if isinstance(value, str) else kind(value)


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
    # IN would be planned as a join, which scans a whole table if the statistics say it is empty.
    return "{} = ANY(ARRAY{})".format(*(compiler.process(one, **options) for one in test.clauses))


def among(column: ColumnElement[Any], values: Select[Any] = KEYS) -> ColumnElement[bool]:
    """Returns `column IN values`, in a form that uses the column's index.

    By default the values are those that are passed to the statement with `keys(...)`.
    """
    return _Among(column, values.scalar_subquery())


def keys(numbers: Iterable[int]) -> dict[str, Any]:
    """Returns the parameters for a statement that uses `among` or `KEYS`."""
    return _keys.of([(number,) for number in numbers])
