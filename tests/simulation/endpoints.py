"""Simulates customers' endpoints, and records the requests that reach them."""

import heapq
import math
import zlib
from dataclasses import dataclass

from hookwell.domain.delivery.cycles import Claim
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.times import SECOND

HANGS = math.inf


def meets_filters(event_id):
    return zlib.crc32(event_id.encode()) % 3 > 0


@dataclass(eq=False)
class Request:
    claim: Claim
    revision: int  # The revision of the webhook that it was made for.
    at: float
    ended_at: float
    outcome: Outcome
    wall: int  # When it began, on the wall clock, which may jump.
    may_be_repeated: bool = False  # A fault hit its node before its result was stored.
    outlasts_a_stop: bool = False  # Its timeout is longer than the server's.

    @property
    def succeeded(self):
        return self.outcome.error is None


class Endpoint:
    """Responds after `seconds`, and deterministically fails about one in `fails` attempts."""

    def __init__(self, seconds=0.005, fails=0):
        self.seconds, self.fails = seconds, fails
        self.reachable = True
        # The longest waits before a request is written. Attempts share the fetch of a token.
        self.lookup_seconds = self.token_seconds = self.handshake_seconds = 0
        self.token_at = -math.inf
        self.webhook = None
        self.requests = []

    @property
    def has_long_waits(self):
        return bool(self.lookup_seconds or self.token_seconds or self.handshake_seconds)

    def answer(self, claim, now, timeout):
        if self.seconds >= timeout:
            return Outcome(round(timeout * SECOND), error="timed out", timed_out=True)
        draw = zlib.crc32(f"{claim.event_id} {claim.attempts}".encode())
        failed = self.fails and draw % self.fails == 0
        took = round(self.seconds * SECOND)
        return Outcome(took, 500, "failed") if failed else Outcome(took, 200)


class LimitedEndpoint(Endpoint):
    """A leaky bucket, which responds with 429 when it is full."""

    def __init__(self, rate, burst, retry_after):
        super().__init__()
        self.rate, self.burst, self.retry_after = rate, burst, retry_after
        self._level = self._filled_at = 0

    def answer(self, claim, now, timeout):
        self._level = max(0, self._level - (now - self._filled_at) * self.rate)
        self._filled_at = now
        if self._level + 1 > self.burst + 1e-9 or not self.rate:
            return Outcome(5, 429, "refused", retry_after=self.retry_after * SECOND, throttled=True)
        self._level += 1
        return super().answer(claim, now, timeout)


class VariedEndpoint(Endpoint):
    """Takes as long as `draw` says for a request at that time, whatever the load."""

    def __init__(self, draw, fails=0):
        super().__init__(fails=fails)
        self.draw = draw

    def answer(self, claim, now, timeout):
        self.seconds = self.draw(now)
        return super().answer(claim, now, timeout)


class PooledEndpoint(Endpoint):
    """Has a fixed number of workers. Other requests wait in a queue, or get a 503 if it `sheds`."""

    def __init__(self, workers, draw, sheds=False):
        super().__init__()
        self.draw, self.sheds = draw, sheds
        self._free_at = [0] * workers  # A heap.

    def keep_workers(self, count):
        self._free_at = sorted(self._free_at)[-count:]

    def answer(self, claim, now, timeout):
        if self.sheds and self._free_at[0] > now + 0.001:
            return Outcome(2, 503, "overloaded")
        done_at = max(now, self._free_at[0]) + self.draw(now)
        heapq.heapreplace(self._free_at, done_at)
        self.seconds = done_at - now
        return super().answer(claim, now, timeout)
