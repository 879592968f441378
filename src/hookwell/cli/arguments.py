"""The arguments and options that several commands share, and the parsers for their values."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from hookwell.domain.errors import Invalid, quoted
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.times import format_instant, parse_duration, parse_instant, system_clock


def whole_number(given: str | int, minimum: int = 0, maximum: int | None = None) -> int:
    """Parses a whole number. Typer's own parser also accepts forms such as `1_0` and `+1`."""
    if not is_whole_number(str(given), most_digits=18):
        raise typer.BadParameter(f"{quoted(given)} is not a whole number such as 10.")
    if int(given) < minimum:
        raise typer.BadParameter(f"The value must be at least {minimum}.")
    if maximum is not None and int(given) > maximum:
        raise typer.BadParameter(f"The value must be at most {maximum}.")
    return int(given)


def number_option(help_text: str, minimum: int = 0, maximum: int | None = None) -> Any:
    return typer.Option(
        metavar="N", parser=lambda given: whole_number(given, minimum, maximum), help=help_text
    )


def time_parser(*, ahead: bool = False) -> Callable[[str], str]:
    """Returns a parser that accepts either a timestamp or a duration.

    A duration is counted back from now, or forward from now if `ahead` is true.
    """
    sign, example = (1, "two hours from now") if ahead else (-1, "two hours ago")

    def parse(text: str) -> str:
        try:
            return format_instant(max(0, system_clock() + sign * parse_duration(text)))
        except Invalid:
            pass
        try:
            return format_instant(parse_instant(text, "time"))
        except Invalid as error:
            raise typer.BadParameter(
                f"{error} You can also give a duration, such as 2h for {example}."
            ) from None

    return parse


def non_empty_option(help_text: str, *names: str) -> Any:
    """Returns an option that limits what a command acts on, and rejects an empty value.

    An unset shell variable would otherwise make the command act on everything.
    """
    return typer.Option(*names, metavar="TEXT", parser=_not_empty, help=help_text)


def _not_empty(text: str) -> str:
    if not text.strip():
        raise typer.BadParameter("The value is empty. Check that your shell variable is set.")
    return text


def _time_option(help_text: str) -> Any:
    text = f"{help_text}, such as 2026-10-12T07:00:00Z, or 2h for two hours ago."
    return typer.Option(metavar="TIME", parser=time_parser(), help=text)


Account = Annotated[str, typer.Argument(help="The account's id.")]
AccountFilter = Annotated[
    str | None, typer.Option("--account", "-a", help="Limit to this account.")
]
WebhookId = Annotated[str, typer.Argument(help="The webhook's id.")]
EventFilter = Annotated[
    str | None, typer.Option(help="Limit to this event type, or to a prefix such as invoice.*.")
]
Since = Annotated[str | None, _time_option("Start at this time")]
Until = Annotated[str | None, _time_option("End before this time")]
Limit = Annotated[int, number_option("How many to show, newest first. 0 shows all.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help="The settings file to read instead of ./hookwell.toml."
    ),
]
