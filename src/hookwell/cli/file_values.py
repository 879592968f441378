"""`--from-file`, which keeps long texts and secrets off the command line."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from hookwell.cli.formats import files
from hookwell.cli.session import Command, Failure
from hookwell.domain.errors import quoted

FLAG = "--from-file"

_MAX_CHARACTERS = 1024 * 1024
_HELP = "Read the value of --NAME from a file, or from standard input for -."


def parameter(more_help: str) -> inspect.Parameter:
    declaration = typer.Option(FLAG, metavar="NAME=FILE", help=f"{_HELP} {more_help}")
    return flag_parameter("from_file", list[str], declaration)


def flag_parameter(name: str, typed: Any, declaration: object) -> inspect.Parameter:
    annotation = Annotated[typed | None, declaration]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def with_file_values(*names: str) -> Callable[[Command], Command]:
    """Lets `--from-file` stand for these flags of a command, which take text."""

    def add(function: Command) -> Command:
        @wraps(function)
        def run(*arguments: Any, from_file: list[str] | None, **values: Any) -> None:
            texts = read_all(from_file or [], {name: values[name] for name in names})
            function(*arguments, **values | texts)

        own = inspect.signature(function).parameters.values()
        added = parameter(f"NAME is {' or '.join(names)}.")
        run.__signature__ = inspect.Signature([*own, added])  # type: ignore[attr-defined]
        return run

    return add


def read_all(assignments: list[str], typed: Mapping[str, object]) -> dict[str, str]:
    """Returns each file's text by its name. `typed` has the known names, with their flags' values.

    As with any flag, "" in place of a file clears the value.
    """
    sources: dict[str, str] = {}
    for assignment in assignments:
        spelled, equals, file = assignment.partition("=")
        name = spelled.strip().lstrip("-").replace("-", "_")
        if not equals:
            raise _refusal(f"Write it as NAME=FILE, such as {next(iter(typed))}=value.txt.")
        if name not in typed:
            raise _refusal(f"{quoted(spelled)} is not one of {', '.join(typed)}.")
        if name in sources or typed[name] not in (None, []):
            raise _refusal(f"{name} is given twice.")
        sources[name] = file
    if list(sources.values()).count(str(files.STANDARD)) > 1:
        raise _refusal("Only one value can come from standard input.")
    return {name: _text_in(file, name) if file else "" for name, file in sources.items()}


def _text_in(given: str, name: str) -> str:
    file = Path(given)
    # Shells leave a ~ after NAME= as it is.
    file = file.expanduser() if given.startswith("~/") else file
    try:
        text = files.read(file, _MAX_CHARACTERS).replace("\r\n", "\n").rstrip()
    except files.NotText:
        if not name.startswith("tls."):
            raise
        raise Failure(
            f"{file} is not PEM text in UTF-8. Convert a .p12, .pfx or .der file with openssl."
        ) from None
    if not text:  # as when the command before a pipe has failed
        raise Failure(f"{'Standard input' if file == files.STANDARD else file} is empty.")
    # A text of several lines keeps its start, so that an error's line and column are the file's.
    return text if "\n" in text.lstrip() else text.lstrip()


def _refusal(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint=FLAG)
