"""Keeps credentials out of the log when a server quotes them in its response."""

import json
from collections.abc import Iterable
from functools import partial

HIDDEN = "[hidden]"

_MIN_SECRET_LENGTH = 4  # hiding shorter secrets would garble ordinary words
_PREFIX_LENGTH = 16


def hide(text: str, secrets: Iterable[str]) -> str:
    """Replaces each secret in the text with a placeholder.

    A secret is recognised by its first characters, because the stored part of a response may end in
    the middle of it.
    """
    candidates = [
        spelling
        for secret in secrets
        if len(secret) >= _MIN_SECRET_LENGTH and ("\\" in text or secret[:_PREFIX_LENGTH] in text)
        for spelling in _spellings(secret)
    ]
    kept = []
    while found := [at for one in candidates if (at := text.find(one[:_PREFIX_LENGTH])) >= 0]:
        before, text = text[: min(found)], text[min(found) :]
        # Several secrets may start alike, so choose the one that matches the most characters.
        starting = (one for one in candidates if text.startswith(one[:_PREFIX_LENGTH]))
        quoted = max(starting, key=partial(_matching_characters, text))
        kept.append(before)
        text = text[len(quoted) :]
    return HIDDEN.join([*kept, text])


def _spellings(secret: str) -> list[str]:
    """Returns the secret itself, and the ways in which JSON encoders write it."""
    in_json = [json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (False, True)]
    return list(dict.fromkeys([secret, *in_json, *(one.replace("/", "\\/") for one in in_json)]))


def _matching_characters(text: str, secret: str) -> int:
    return sum(map(str.__eq__, secret, text))
