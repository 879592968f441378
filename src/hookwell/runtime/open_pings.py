"""Limits the pings that are waiting for a response, so that no account can use them all."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from hookwell.domain.errors import Unavailable


class OpenPings:
    def __init__(self, limit: int) -> None:
        self._free = limit
        self._open = Counter[int]()  # by account

    @contextmanager
    def one_more(self, account_pk: int) -> Iterator[None]:
        """Counts one open ping. An account may open one while it has fewer open than are free."""
        if self._open[account_pk] >= self._free:
            raise Unavailable("Too many pings are waiting for a response. Try again shortly.")
        self._open[account_pk] += 1
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1
            self._open -= Counter([account_pk])  # this also removes a count of zero
