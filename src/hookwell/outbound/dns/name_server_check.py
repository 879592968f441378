"""Distinguishes a failure of Hookwell's own name servers from a failure of one customer's zone.

Both look the same to a lookup. So when a lookup fails or is slow, the name servers get a control
question. Working name servers answer it, whatever the state of any customer's zone.
"""

import asyncio
import math
import secrets
import time

from hookwell.outbound.dns.lookups import Lookups

_GAP_SECONDS = 0.25  # between questions, however many lookups fail
_USUAL_ANSWER_SECONDS = 0.4


class ControlQuestion:
    def __init__(self, lookups: Lookups, ask_at: float) -> None:
        self.ask_at = ask_at
        self.task = asyncio.create_task(self._ask(lookups))  # returns whether it was answered

    @property
    def went_unanswered(self) -> bool:
        """Whether the question has failed, or has been open longer than an answer usually takes."""
        if self.task.done():
            return not self.task.result()
        return time.monotonic() - self.ask_at > _USUAL_ANSWER_SECONDS

    async def _ask(self, lookups: Lookups) -> bool:
        await asyncio.sleep(self.ask_at - time.monotonic())
        # A random name is in no cache, and the DNSSEC signatures of .com do not let a resolver
        # infer that it does not exist. So only a name server that can reach the internet can
        # answer.
        return await lookups.name_servers_answer(f"dns-check-{secrets.token_hex(8)}.com.")


class NameServerCheck:
    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._newest: ControlQuestion | None = None
        self._open: set[asyncio.Task[bool]] = set()

    def ask(self) -> ControlQuestion:
        """Returns a question that is still unsent, because a sent one may predate an outage.

        Several lookups share the question, so its task must not be cancelled.
        """
        now, last_at = time.monotonic(), self._newest.ask_at if self._newest else -math.inf
        if self._newest is None or last_at <= now:
            self._newest = ControlQuestion(self._lookups, max(now, last_at + _GAP_SECONDS))
            self._open.add(self._newest.task)
            self._newest.task.add_done_callback(self._open.discard)
        return self._newest

    def close(self) -> None:
        for task in self._open:
            task.cancel()
