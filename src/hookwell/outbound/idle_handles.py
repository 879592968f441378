"""The handles that wait to be used again, each for the TLS settings that it was made with."""

from collections import OrderedDict

from hookwell.outbound.handles import Handle
from hookwell.outbound.own_tls import OwnTls

_MAX_HANDLES = 512  # of each of the two kinds


class IdleHandles:
    def __init__(self) -> None:
        self._plain: list[Handle] = []
        self._by_tls = OrderedDict[OwnTls, list[Handle]]()  # the longest unused first
        self._count_by_tls = 0

    def take(self, tls: OwnTls | None) -> Handle | None:
        if tls is None:
            return self._plain.pop() if self._plain else None
        if (handles := self._by_tls.get(tls)) is None:
            return None
        if len(handles) == 1:
            del self._by_tls[tls]
        self._count_by_tls -= 1
        return handles.pop()

    def keep(self, handle: Handle, tls: OwnTls | None) -> None:
        if tls is None:
            self._plain.append(handle)
            surplus = self._plain.pop() if len(self._plain) > _MAX_HANDLES else None
        else:
            self._by_tls.setdefault(tls, []).append(handle)
            self._by_tls.move_to_end(tls)
            self._count_by_tls += 1
            is_full = self._count_by_tls > _MAX_HANDLES
            surplus = self.take(next(iter(self._by_tls))) if is_full else None
        if surplus:
            surplus.curl.close()

    def close(self) -> None:
        for tls in (None, *self._by_tls):
            while handle := self.take(tls):
                handle.curl.close()
