"""Whole numbers as the values of options and arguments."""

import re
from typing import Any

import typer

from hookwell.domain.errors import quoted


def whole_number(given: str | int, least: int = 0, most: int | None = None) -> int:
    """Digits alone. `int`, which Typer would use, also takes 1_0, +1 and other scripts' digits."""
    if not re.fullmatch("[0-9]{1,18}", str(given)):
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
