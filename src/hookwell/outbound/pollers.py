"""Watches libcurl's sockets behind one descriptor, which is all that the event loop sees.

Each request has its socket watched and unwatched, which would be dear on the loop itself.
"""

import contextlib
import select
import selectors
import sys

# libcurl and the selectors module both use 1 for reading and 2 for writing.
READ_OR_WRITE = selectors.EVENT_READ | selectors.EVENT_WRITE


class PortablePoller:
    def __init__(self) -> None:
        self.watched: dict[int, float] = {}  # the priority of each socket
        self._selector = selectors.DefaultSelector()

    def fileno(self) -> int:
        return self._selector.fileno()

    def watch(self, socket: int, events: int, priority: float) -> None:
        self.unwatch(socket)
        self._selector.register(socket, events)
        self.watched[socket] = priority

    def unwatch(self, socket: int) -> None:
        if self.watched.pop(socket, None) is not None:
            self._selector.unregister(socket)

    def ready(self) -> list[int]:
        return [key.fd for key, _ in self._selector.select(0)]

    def close(self) -> None:
        self._selector.close()


if sys.platform == "linux":
    _EPOLL_EVENTS = (0, select.EPOLLIN, select.EPOLLOUT, select.EPOLLIN | select.EPOLLOUT)

    class Poller:
        """A pooled socket stays registered until it is closed or has an event, saving a call."""

        def __init__(self) -> None:
            self.watched: dict[int, float] = {}
            self._epoll = select.epoll()

        def fileno(self) -> int:
            return self._epoll.fileno()

        def watch(self, socket: int, events: int, priority: float) -> None:
            try:
                self._epoll.modify(socket, _EPOLL_EVENTS[events])
            except FileNotFoundError:
                self._epoll.register(socket, _EPOLL_EVENTS[events])
            self.watched[socket] = priority

        def unwatch(self, socket: int) -> None:
            self.watched.pop(socket, None)

        def ready(self) -> list[int]:
            ready = []
            for socket, _ in self._epoll.poll(0):
                if socket in self.watched:
                    ready.append(socket)
                else:
                    with contextlib.suppress(OSError):  # it may just have been closed
                        self._epoll.unregister(socket)
            return ready

        def close(self) -> None:
            self._epoll.close()

else:
    Poller = PortablePoller
