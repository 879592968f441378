"""Keeps credentials out of the log when a server quotes them in its answer."""

import json
from collections.abc import Iterable
from functools import partial

HIDDEN = "[hidden]"

_SHORTEST = 4  # hiding less would garble ordinary words
_TELLING_LENGTH = 16


def hide(text: str, secrets: Iterable[str]) -> str:
    """A secret is known by its start, as the kept part of an answer may end in the middle of it."""
    for secret in secrets:
        if len(secret) >= _SHORTEST and ("\\" in text or secret[:_TELLING_LENGTH] in text):
            # They may all start alike, so the one that the text has most of goes first.
            for spelling in sorted(_spellings(secret), key=partial(_extent_in, text), reverse=True):
                text = _hide_one(text, spelling)
    return text


def _spellings(secret: str) -> list[str]:
    """As it is, and as the various encoders write it in JSON."""
    in_json = [json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (False, True)]
    return list(dict.fromkeys([secret, *in_json, *(one.replace("/", "\\/") for one in in_json)]))


def _extent_in(text: str, secret: str) -> int:
    found = text.find(secret[:_TELLING_LENGTH])
    return sum(map(str.__eq__, secret, text[found:])) if found >= 0 else 0


def _hide_one(text: str, secret: str) -> str:
    start, kept, at = secret[:_TELLING_LENGTH], [], 0
    while (found := text.find(start, at)) >= 0:
        kept.append(text[at:found])
        at = found + len(secret)
    return HIDDEN.join([*kept, text[at:]])
