"""Runs libcurl's transfers, and its pool of connections, on the event loop."""

import asyncio
import math
import selectors
import time
from collections.abc import Callable
from itertools import chain

import pycurl

from hookwell.outbound.timing import SLICE_SECONDS, Alarm

MULTI_FAILED = 11  # a callback failed, and the multi handle will refuse all further work

OnEnd = Callable[[int, str], None]  # is given libcurl's error code and text

# Both ways, libcurl and the selectors module use 1 for reading and 2 for writing.
_READ_OR_WRITE = selectors.EVENT_READ | selectors.EVENT_WRITE
_LEFTOVER_SECONDS = 0.05


class Multi:
    def __init__(self, max_connections: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._max_connections = max_connections
        self._running: dict[pycurl.Curl, OnEnd] = {}
        self._alarm = Alarm(self._serve_timer)
        self._timer_at = math.inf
        # Each request has its socket watched and unwatched, which is dear on the loop itself.
        self._sockets = selectors.DefaultSelector()
        self._priorities: dict[int, float] = {}  # of the sockets that are watched
        self._ready: dict[int, int] = {}  # the events of sockets yet to be served, oldest first
        # pycurl does not say whose a socket is. So it gets the priority of the transfer that
        # libcurl was working on when it asked for the socket to be watched.
        self._acting_for = math.inf
        self._loop.add_reader(self._sockets.fileno(), self._serve_sockets)
        self._multi = self._new_multi()
        self.made_at = time.monotonic()  # it knows no address that it was given before

    def start(self, curl: pycurl.Curl, priority: float, on_end: OnEnd) -> None:
        """The transfer may end before this returns."""
        self._running[curl] = on_end
        try:
            self._multi.add_handle(curl)
        except pycurl.error as error:
            self._start_over(error)
        else:
            self._act(pycurl.SOCKET_TIMEOUT, 0, priority)
            self._alarm.ring_by(self._timer_at)

    def end(self, curl: pycurl.Curl, code: int = 0, text: str = "") -> None:
        """Does nothing if it has ended already. Never call it from one of libcurl's callbacks."""
        if curl in self._running:
            try:
                self._multi.remove_handle(curl)
            except pycurl.error as error:
                self._start_over(error)
            else:
                self._alarm.ring_by(self._timer_at)
                self._running.pop(curl)(code, text)

    def most_urgent_unserved(self) -> float | None:
        """The lowest priority among the transfers that could go on, but have had to wait."""
        return min(map(self._priorities.__getitem__, self._ready), default=None)

    def close(self) -> None:
        """Drops the transfers that are running, and tells nobody."""
        self._drop_all()
        self._alarm.cancel()
        self._loop.remove_reader(self._sockets.fileno())
        self._sockets.close()

    def _new_multi(self) -> pycurl.CurlMulti:
        multi = pycurl.CurlMulti()
        multi.setopt(pycurl.M_MAXCONNECTS, self._max_connections)
        multi.setopt(pycurl.M_SOCKETFUNCTION, self._on_socket)
        multi.setopt(pycurl.M_TIMERFUNCTION, self._on_timer)
        return multi

    def _start_over(self, error: pycurl.error) -> None:
        dropped = self._drop_all()
        self._multi, self.made_at = self._new_multi(), time.monotonic()
        for on_end in dropped:
            on_end(MULTI_FAILED, str(error))

    def _drop_all(self) -> list[OnEnd]:
        self._multi.close()
        while self._priorities:
            self._sockets.unregister(self._priorities.popitem()[0])
        self._ready.clear()
        dropped, self._running = self._running, {}
        return list(dropped.values())

    def _on_socket(self, what: int, socket: int, *_: object) -> None:
        if self._priorities.pop(socket, None) is not None:
            self._sockets.unregister(socket)
            self._ready.pop(socket, None)
        if events := what & _READ_OR_WRITE:
            self._sockets.register(socket, events)
            self._priorities[socket] = self._acting_for

    def _on_timer(self, milliseconds: int) -> None:
        self._timer_at = math.inf if milliseconds < 0 else time.monotonic() + milliseconds / 1000

    def _serve_timer(self) -> None:
        if self._timer_at <= time.monotonic():
            self._timer_at = math.inf
            self._act(pycurl.SOCKET_TIMEOUT, 0, math.inf)
        if self._ready:
            self._serve_sockets()
        self._alarm.ring_by(self._timer_at)

    def _serve_sockets(self) -> None:
        """The most urgent and the longest waiting take turns, so that none waits for good."""
        ready, priorities = self._ready, self._priorities
        for key, events in self._sockets.select(0):
            ready[key.fd] = events
        by_age = list(ready)
        by_priority = sorted(by_age, key=priorities.__getitem__)
        until = time.monotonic() + SLICE_SECONDS
        for socket in chain.from_iterable(zip(by_priority, by_age, strict=True)):
            if events := ready.pop(socket, 0):
                self._act(socket, events, priorities[socket])
                if time.monotonic() > until:
                    break
        # The loop calls again for those that are left, but only if they are still ready.
        self._alarm.ring_by(min(self._timer_at, until + _LEFTOVER_SECONDS if ready else math.inf))

    def _act(self, socket: int, events: int, priority: float) -> None:
        self._acting_for = priority
        try:
            self._multi.socket_action(socket, events)
            _, finished, failed = self._multi.info_read()
        except pycurl.error as error:
            self._start_over(error)
            return
        for curl in finished:
            self.end(curl)
        for curl, code, text in failed:
            self.end(curl, code, text)
