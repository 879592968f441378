"""Validates numbers that users type, and formats counts for messages."""

import re


def is_whole_number(text: str, *, signs: str = "", most_digits: int | None = None) -> bool:
    """Returns whether the text is only ASCII digits, after at most one character from `signs`.

    Call this before `int` or pydantic, which also accept 1_0, +1 and digits of other scripts.
    """
    digits = text[1:] if text.startswith(tuple(signs)) else text
    return digits.isascii() and digits.isdigit() and len(digits) <= (most_digits or len(digits))


def is_decimal_number(text: str, *, signs: str = "", most_digits: int | None = None) -> bool:
    """Is like `is_whole_number`, but allows a fraction. `float` alone would also accept nan."""
    whole = re.sub(r"\.[0-9]+\Z", "", text)
    return is_whole_number(whole, signs=signs, most_digits=most_digits)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
