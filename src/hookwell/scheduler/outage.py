"""Tells an outage on Hookwell's side from failures that are the endpoints' own.

A request passes two stages that depend on this side: the lookup and the connection. A stage is out
when it fails for several unrelated webhooks that were working, and no request passes it. Each has
its own evidence, since cached addresses outlast the name servers.
"""

import math

from hookwell.domain.http.orders import Stage
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import parse_url
from hookwell.domain.records import CannotSend, Webhook
from hookwell.domain.times import MINUTE
from hookwell.scheduler.moment import Moment

_UNRELATED = 5  # accounts, each on a host of its own
_WORKED_WITHIN = 10 * MINUTE
_AFTERMATH_SECONDS = 5  # after an outage, an attempt may still join a lookup begun during it
_FORGOTTEN_SECONDS = 30
_REASONS: dict[Stage, str] = {
    "lookup": "the name servers fail for every host",
    "connection": "the network or the egress proxy lets no connection through",
}


class _Cause:
    """The evidence that one thing on this side is out."""

    def __init__(self) -> None:
        self.fault: CannotSend | None = None
        self.seen_at = self.ended_at = -math.inf
        self.passed = Moment(0, -math.inf)  # when a request last got past this stage
        self.hosts: dict[int, str] = {}  # that have failed since, by account
        self.first_failed = -math.inf  # when the first of those attempts started
        self._related: set[str] = set()  # domains whose hosts count as one

    def note(self, reason: str, now: Moment) -> None:
        self.fault = CannotSend(self.fault.since if self.fault else now.wall, reason)
        self.seen_at = now.steady

    def add(self, account_pk: int, host: str, started: float) -> None:
        if not self.hosts:
            self.first_failed = started
        name = _domain(host) if _domain(host) in self._related else host
        if name not in self.hosts.values():
            self.hosts.setdefault(account_pk, name)

    def count_by_domain(self, now: Moment) -> None:
        """While other requests get through, a domain's hosts may just share a name server."""
        by_domain = {_domain(host): account_pk for account_pk, host in self.hosts.items()}
        self._related |= by_domain.keys()
        self.hosts = {account_pk: domain for domain, account_pk in by_domain.items()}
        if len(self.hosts) < _UNRELATED:
            self._end(now)

    def note_passed(self, now: Moment) -> None:
        self.passed = now
        self.forget(now)

    def forget(self, now: Moment) -> None:
        self._end(now)
        self.hosts.clear()
        self._related.clear()

    def _end(self, now: Moment) -> None:
        if self.fault:
            self.fault, self.ended_at = None, now.steady


def _domain(host: str) -> str:
    return ".".join(host.rstrip(".").split(".")[-2:])


class OutageDetector:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._stages = {stage: _Cause() for stage in _REASONS}
        self._certain = _Cause()  # for faults that need no evidence
        self._causes = (self._certain, *self._stages.values())

    @property
    def cannot_send(self) -> CannotSend | None:
        return min((cause.fault for cause in self._causes if cause.fault), default=None)

    def note_fault(self, reason: str, now: Moment) -> None:
        """One that is Hookwell's beyond doubt, such as a dead executor."""
        self._certain.note(reason, now)

    def is_ours(
        self,
        outcome: Outcome,
        webhook: Webhook,
        failing_since: int | None,
        started: float,
        now: Moment,
    ) -> bool:
        """Learns from every outcome. Returns whether this one is due to an outage here."""
        lookup = self._stages["lookup"]
        if outcome.looked_up and started >= lookup.first_failed:
            lookup.note_passed(now)
        if outcome.status_code is not None:
            self._stages["connection"].note_passed(now)
            if lookup.hosts:
                lookup.count_by_domain(now)
        if outcome.stopped_at is None:
            self._certain.fault = None
            return False

        cause = self._stages[outcome.stopped_at]
        # A webhook or an attempt that failed while others got through has a fault of its own.
        recently = max(cause.passed.wall, now.wall - _WORKED_WITHIN)
        was_working = failing_since is None or failing_since > recently
        if was_working and started >= cause.passed.steady and len(cause.hosts) < _UNRELATED:
            cause.add(webhook.account_pk, parse_url(webhook.url).host, started)
        if len(cause.hosts) == _UNRELATED:
            cause.note(_REASONS[outcome.stopped_at], now)
            return True
        return started < cause.ended_at + _AFTERMATH_SECONDS

    def review(self, now: Moment) -> None:
        """With nothing left to try, nothing shows that an outage goes on."""
        for cause in self._causes:
            if cause.fault and now.steady - cause.seen_at > self._timeout + _FORGOTTEN_SECONDS:
                cause.forget(now)
