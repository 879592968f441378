"""A webhook's options as flags of a command, made from their declarations."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import msgspec
import typer

from hookwell.cli.session import Command
from hookwell.cli.whole_numbers import whole_number
from hookwell.domain.webhook.option import Option
from hookwell.domain.webhook.option_types import Syntax
from hookwell.domain.webhook.options import OPTIONS

_METAVARS = {Syntax.WHOLE_NUMBER: "N", Syntax.NUMBER: "N", Syntax.JSON: "JSON"}
_TYPER_TYPES = {Syntax.WHOLE_NUMBER: int, Syntax.BOOLEAN: bool}  # all others arrive as text


def with_option_flags(function: Command) -> Command:
    """Gives a command a flag for each option that is not among its own parameters.

    Its `**options` gets the values of the flags that were used, as the API takes them.
    """
    own = dict(inspect.signature(function).parameters)
    del own["options"]
    flagged = [option for name, option in OPTIONS.items() if name not in own]

    @wraps(function)
    def run(*arguments: Any, **values: Any) -> None:
        for option in flagged:
            if (typed := values.pop(option.name)) not in (None, []):
                values[option.name] = _READERS[option.type.syntax](typed, option)
        function(*arguments, **values)

    parameters = [*own.values(), *map(_parameter, flagged)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run


def _parameter(option: Option) -> inspect.Parameter:
    flag, syntax = option.flag, option.type.syntax
    declaration = typer.Option(
        *filter(None, [flag.spelling]),
        help=flag.help,
        metavar=flag.metavar or _METAVARS.get(syntax),
        parser=whole_number if syntax is Syntax.WHOLE_NUMBER else None,
    )
    typed: Any = list[str] if flag.repeatable else _TYPER_TYPES.get(syntax, str)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[typed | None, declaration],
    )


def _bad_value(message: str, option: Option) -> typer.BadParameter:
    spelling = option.flag.spelling or "--" + option.name.replace("_", "-")
    return typer.BadParameter(message, param_hint=spelling)


def _text(text: str, option: Option) -> str | None:
    return None if option.nullable and not text else text


def _list(typed: str | list[str], option: Option) -> list[str] | None:
    text = typed if isinstance(typed, str) else ",".join(typed)
    return None if option.nullable and not text else [item.strip() for item in text.split(",")]


def _headers(lines: list[str], option: Option) -> dict[str, str]:
    pairs = [line.partition(":") for line in lines if line]
    headers = {name.strip(): value for name, colon, value in pairs if colon}
    if len(headers) != len(pairs):
        raise _bad_value('Write each once, as "Name: value".', option)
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
    Syntax.BOOLEAN: lambda truth, _: truth,
    Syntax.LIST: _list,
    Syntax.HEADERS: _headers,
    Syntax.JSON: _json,
}
