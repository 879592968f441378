"""The files that commands read and write. `-` is standard input or output."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hookwell.cli.session import Failure

STANDARD = Path("-")
NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8."
_MAX_JSON_CHARACTERS = 16 * 1024 * 1024  # with its indentation, which is not sent

Source = Annotated[Path, typer.Argument(metavar="FILE", help="- is standard input.")]
Target = Annotated[Path, typer.Argument(metavar="[FILE]", help="- is standard output.")]


class NotText(Failure):
    pass


@contextmanager
def opened(file: Path, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    """Bytes that are not UTF-8 come as lone surrogates, so that the reader can name their line."""
    try:
        source = nullcontext(sys.stdin.buffer) if file == STANDARD else file.open("rb")
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    with source as binary:
        text = io.TextIOWrapper(binary, "utf-8-sig", "surrogateescape", newline)
        try:
            yield text
        finally:
            text.detach()


def read(file: Path, limit: int) -> str:
    with opened(file, newline="") as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise Failure(f"{file} is larger than {limit // 2**20} MiB.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise NotText(f"{file}, line {line:,}: {NOT_UTF8}") from None
    return text


def read_json(file: Path) -> msgspec.Raw:
    try:
        return msgspec.Raw(msgspec.json.format(read(file, _MAX_JSON_CHARACTERS), indent=-1))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Failure(f"{file} is not JSON: {error}.") from None


def write(file: Path, text: str, *, private: bool = False) -> None:
    if file == STANDARD:
        typer.echo(text.encode(), nl=False)
        return
    try:
        descriptor = os.open(
            file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600 if private else 0o666
        )
        with os.fdopen(descriptor, "wb") as stream:
            if private and file.is_file():
                os.fchmod(descriptor, 0o600)  # it may have been there before
            stream.write(text.encode())
    except OSError as error:
        raise Failure(f"Cannot write {file}: {error.strerror}.") from None
