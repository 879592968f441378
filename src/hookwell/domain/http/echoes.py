"""Keeps credentials out of the log when a server quotes them in its answer."""

import json
from collections.abc import Iterable
from functools import partial

HIDDEN = "[hidden]"

_SHORTEST = 4  # hiding less would garble ordinary words
_TELLING_LENGTH = 16


def hide(text: str, secrets: Iterable[str]) -> str:
    """A secret is known by its start, as the kept part of an answer may end in the middle of it."""
    suspects = [
        spelling
        for secret in secrets
        if len(secret) >= _SHORTEST and ("\\" in text or secret[:_TELLING_LENGTH] in text)
        for spelling in _spellings(secret)
    ]
    kept = []
    while found := [at for one in suspects if (at := text.find(one[:_TELLING_LENGTH])) >= 0]:
        before, text = text[: min(found)], text[min(found) :]
        # Several may start alike, so take the one that the text has most of.
        starting = (one for one in suspects if text.startswith(one[:_TELLING_LENGTH]))
        quoted = max(starting, key=partial(_extent_in, text))
        kept.append(before)
        text = text[len(quoted) :]
    return HIDDEN.join([*kept, text])


def _spellings(secret: str) -> list[str]:
    """As it is, and as the various encoders write it in JSON."""
    in_json = [json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (False, True)]
    return list(dict.fromkeys([secret, *in_json, *(one.replace("/", "\\/") for one in in_json)]))


def _extent_in(text: str, secret: str) -> int:
    return sum(map(str.__eq__, secret, text))
