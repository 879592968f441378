from dataclasses import dataclass

from hookwell.actions.authentication import Authenticator
from hookwell.actions.publishing import Publisher
from hookwell.actions.signals import Signals
from hookwell.domain.clocks import SteadyClock
from hookwell.domain.metering import Meter
from hookwell.domain.slots import Slots
from hookwell.domain.vault import Vault
from hookwell.outbound.resolver import Resolver
from hookwell.outbound.sender import Sender
from hookwell.settings import Settings
from hookwell.store.database import Database
from hookwell.store.deliveries import View
from hookwell.store.outbox import Outbox


@dataclass(frozen=True)
class Context:
    """The parts of a running server that actions and background loops work with."""

    settings: Settings
    clock: SteadyClock
    database: Database
    vault: Vault
    resolver: Resolver
    sender: Sender
    signals: Signals
    authenticator: Authenticator
    publisher: Publisher
    meter: Meter
    outbox: Outbox | None
    ping_slots: Slots

    def view(self) -> View:
        return View(self.settings.inactive_error, self.clock())
