"""Tells a column that can be skipped, such as `remarks`, from a known one under another name."""

import difflib
import re
from collections.abc import Sequence

from hookwell.domain.errors import quoted

# What other senders call these. Skipping one would change what is sent, or to whom.
_OTHER_NAMES = {
    "secret": r"secret|signing|hmac|token|(^|_|api)keys?($|_)",
    "headers": r"header",
    "auth": r"passw|user_?name|credential|(^|_)o?auth(?!or)|authori[sz]|bearer",
    "tls": r"cert|(^|_)(ssl|m?tls|ca)($|_)",
    "events": r"event|topic|subscri|trigger|(^|_)types($|_)",
    "filter": r"filter|condition|channels",
    "template": r"template|transform",
    "status": r"active|abled|paused|deleted|archived|suspended|^state$|(webhook|endpoint)_?status",
    "rate_limit": r"throttl|(^|_)rate($|_)",
    "retry_schedule": r"retr(y|ies)",
    "timeout": r"timeout",
    "id": r"^((webhook|endpoint|hook)_?)?(uu|gu)?id$",
}


def check_skippable(unknown: Sequence[str], known: Sequence[str]) -> None:
    """Raises ValueError for an unknown column that resembles a known one."""
    for name in unknown:
        meant = difflib.get_close_matches(name[:50], known, n=1, cutoff=0.8)
        meant += [column for column, pattern in _OTHER_NAMES.items() if re.search(pattern, name)]
        if meant:
            raise ValueError(
                f"{quoted(name)} is not a known column. Did you mean {meant[0]}? "
                "Rename it, or take it out."
            )
