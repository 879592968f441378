"""Keeps credentials out of the log when a server quotes them in its answer."""

from collections.abc import Iterable

HIDDEN = "[hidden]"

_SHORTEST = 4  # hiding less would garble ordinary words
_TELLING_LENGTH = 16


def hide(text: str, secrets: Iterable[str]) -> str:
    """A secret is known by its start, as the kept part of an answer may end in the middle of it."""
    for secret in secrets:
        if len(secret) >= _SHORTEST:
            in_json = secret.replace("/", "\\/")  # as some encoders write it
            text = _hide_one(text, in_json if "\\/" in text else secret)
            text = _hide_one(text, secret)
    return text


def _hide_one(text: str, secret: str) -> str:
    start, kept, at = secret[:_TELLING_LENGTH], [], 0
    while (found := text.find(start, at)) >= 0:
        kept.append(text[at:found])
        at = found + len(secret)
    return HIDDEN.join([*kept, text[at:]])
