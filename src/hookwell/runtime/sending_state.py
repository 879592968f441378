"""Whether Hookwell can send, as far as this process knows."""

from hookwell.domain.records import CannotSend


class SendingState:
    def __init__(self) -> None:
        self.here: CannotSend | None = None  # the dispatcher keeps this up to date
        self.elsewhere: CannotSend | None = None  # and the heartbeat this, for all other nodes

    @property
    def cannot_send(self) -> CannotSend | None:
        return min(filter(None, (self.here, self.elsewhere)), default=None)
