"""Detects typographic spaces and quotes, which come with text that is copied from a web page."""

import re
import unicodedata

_SPACES = "\xa0\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff"
_QUOTES = "\u2018\u2019\u201c-\u201e"
_LOOKALIKE = re.compile(f"(?P<space>[{_SPACES}])|[{_QUOTES}]")


def lookalike_hint(line: str) -> str:
    """Returns a hint for a syntax error in this line, or "" if it has no such character."""
    found = _LOOKALIKE.search(line)
    if not found:
        return ""
    character = f"{unicodedata.name(found[0]).lower()} (U+{ord(found[0]):04X})"
    plain = "spaces" if found["space"] else "quotation marks"
    return f" The line has the character {character}. Use plain {plain}."
