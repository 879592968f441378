"""Loads OpenAPI documents and JSON Schemas from disk, and resolves their `$ref` references.

Nothing is fetched from the network. The `referencing` library is not used because it does not find
an `$id` or `$anchor` under an OpenAPI document's `components`.
"""

import json
import posixpath
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from hookwell.cli.formats import files
from hookwell.cli.formats.json_items import describe_json_error, parse_json, reject_constant
from hookwell.cli.formats.yaml_values import parse_yaml
from hookwell.cli.session import CommandFailed
from hookwell.domain.errors import quoted
from hookwell.domain.json_schema.tree import SchemaTree, follow_pointer

# The limit for a file together with all the files that it refers to.
MAX_CHARACTERS = 64 * 1024 * 1024

# The most values that may be visited while copying all the event types of one file.
MAX_STEPS = 10_000_000

_SUFFIXES = (".json", ".yaml", ".yml")
_MAX_HOPS = 32


class CannotLoadType(Exception):
    """An event type cannot be loaded. The message gives the reason."""


@dataclass(eq=False)
class Document:
    """One parsed file."""

    path: Path
    root: Any
    has_identifiers: bool  # Whether the file may contain an `$id` or `$anchor`.

    @cached_property
    def tree(self) -> SchemaTree:
        return SchemaTree(self.root)

    def get(self, name: str) -> Any:
        return self.root.get(name) if isinstance(self.root, dict) else None


class Located(NamedTuple):
    """A JSON value, with the document that its references are relative to."""

    document: Document
    value: Any

    def member(self, name: str) -> "Located":
        """Returns the named member. Its value is None if the member does not exist."""
        return Located(
            self.document, self.value.get(name) if isinstance(self.value, dict) else None
        )

    @property
    def names(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []


class Documents:
    """A file and the files that it refers to. Each file is read once, when it is first needed."""

    def __init__(self, file: Path, root: Path | None = None) -> None:
        self._root = (root or file.resolve().parent.parent).resolve()
        self._characters_left, self._steps = MAX_CHARACTERS, 0
        self.first = self._read(file)
        self._known: dict[Path, Document | str] = {self.first.path: self.first}
        self._by_address: dict[tuple[Path, str], Path] = {}

    def count_step(self) -> None:
        """Counts one step of work, and fails once the file has used too many.

        The limit is needed because a small file can make a thousand types refer to one huge schema.
        """
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise CannotLoadType(
                "Together with the earlier event types, this is too much for one file. Split the "
                "file."
            )

    def follow(self, place: Located) -> Located:
        """Follows a chain of references, and returns the first value that is not a reference."""
        for _ in range(_MAX_HOPS):
            if not isinstance(place.member("$ref").value, str):
                return place
            place = self.target(place)
        raise CannotLoadType(
            f"The reference {quoted(place.value.get('$ref'))} leads only to other references."
        )

    def target(self, place: Located) -> Located:
        """Returns the value that this object's `$ref` points to."""
        document, reference = place.document, place.value["$ref"]
        if document.has_identifiers and (found := document.tree.target(place.value)) is not None:
            return Located(document, found)
        address, _, fragment = reference.strip().partition("#")
        try:
            if address:
                document = self._open(document, address)
            return Located(document, _resolve_fragment(document, fragment))
        except (LookupError, OSError, RuntimeError, TypeError, ValueError):
            raise CannotLoadType(f"The reference {quoted(reference)} cannot be resolved.") from None

    def _open(self, source: Document, address: str) -> Document:
        if (source.path, address) not in self._by_address:
            self._by_address[source.path, address] = self._find(source, address)
        path = self._by_address[source.path, address]
        if path not in self._known:
            try:
                self._known[path] = self._read(path)
            except CommandFailed as error:
                self._known[path] = str(error)
        if isinstance(found := self._known[path], str):
            raise CannotLoadType(found)
        return found

    def _find(self, source: Document, address: str) -> Path:
        """Returns the file that a reference points to, if that file may be read.

        Imported schemas are shown to customers, so a document must not be able to include any file
        on the machine. Only JSON and YAML files under the root that are not hidden are allowed.
        """
        relative = unquote(_as_path(source, address))
        # Some publishers write references relative to the top folder, as they do their `$id`s.
        beside, from_top = ((one / relative).resolve() for one in (source.path.parent, self._root))
        path = from_top if not beside.exists() and from_top.exists() else beside
        if not path.is_relative_to(self._root):
            raise CannotLoadType(
                f"The reference {quoted(address)} points outside {self._root}. "
                "To allow it, give --root with a folder that contains the file."
            )
        own = self.first.path.parent.parts
        is_hidden = any(
            part.startswith(".") and part not in own for part in path.relative_to(self._root).parts
        )
        if is_hidden or path.suffix.lower() not in _SUFFIXES:
            raise CannotLoadType(
                f"The reference {quoted(address)} points to a hidden file, or to a file whose name "
                f"ends in none of {', '.join(_SUFFIXES)}."
            )
        if not path.is_file():
            raise CannotLoadType(
                f"The reference {quoted(address)} points to a file that does not exist."
            )
        return path

    def _read(self, file: Path) -> Document:
        text = files.read(file, MAX_CHARACTERS)
        self._characters_left -= len(text)
        if self._characters_left < 0:
            raise CommandFailed(
                f"With {file}, the files are over {MAX_CHARACTERS // 2**20} MiB in total."
            )
        suffix = file.suffix.lower()
        is_json = suffix == ".json" or (suffix not in _SUFFIXES and text.lstrip().startswith("{"))
        try:
            root = _parse_json(text) if is_json else parse_yaml(text)
        except ValueError as error:
            raise CommandFailed(f"{file} is not {'JSON' if is_json else 'YAML'}: {error}") from None
        return Document(file.resolve(), root, any(word in text for word in ("$id", "$anchor")))


def _as_path(source: Document, address: str) -> str:
    """Converts a reference's address to a relative path.

    An absolute URL is accepted only if it has the same host as the `$id` of the referring document.
    """
    wanted, own = urlsplit(address), urlsplit(str(source.get("$id") or ""))
    if not (wanted.scheme or wanted.netloc or wanted.path.startswith("/")):
        return wanted.path
    if own.netloc and wanted.netloc in (own.netloc, "") and wanted.path.startswith("/"):
        return posixpath.relpath(wanted.path, posixpath.dirname(own.path) or "/")
    raise CannotLoadType(
        f"The reference {quoted(address)} is not a relative path, and Hookwell does not download "
        "files. "
        "Save that file next to this one, and refer to it by a relative path."
    )


def _resolve_fragment(document: Document, fragment: str) -> Any:
    if not fragment or fragment.startswith("/"):
        return follow_pointer(document.root, fragment)
    for node, _, _ in document.tree.subschemas:
        if node.get("$anchor") == fragment or node.get("$id") == f"#{fragment}":
            return node
    raise LookupError(fragment)


def _parse_json(text: str) -> Any:
    try:
        return parse_json(text, parse_float=Decimal, parse_constant=reject_constant)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno:,}: {describe_json_error(error)}.") from None
    except ArithmeticError:
        raise ValueError("A number is too large.") from None
