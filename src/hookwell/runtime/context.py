"""Defines `Context`, the first argument of every action."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial

from hookwell.domain.access import Caller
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
from hookwell.store.db.sharing import Requester
from hookwell.store.log.deliveries import ReadContext


@dataclass(frozen=True)
class Context:
    """The parts of a running server that actions and background loops use.

    Background loops get the server's own context. Each API or portal request gets a copy in
    `request.state.context`, whose `database` and `outbox` are bound to that request. So an action
    needs no code of its own for fair sharing or for checking that the token is still valid.

    The shared parts, such as `authenticator` and `publisher`, keep the server's own database
    handle. Their queries serve many requests, and are charged to none.
    """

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

    def for_tenant(self, tenant: Hashable) -> "Context":
        """Returns a context whose transactions wait for connections as this tenant."""
        return self._on_behalf_of(replace(self.database.requester, tenant=tenant))

    def for_caller(self, caller: Caller) -> "Context":
        """Returns a context that checks the caller's token again before each transaction."""
        check_token = partial(self.authenticator.confirm, caller)
        return self._on_behalf_of(replace(self.database.requester, check_token=check_token))

    def _on_behalf_of(self, requester: Requester) -> "Context":
        outbox = self.outbox.on_behalf_of(requester) if self.outbox else None
        return replace(self, database=self.database.on_behalf_of(requester), outbox=outbox)

    def view(self) -> ReadContext:
        cannot_send = self.sending.cannot_send is not None
        return ReadContext(self.settings.policy, self.clock(), cannot_send)
