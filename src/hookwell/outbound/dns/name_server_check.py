"""Tells a failure of our own name servers from a failure of one customer's zone.

Both look the same to a lookup. So when one fails or is slow, the name servers get a control
question, which working ones answer whatever state any customer's zone is in.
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
        self.task = asyncio.create_task(self._ask(lookups))  # gives whether it was answered

    @property
    def went_unanswered(self) -> bool:
        """Whether it has failed, or has been open for longer than an answer takes."""
        if self.task.done():
            return not self.task.result()
        return time.monotonic() - self.ask_at > _USUAL_ANSWER_SECONDS

    async def _ask(self, lookups: Lookups) -> bool:
        await asyncio.sleep(self.ask_at - time.monotonic())
        # No cache has a random name, and .com's signatures let no resolver infer that it is
        # missing. So only a name server that still reaches the internet can answer.
        return await lookups.get_an_answer(f"dns-check-{secrets.token_hex(8)}.com.")


class NameServerCheck:
    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._newest: ControlQuestion | None = None
        self._open: set[asyncio.Task[bool]] = set()

    def ask(self) -> ControlQuestion:
        """A question that has yet to be sent, as an earlier one may predate an outage.

        It is shared, so its task must not be cancelled.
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
