"""Builds command-line flags from the declarations in `domain/webhook/options.py`.

A new webhook option therefore gets its flag without a change here. This module also implements
`--from-file`, which reads a flag's value from a file, so that long texts and secrets do not have to
appear on the command line.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from hookwell.cli.arguments import whole_number
from hookwell.cli.formats import files
from hookwell.cli.session import Command, CommandFailed
from hookwell.domain.errors import quoted
from hookwell.domain.webhook.declaration import Option
from hookwell.domain.webhook.option_types import Syntax
from hookwell.domain.webhook.options import OPTIONS

_METAVARS = {Syntax.WHOLE_NUMBER: "N", Syntax.NUMBER: "N", Syntax.JSON: "JSON"}
_TYPER_TYPES = {Syntax.WHOLE_NUMBER: int, Syntax.BOOLEAN: bool}  # Any other syntax arrives as text.
# Each of these flags is a shortcut for `--from-file <member>=FILE`.
_PEM_FLAGS = {
    "client_cert": ("tls.client_certificate", "The client certificate, in PEM format."),
    "client_key": ("tls.client_key", "The client certificate's private key."),
    "ca": ("tls.ca", "The certificate of the endpoint's private CA."),
}

_FROM_FILE = "--from-file"

_MAX_FILE_CHARACTERS = 1024 * 1024
_FROM_FILE_HELP = "Read the value of --NAME from a file. Use - for standard input."


class PartialObject(dict[str, Any]):
    """Some members of an object option, such as `auth.password`, given without the others."""

    def merged_into(self, current: Mapping[str, Any] | None) -> dict[str, Any] | None:
        """Returns `current` updated with these members. An empty value removes a member."""
        merged = {**(current or {}), **self}
        return {name: value for name, value in merged.items() if value != ""} or None


def with_option_flags(*only: str) -> Callable[[Command], Command]:
    """Adds a flag to a command for each webhook option in `only`.

    If `only` is empty, every option that is not already a parameter of the command gets a flag. The
    command's `**options` receives the flags that were used, either in the form that the API accepts
    or as a `PartialObject`. `--from-file` can replace any flag that takes text, and also a `secret`
    parameter.
    """

    def add(function: Command) -> Command:
        own = dict(inspect.signature(function).parameters)
        del own["options"]
        flagged = [OPTIONS[name] for name in only or OPTIONS if name not in own]
        not_text = {_flag_name(one) for one in flagged if one.type.syntax in _TYPER_TYPES}
        has_tls = OPTIONS["tls"] in flagged

        @wraps(function)
        def run(*arguments: Any, from_file: list[str] | None, **values: Any) -> None:
            assignments = [
                f"{member}={file}"
                for name, (member, _) in _PEM_FLAGS.items()
                if (file := values.pop(name, None)) is not None
            ]
            typed = {_flag_name(option): values.pop(option.name) for option in flagged}
            typed |= {"secret": values.pop("secret")} if "secret" in own else {}
            known = {name: value for name, value in typed.items() if name not in not_text}
            known |= {member: None for option in flagged for member in option.members}
            typed |= _read_files([*(from_file or []), *assignments], known)
            values |= {"secret": typed["secret"]} if "secret" in own else {}
            function(*arguments, **values, **_given(flagged, typed))

        example = "For example, template=body.j2" + (" or auth.password=-." if has_tls else ".")
        parameters = [
            *own.values(),
            *map(_parameter, flagged),
            *(_pem_parameter(name) for name in _PEM_FLAGS if has_tls),
            _from_file_parameter(f"{example} Can be repeated."),
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return add


def merge_partial_objects(
    options: Mapping[str, Any], current: Callable[[str], Any]
) -> dict[str, Any]:
    """Returns the options with each `PartialObject` merged into `current(name)`."""
    return {
        name: value.merged_into(current(name)) if isinstance(value, PartialObject) else value
        for name, value in options.items()
    }


def _given(options: list[Option], typed: Mapping[str, Any]) -> dict[str, Any]:
    """Converts the values of the flags that were used to the API's types."""
    given = {}
    for option in options:
        if (value := typed[_flag_name(option)]) not in (None, []):
            given[option.name] = _READERS[option.type.syntax](value, option)
        members = PartialObject(
            {name.partition(".")[2]: typed[name] for name in option.members if name in typed}
        )
        if members and option.name not in given:
            given[option.name] = members
        elif members and isinstance(whole := given[option.name] or {}, dict):
            given[option.name] = members.merged_into(whole)
    return given


def _flag_name(option: Option) -> str:
    spelling = (option.flag.spelling or option.name).partition("/")[0]
    return spelling.lstrip("-").replace("-", "_")


def _pem_parameter(name: str) -> inspect.Parameter:
    declaration = typer.Option(metavar="FILE", help=_PEM_FLAGS[name][1])
    return _flag_parameter(name, str, declaration)


def _parameter(option: Option) -> inspect.Parameter:
    flag, syntax = option.flag, option.type.syntax
    declaration = typer.Option(
        *filter(None, [flag.spelling]),
        help=flag.help,
        metavar=flag.metavar or _METAVARS.get(syntax),
        parser=whole_number if syntax is Syntax.WHOLE_NUMBER else None,
    )
    typed: Any = list[str] if flag.repeatable else _TYPER_TYPES.get(syntax, str)
    return _flag_parameter(option.name, typed, declaration)


def _bad_value(message: str, option: Option) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint="--" + _flag_name(option).replace("_", "-"))


def _text(text: str, option: Option) -> object:
    return text if text or option.required else option.show(option.default)


def _repeated(typed: str | list[str]) -> list[str]:
    """Returns the values of a repeatable flag. In a file, each line is one value."""
    return list(filter(str.strip, typed.split("\n"))) if isinstance(typed, str) else typed


def _list(typed: str | list[str], option: Option) -> list[str] | None:
    text = ",".join(_repeated(typed))
    return None if option.nullable and not text else [item.strip() for item in text.split(",")]


def _headers(typed: str | list[str], option: Option) -> dict[str, str]:
    pairs = [line.partition(":") for line in _repeated(typed) if line]
    headers = {name.strip(): value for name, colon, value in pairs if colon}
    if len(headers) != len(pairs):
        raise _bad_value('Write each header as "Name: value", and give each name once.', option)
    return headers


def _json(text: str, option: Option) -> object:
    try:
        return msgspec.json.decode(text or "null")
    except (msgspec.DecodeError, RecursionError):
        expected = "a JSON object" if option.type.syntax is Syntax.JSON else option.type.expected
        raise _bad_value(f"Give {expected}.", option) from None


_READERS: dict[Syntax, Callable[[Any, Option], object]] = {
    Syntax.TEXT: _text,
    Syntax.WHOLE_NUMBER: lambda number, _: number,
    Syntax.NUMBER: _json,
    Syntax.BOOLEAN: lambda value, _: value,
    Syntax.LIST: _list,
    Syntax.HEADERS: _headers,
    Syntax.JSON: _json,
}


def _from_file_parameter(more_help: str) -> inspect.Parameter:
    declaration = typer.Option(
        _FROM_FILE, metavar="NAME=FILE", help=f"{_FROM_FILE_HELP} {more_help}"
    )
    return _flag_parameter("from_file", list[str], declaration)


def _flag_parameter(name: str, typed: Any, declaration: object) -> inspect.Parameter:
    annotation = Annotated[typed | None, declaration]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def with_file_values(*names: str) -> Callable[[Command], Command]:
    """Lets `--from-file` replace the named text flags of a command."""

    def add(function: Command) -> Command:
        @wraps(function)
        def run(*arguments: Any, from_file: list[str] | None, **values: Any) -> None:
            texts = _read_files(from_file or [], {name: values[name] for name in names})
            function(*arguments, **values | texts)

        own = inspect.signature(function).parameters.values()
        added = _from_file_parameter(f"NAME must be {' or '.join(names)}.")
        run.__signature__ = inspect.Signature([*own, added])  # type: ignore[attr-defined]
        return run

    return add


def _read_files(assignments: list[str], typed: Mapping[str, object]) -> dict[str, str]:
    """Reads the file of each NAME=FILE assignment, and returns the texts by name.

    `typed` maps each allowed name to the value of its own flag, to detect a value that is given
    twice. An empty FILE clears the value, as an empty flag does.
    """
    sources: dict[str, str] = {}
    for assignment in assignments:
        spelled, equals, file = assignment.partition("=")
        name = spelled.strip().lstrip("-").replace("-", "_")
        if not equals:
            raise _bad_from_file(f"Use the form NAME=FILE, such as {next(iter(typed))}=value.txt.")
        if name not in typed:
            raise _bad_from_file(f"{quoted(spelled)} is not one of {', '.join(typed)}.")
        if name in sources or typed[name] not in (None, []):
            raise _bad_from_file(f"{name} is given twice.")
        sources[name] = file
    if list(sources.values()).count(str(files.STDIO)) > 1:
        raise _bad_from_file("Only one value can come from standard input.")
    return {name: _read_text(file, name) if file else "" for name, file in sources.items()}


def _read_text(given: str, name: str) -> str:
    file = Path(given)
    # Shells do not expand a ~ that follows NAME=.
    file = file.expanduser() if given.startswith("~/") else file
    try:
        text = files.read(file, _MAX_FILE_CHARACTERS).replace("\r\n", "\n").rstrip()
    except files.NotUtf8:
        if not name.startswith("tls."):
            raise
        raise CommandFailed(
            f"{file} is not PEM text in UTF-8. Convert a .p12, .pfx or .der file with openssl."
        ) from None
    if not text:  # For example, the previous command in a pipeline has failed.
        raise CommandFailed(f"{'Standard input' if file == files.STDIO else file} is empty.")
    # Multi-line text keeps its leading white space, so that the line and column in an error message
    # match the file.
    return text if "\n" in text.lstrip() else text.lstrip()


def _bad_from_file(message: str) -> typer.BadParameter:
    return typer.BadParameter(message, param_hint=_FROM_FILE)
