"""Recognises cells that a spreadsheet or a database dump has rewritten.

An apostrophe marks a value that is meant as it is. Export puts one before every value that looks
rewritten, and before one that a spreadsheet would run as a formula.
"""

import re

from hookwell.domain.errors import quoted

_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_REFORMATTED = (
    r"[0-9]+[.,]0+"  # 1007.0
    r"|[0-9]{1,3}(?:[.,'][0-9]{3})+(?:[.,]0+)?"  # 1,007
    r"|[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]+"  # 1.007E+03
    rf"|[0-9]{{1,2}}-(?:{_MONTH})|(?:{_MONTH})-[0-9]{{2}}"  # 3-Jan, for 1-3
)
_NO_VALUE = r"NULL|\\N|None|[Nn]a[Nn]|#N/A|#(?:REF|VALUE|NUM|DIV/0)!|#NAME\?"

# An apostrophe also stands in place of an empty text. A spreadsheet that expects semicolons
# starts cells inside ours too, after ; or a line break.
_START = r"(?:\A|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['" ]*[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_ODD_CELL = rf"(?='*(?:[\t\r\n]|(?:{_REFORMATTED}|{_NO_VALUE})?\Z))"
_DIGITS = r"[0-9]+\Z"  # people mark these as text with an apostrophe, though we need none
_TO_GUARD = re.compile(rf"{_START}{_FORMULA}|\A{_ODD_CELL}|\A(?='+{_DIGITS})")
_GUARDED = re.compile(rf"{_START}'{_FORMULA}|\A'{_ODD_CELL}|\A'(?='*{_DIGITS})")
_IF_MEANT = "If it is meant as it is, put ' before it."


def guarded(text: str) -> str:
    return _TO_GUARD.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARDED.sub("", cell)


def check_is_a_value(cell: str) -> None:
    if re.fullmatch(_NO_VALUE, cell):
        raise ValueError(
            f"{cell} is how a program writes a missing value. Fill the cell in, or leave it "
            f"empty. {_IF_MEANT}"
        )


def check_not_reformatted(cell: str, *, is_secret: bool) -> None:
    """For a column of texts that may be all digits."""
    if re.fullmatch(rf'{_REFORMATTED}|=".*"', cell):
        raise ValueError(
            f"{'this' if is_secret else quoted(cell)} looks as if a spreadsheet has reformatted "
            f"or rounded it. Format the column as text, and enter it again. {_IF_MEANT}"
        )
