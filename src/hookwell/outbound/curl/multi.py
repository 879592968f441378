"""Runs libcurl's multi handle, with all transfers and pooled connections, on the event loop."""

import asyncio
import math
import selectors
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import pycurl

from hookwell.outbound.timing import Alarm, TimeSlice

MULTI_FAILED = 11  # a callback failed, and the multi handle rejects all further work

OnEnd = Callable[[int, str], None]  # receives libcurl's error code and text

_LEFTOVER_SECONDS = 0.05
# libcurl and the selectors module both use 1 for reading and 2 for writing.
_READ_OR_WRITE = selectors.EVENT_READ | selectors.EVENT_WRITE


class Multi:
    """Drives all transfers, and serves their sockets by priority.

    libcurl has at most `max_connections` connections, and keeps one for reuse only while it has at
    most `max_kept`. To make room, it closes the connection that has been idle longest. If none were
    idle, a transfer would have to wait, so `max_connections` must exceed the number of transfers.
    """

    def __init__(self, max_connections: int, max_kept: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._max_connections, self._max_kept = max_connections, max_kept
        self._running: dict[pycurl.Curl, OnEnd] = {}
        self._added: list[float] = []  # the priorities of the transfers that have not begun
        self._alarm = Alarm(self._serve_timer)
        self._leftover_alarm = Alarm(self._serve_sockets)
        # The event loop watches only this selector, which watches libcurl's sockets. That lets this
        # class choose the order in which ready sockets are served.
        self._selector = selectors.DefaultSelector()
        self._priorities: dict[int, float] = {}  # of the watched sockets
        # The ready sockets that have not been served, oldest first. Each has the earliest time at
        # which it can have become ready.
        self._ready: dict[int, float] = {}
        self._polled_at = time.monotonic()
        # pycurl does not say which transfer a socket belongs to. So a socket gets the priority of
        # the transfers that libcurl was working on when it first asked to watch the socket.
        self._acting_for = math.inf
        self._loop.add_reader(self._selector.fileno(), self._serve_sockets)
        self._multi = self._new_multi()

    def add(self, curl: pycurl.Curl, priority: float, on_end: OnEnd) -> None:
        """Adds a transfer. It begins with `run_added`, or else in the next pass of the loop."""
        if not self._added:
            self._alarm.fire_by(0)
        self._added.append(priority)
        self._running[curl] = on_end
        try:
            self._multi.add_handle(curl)
        except pycurl.error as error:
            self._start_over(error)

    def run_added(self) -> int:
        """Begins the transfers that were added, and returns how many there were."""
        added, self._added = self._added, []
        if added:
            self._act([(pycurl.SOCKET_TIMEOUT, min(added))])
        return len(added)

    def end(self, curl: pycurl.Curl, code: int = 0, text: str = "") -> None:
        """Ends a transfer if it is still running. Never call this from a libcurl callback."""
        if curl in self._running:
            try:
                self._multi.remove_handle(curl)
            except pycurl.error as error:
                self._start_over(error)
            else:
                self._running.pop(curl)(code, text)

    def most_urgent_unserved(self) -> float | None:
        """Returns the lowest priority value among the ready sockets that have not been served."""
        return min(map(self._priorities.__getitem__, self._ready), default=None)

    def catch_up(self) -> float:
        """Serves sockets for one time slice. Returns the time up to which all have been served."""
        self._serve_sockets()
        return next(iter(self._ready.values()), self._polled_at)

    def disconnect_if_idle(self) -> bool:
        """Closes all connections, unless a transfer is running. Returns whether it did."""
        if self._running:
            return False
        self._drop_all()
        self._multi = self._new_multi()
        return True

    def close(self) -> None:
        """Drops the running transfers without calling their callbacks."""
        self._drop_all()
        self._alarm.cancel()
        self._leftover_alarm.cancel()
        self._loop.remove_reader(self._selector.fileno())
        self._selector.close()

    def _new_multi(self) -> pycurl.CurlMulti:
        multi = pycurl.CurlMulti()
        multi.setopt(pycurl.M_MAX_TOTAL_CONNECTIONS, self._max_connections)
        multi.setopt(pycurl.M_MAXCONNECTS, self._max_kept)
        # Turn off HTTP/2 multiplexing, so that a connection has one request and one priority.
        multi.setopt(pycurl.M_PIPELINING, pycurl.PIPE_NOTHING)
        multi.setopt(pycurl.M_SOCKETFUNCTION, self._on_socket)
        return multi

    def _start_over(self, error: pycurl.error) -> None:
        """Fails all transfers and replaces the multi handle, which is unusable after an error."""
        dropped = self._drop_all()
        self._multi = self._new_multi()
        for on_end in dropped:
            on_end(MULTI_FAILED, str(error))

    def _drop_all(self) -> list[OnEnd]:
        self._multi.close()
        for socket in list(self._priorities):
            self._unwatch(socket)
        dropped, self._running = self._running, {}
        return list(dropped.values())

    def _on_socket(self, what: int, socket: int, _multi: object, _data: object) -> None:
        events, is_watched = what & _READ_OR_WRITE, socket in self._priorities
        if events and is_watched:
            self._selector.modify(socket, events)
        elif events:
            self._selector.register(socket, events)
            self._priorities[socket] = self._acting_for
        elif is_watched:
            self._unwatch(socket)

    def _unwatch(self, socket: int) -> None:
        self._selector.unregister(socket)
        del self._priorities[socket]
        self._ready.pop(socket, None)

    def _serve_timer(self) -> None:
        if not self.run_added():
            self._act([(pycurl.SOCKET_TIMEOUT, math.inf)])

    def _serve_sockets(self) -> None:
        before, self._polled_at = self._polled_at, time.monotonic()
        for key, _ in self._selector.select(0):
            self._ready.setdefault(key.fd, before)
        self._act(self._ready_in_serving_order())
        if self._ready:  # the loop calls back for the remaining sockets only while they stay ready
            self._leftover_alarm.fire_by(time.monotonic() + _LEFTOVER_SECONDS)

    def _ready_in_serving_order(self) -> Iterator[tuple[int, float]]:
        """Alternates between the most urgent and the oldest socket, so that none is starved."""
        ready, priorities = self._ready, self._priorities
        by_age = list(ready)
        by_priority = sorted(by_age, key=priorities.__getitem__)
        time_slice = TimeSlice()
        for socket in chain.from_iterable(zip(by_priority, by_age, strict=True)):
            if ready.pop(socket, None) is not None:
                yield socket, priorities[socket]
                if time_slice.is_over():
                    return

    def _act(self, sockets: Iterable[tuple[int, float]]) -> None:
        try:
            for socket, self._acting_for in sockets:
                self._multi.socket_action(socket, 0)
            _, finished, failed = self._multi.info_read()
        except pycurl.error as error:
            self._start_over(error)
            return
        for curl in finished:
            self.end(curl)
        for curl, code, text in failed:
            self.end(curl, code, text)
        # Asking once here is cheaper than libcurl's timer callback, which runs for every request.
        if (milliseconds := self._multi.timeout()) >= 0:
            self._alarm.fire_by(time.monotonic() + milliseconds / 1000)
