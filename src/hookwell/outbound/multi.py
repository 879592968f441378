"""Runs libcurl's transfers, and its pool of connections, on the event loop."""

import asyncio
import math
import selectors
import time

import pycurl

MULTI_FAILED = 11  # a callback failed, and the multi handle will refuse all further work

Ending = tuple[int, str]  # libcurl's error code and text

_NO_ERROR: Ending = (0, "")
# Both ways, libcurl and the selectors module use 1 for reading and 2 for writing.
_READ_OR_WRITE = selectors.EVENT_READ | selectors.EVENT_WRITE


class Multi:
    def __init__(self, max_connections: int) -> None:
        self._loop = asyncio.get_running_loop()
        self._max_connections = max_connections
        self._running: dict[pycurl.Curl, asyncio.Future[Ending]] = {}
        self._timer: asyncio.Handle | None = None
        self._timer_at = self._wanted_at = math.inf
        # Each request has its socket watched and unwatched, which is dear on the loop itself.
        self._sockets = selectors.DefaultSelector()
        self._watched: dict[int, int] = {}
        self._loop.add_reader(self._sockets.fileno(), self._serve_sockets)
        self._multi = self._new_multi()
        self.made_at = time.monotonic()  # it knows no address that it was given before

    def start(self, curl: pycurl.Curl) -> asyncio.Future[Ending]:
        ending = self._running[curl] = self._loop.create_future()
        try:
            self._multi.add_handle(curl)
        except pycurl.error as error:
            self._start_over(error)
        return ending

    def end(self, curl: pycurl.Curl, how: Ending = _NO_ERROR) -> None:
        """Does nothing if it has ended already. Never call it from one of libcurl's callbacks."""
        if curl in self._running:
            try:
                self._multi.remove_handle(curl)
            except pycurl.error as error:
                self._start_over(error)
            else:
                _settle(self._running.pop(curl), how)

    def close(self) -> None:
        self._drop_all("the server is stopping")
        if self._timer:
            self._timer.cancel()
        self._loop.remove_reader(self._sockets.fileno())
        self._sockets.close()

    def _new_multi(self) -> pycurl.CurlMulti:
        multi = pycurl.CurlMulti()
        multi.setopt(pycurl.M_MAXCONNECTS, self._max_connections)
        multi.setopt(pycurl.M_SOCKETFUNCTION, self._on_socket)
        multi.setopt(pycurl.M_TIMERFUNCTION, self._on_timer)
        return multi

    def _start_over(self, error: pycurl.error) -> None:
        self._drop_all(str(error))
        self._multi, self.made_at = self._new_multi(), time.monotonic()

    def _drop_all(self, reason: str) -> None:
        self._multi.close()
        while self._watched:
            self._sockets.unregister(self._watched.popitem()[0])
        while self._running:
            _settle(self._running.popitem()[1], (MULTI_FAILED, reason))

    def _on_socket(self, what: int, socket: int, *_: object) -> None:
        if self._watched.pop(socket, 0):
            self._sockets.unregister(socket)
        if events := what & _READ_OR_WRITE:
            self._sockets.register(socket, events)
            self._watched[socket] = events

    def _on_timer(self, milliseconds: int) -> None:
        self._wanted_at = math.inf if milliseconds < 0 else time.monotonic() + milliseconds / 1000
        if self._wanted_at < self._timer_at:  # a later time is seen to when the timer fires
            self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = self._wanted_at
        self._timer = self._loop.call_later(self._timer_at - time.monotonic(), self._serve_timer)

    def _serve_timer(self) -> None:
        self._timer, self._timer_at = None, math.inf
        if self._wanted_at <= time.monotonic():
            self._wanted_at = math.inf
            self._act([(pycurl.SOCKET_TIMEOUT, 0)])
        elif self._wanted_at < math.inf:
            self._set_timer()

    def _serve_sockets(self) -> None:
        self._act([(key.fd, events) for key, events in self._sockets.select(0)])

    def _act(self, ready: list[tuple[int, int]]) -> None:
        try:
            for socket, events in ready:
                self._multi.socket_action(socket, events)
            _, finished, failed = self._multi.info_read()
        except pycurl.error as error:
            self._start_over(error)
            return
        for curl in finished:
            self.end(curl)
        for curl, code, text in failed:
            self.end(curl, (code, text))


def _settle(ending: asyncio.Future[Ending], how: Ending) -> None:
    if not ending.cancelled():
        ending.set_result(how)
