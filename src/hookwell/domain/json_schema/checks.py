"""What a checking process can be asked. Run as a module, this is that process."""

import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from hookwell.domain.json_schema.schema import Schema

_compiled = lru_cache(maxsize=256)(Schema)


def verdicts(pairs: Sequence[tuple[str, bytes]]) -> list[bool]:
    """For each schema's text and data, whether the data fits."""
    return [_compiled(text).accepts(data) for text, data in pairs]


def complaint(text: str, data: bytes) -> tuple[str, str | None]:
    """The message and the field, for data that does not fit."""
    refusal = _compiled(text).refusal(data, "data")
    return refusal.message, refusal.field


def _serve() -> None:
    """Until the input ends, as it does when the server dies."""
    os.nice(5)
    functions: dict[str, Callable[..., object]] = {"verdicts": verdicts, "complaint": complaint}
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(functions[name](*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            del arguments  # or a whole batch would stay in memory until the next has been read


if __name__ == "__main__":
    _serve()
