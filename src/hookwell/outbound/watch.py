"""Ends a transfer at its deadline, or when the answer's body lags behind its status."""

import asyncio
import time

import pycurl

MULTI_FAILED = 11  # a callback failed, and the multi handle will refuse all further work

_LOOK_SECONDS = 0.25


class Watch:
    """Most transfers are over before anyone need look, so they share one timer until then."""

    def __init__(self) -> None:
        self._young: set[_Watched] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def run(self, multi: pycurl.AsyncCurlMulti, curl: pycurl.Curl, deadline: float) -> bool:
        """Returns whether the deadline passed without a status."""
        watched = _Watched(multi, curl, deadline)
        if deadline - time.monotonic() <= _LOOK_SECONDS:
            watched.look_later()
        else:
            self._young.add(watched)
            if self._timer is None:
                self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._hand_over)
        try:
            await watched.running
        except asyncio.CancelledError:
            # Removing a handle cancels its future, whether this watch did it or a new multi.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            if not watched.cut_short:
                raise pycurl.error(MULTI_FAILED, "the multi handle was replaced") from None
        finally:
            self._young.discard(watched)
            if watched.timer:
                watched.timer.cancel()
        return watched.timed_out

    def _hand_over(self) -> None:
        self._timer = None
        while self._young:
            self._young.pop().look_later()


class _Watched:
    timer: asyncio.TimerHandle | None = None
    cut_short = False
    timed_out = False
    _had_status = False

    def __init__(self, multi: pycurl.AsyncCurlMulti, curl: pycurl.Curl, deadline: float) -> None:
        self._multi = multi
        self._curl = curl
        self._deadline = deadline
        self.running = multi.add_handle(curl)

    def look_later(self) -> None:
        delay = min(_LOOK_SECONDS, self._deadline - time.monotonic())
        self.timer = asyncio.get_running_loop().call_later(delay, self._look)

    def _look(self) -> None:
        if self.running.done():
            return
        status = final_status(self._curl)
        overdue = time.monotonic() >= self._deadline
        # A failure's body is worth one more look, as its start is kept.
        if overdue or (status is not None and (status < 300 or self._had_status)):
            self.cut_short, self.timed_out = True, status is None
            self._multi.remove_handle(self._curl)
        else:
            self._had_status = status is not None
            self.look_later()


def final_status(curl: pycurl.Curl) -> int | None:
    # Set as soon as the status line is in, even if the transfer then ends in an error.
    status: int = curl.getinfo(pycurl.RESPONSE_CODE)
    return status if status >= 200 or status == 101 else None
