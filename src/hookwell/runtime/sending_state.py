"""Tracks whether Hookwell is able to send, as far as this process knows."""

from hookwell.domain.records import CannotSend


class SendingState:
    def __init__(self) -> None:
        self.here: CannotSend | None = None  # The dispatcher sets this for this node.
        self.elsewhere: CannotSend | None = None  # The heartbeat sets this for the other nodes.

    @property
    def cannot_send(self) -> CannotSend | None:
        return min(filter(None, (self.here, self.elsewhere)), default=None)
