"""Numbers as people type and read them."""

import re


def is_whole_number(text: str, *, signs: str = "", most_digits: int | None = None) -> bool:
    """Whether the text is ASCII digits alone, after at most one of the characters in `signs`.

    Ask this before `int` or pydantic, which also take 1_0, +1 and the digits of other scripts.
    """
    digits = text[1:] if text.startswith(tuple(signs)) else text
    return digits.isascii() and digits.isdigit() and len(digits) <= (most_digits or len(digits))


def is_decimal_number(text: str, *, signs: str = "", most_digits: int | None = None) -> bool:
    """The same, with an optional fraction after a point. `float` would also take nan."""
    whole = re.sub(r"\.[0-9]+\Z", "", text)
    return is_whole_number(whole, signs=signs, most_digits=most_digits)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
