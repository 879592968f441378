from dataclasses import dataclass

from hookwell.domain.clocks import SteadyClock
from hookwell.domain.delivery.counters import Meter
from hookwell.domain.vault import Vault
from hookwell.evaluator.client import Evaluator
from hookwell.executor.executors import Executors
from hookwell.outbound.dns.resolver import Resolver
from hookwell.outbox_store.database import Outbox
from hookwell.runtime.authentication import Authenticator
from hookwell.runtime.open_pings import OpenPings
from hookwell.runtime.publisher import Publisher
from hookwell.runtime.sending_state import SendingState
from hookwell.runtime.signals import Signals
from hookwell.settings import Settings
from hookwell.store.db.database import Database
from hookwell.store.log.deliveries import View


@dataclass(frozen=True)
class Context:
    """The parts of a running server that actions and background loops work with."""

    settings: Settings
    clock: SteadyClock
    database: Database
    vault: Vault
    resolver: Resolver
    executor: Executors
    evaluator: Evaluator
    signals: Signals
    sending: SendingState
    authenticator: Authenticator
    publisher: Publisher
    meter: Meter
    outbox: Outbox | None
    open_pings: OpenPings

    def view(self) -> View:
        cannot_send = self.sending.cannot_send is not None
        return View(self.settings.policy, self.clock(), cannot_send)
