"""Opens the files that commands read and write. The name `-` means standard input or output."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec
import typer

from hookwell.cli.session import CommandFailed

STDIO = Path("-")
NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8."
# This includes indentation, which is removed before the JSON is sent.
_MAX_JSON_CHARACTERS = 16 * 1024 * 1024

InputFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="The file to read. Use - for standard input.")
]
OutputFile = Annotated[
    Path, typer.Argument(metavar="[FILE]", help="The file to write. Use - for standard output.")
]


class NotUtf8(CommandFailed):
    """A file contains bytes that are not valid UTF-8."""


@contextmanager
def open_text(file: Path, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    """Opens a file as UTF-8 text.

    Invalid bytes are decoded to lone surrogates instead of raising an error, so that the caller can
    report their line.
    """
    try:
        source = nullcontext(sys.stdin.buffer) if file == STDIO else file.open("rb")
    except OSError as error:
        raise CommandFailed(f"Cannot read {file}: {error.strerror}.") from None
    with source as binary:
        text = io.TextIOWrapper(binary, "utf-8-sig", "surrogateescape", newline)
        try:
            yield text
        finally:
            text.detach()


def read(file: Path, limit: int) -> str:
    """Returns the text of a file that has at most `limit` characters."""
    with open_text(file, newline="") as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise CommandFailed(f"{file} is larger than {limit // 2**20} MiB.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise NotUtf8(f"{file}, line {line:,}: {NOT_UTF8}") from None
    return text


def read_json(file: Path) -> msgspec.Raw:
    try:
        return msgspec.Raw(msgspec.json.format(read(file, _MAX_JSON_CHARACTERS), indent=-1))
    except (msgspec.DecodeError, RecursionError) as error:
        raise CommandFailed(f"{file} is not JSON: {error}.") from None


@contextmanager
def open_writer(file: Path | None, *, private: bool = False) -> Iterator[Callable[[str], object]]:
    """Yields a function that writes text to `file`, or that discards it if `file` is None.

    A regular file is replaced atomically at the end, so a failed command leaves the previous file
    intact. Only its owner can read a `private` file.
    """
    if file is None:
        yield len
    elif file == STDIO:
        yield lambda text: typer.echo(text.encode(), nl=False)
    else:
        try:
            is_device = file.exists() and not file.is_file()  # This is also true for a pipe.
            with file.open("wb") if is_device else _replacing(file.resolve(), private) as stream:
                yield lambda text: stream.write(text.encode())
        except OSError as error:
            raise CommandFailed(f"Cannot write {file}: {error.strerror}.") from None


@contextmanager
def _replacing(file: Path, private: bool) -> Iterator[BinaryIO]:
    partial = file.with_name(f"hookwell-{os.urandom(4).hex()}.partial")
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
