"""Whole numbers as the values of options and arguments."""

from typing import Any

import typer

from hookwell.domain.errors import quoted
from hookwell.domain.numbers import is_whole_number


def whole_number(given: str | int, least: int = 0, most: int | None = None) -> int:
    """A parser for Typer, whose own is as lenient as `int`."""
    if not is_whole_number(str(given), most_digits=18):
        raise typer.BadParameter(f"{quoted(given)} is not a whole number such as 10.")
    if int(given) < least:
        raise typer.BadParameter(f"Give at least {least}.")
    if most is not None and int(given) > most:
        raise typer.BadParameter(f"Give at most {most}.")
    return int(given)


def number_option(meaning: str, least: int = 0, most: int | None = None) -> Any:
    return typer.Option(
        metavar="N", parser=lambda given: whole_number(given, least, most), help=meaning
    )
