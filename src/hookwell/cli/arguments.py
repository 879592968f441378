"""Whole numbers as the values of options and arguments."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.times import format_instant, parse_duration, parse_instant, system_clock


def whole_number(given: str | int, minimum: int = 0, maximum: int | None = None) -> int:
    """A parser for Typer, whose own is as lenient as `int`."""
    if not is_whole_number(str(given), most_digits=18):
        raise typer.BadParameter(f"{quoted(given)} is not a whole number such as 10.")
    if int(given) < minimum:
        raise typer.BadParameter(f"Give at least {minimum}.")
    if maximum is not None and int(given) > maximum:
        raise typer.BadParameter(f"Give at most {maximum}.")
    return int(given)


def number_option(help_text: str, minimum: int = 0, maximum: int | None = None) -> Any:
    return typer.Option(
        metavar="N", parser=lambda given: whole_number(given, minimum, maximum), help=help_text
    )


def time_parser(*, ahead: bool = False) -> Callable[[str], str]:
    """Reads a time, or a duration as so long ago or so far ahead."""
    sign, hint = (1, "how soon") if ahead else (-1, "how long ago")

    def parse(text: str) -> str:
        try:
            return format_instant(max(0, system_clock() + sign * parse_duration(text)))
        except Invalid:
            pass
        try:
            return format_instant(parse_instant(text, "time"))
        except Invalid as error:
            raise typer.BadParameter(f"{error} Or say {hint}, as in 2h.") from None

    return parse


def non_empty_option(help_text: str, *names: str) -> Any:
    """An option without which a command would act on more, and which so must not be empty."""
    return typer.Option(*names, metavar="TEXT", parser=_not_empty, help=help_text)


def _not_empty(text: str) -> str:
    if not text.strip():
        raise typer.BadParameter("It is empty. Is a variable not set?")
    return text


def _time_option(help_text: str) -> Any:
    text = f"{help_text}: 2026-10-12T07:00:00Z, or 2h for two hours ago."
    return typer.Option(metavar="TIME", parser=time_parser(), help=text)


Account = Annotated[str, typer.Argument(help="The account's id.")]
AccountFilter = Annotated[str | None, typer.Option("--account", "-a", help="Only this account.")]
WebhookId = Annotated[str, typer.Argument(help="The webhook's id.")]
EventFilter = Annotated[
    str | None, typer.Option(help="Only this type, or a prefix like invoice.*.")
]
Since = Annotated[str | None, _time_option("From this time")]
Until = Annotated[str | None, _time_option("Before this time")]
Limit = Annotated[int, number_option("How many to show, newest first; 0 for all.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Settings file, instead of ./hookwell.toml."),
]
