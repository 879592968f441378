"""Tells an outage on Hookwell's side from failures that are the endpoints' own.

Most faults on this side are reported as such. A failure to connect is not, as it looks the same
whichever side is down. It counts as ours when it hits several unrelated webhooks that were working,
and no request gets through.
"""

import math

from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.http.outcomes import NAME_SERVERS_FAIL, Outcome
from hookwell.domain.records import CannotSend, Webhook
from hookwell.domain.times import MINUTE

_UNRELATED = 5  # accounts, each on a host of its own
_FEWEST_UNRELATED = 2  # if they are most of the hosts that have ever answered
_WORKED_WITHIN = 10 * MINUTE
_FORGOTTEN_SECONDS = 30
_NO_CONNECTIONS = "the network or the egress proxy lets no connection through"


class _Cause:
    """One thing on this side that may be out."""

    def __init__(self) -> None:
        self.fault: CannotSend | None = None
        self.seen_at = self.ended_at = -math.inf

    def note(self, reason: str, now: ClockReading) -> None:
        self.fault = CannotSend(self.fault.since if self.fault else now.wall, reason)
        self.seen_at = now.monotonic

    def end(self, now: ClockReading) -> None:
        if self.fault:
            self.fault, self.ended_at = None, now.monotonic


class _NameServers(_Cause):
    """Addresses that are cached or need no lookup outlast the name servers, and prove nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.affected: set[EndpointKey] = set()

    def end(self, now: ClockReading) -> None:
        super().end(now)
        self.affected.clear()


class _Connections(_Cause):
    def __init__(self) -> None:
        super().__init__()
        self._answered = ClockReading(0, -math.inf)  # when a request last was
        self._failed: dict[int, str] = {}  # the hosts that have failed since, by account
        # Kept only while there are so few that most of them are fewer than `_UNRELATED`.
        self._known_endpoints: set[EndpointKey] = set()
        self._known_hosts: set[str] = set()

    def note_answer(self, endpoint: EndpointKey, now: ClockReading) -> None:
        self._answered = now
        if self._failed:
            self.end(now)
        if len(self._known_hosts) < 2 * _UNRELATED and endpoint not in self._known_endpoints:
            self._known_endpoints.add(endpoint)
            self._known_hosts.add(endpoint.host_key)

    def note_failure(
        self, webhook: Webhook, failing_since: int | None, started: float, now: ClockReading
    ) -> bool:
        """Returns whether it is due to an outage here."""
        # A webhook or an attempt that failed while others got through has a fault of its own.
        recently = max(self._answered.wall, now.wall - _WORKED_WITHIN)
        was_working = failing_since is None or failing_since > recently
        if was_working and started >= self._answered.monotonic and not self.fault:
            host = webhook.endpoint_key.host_key
            if host not in self._failed.values():
                self._failed.setdefault(webhook.account_pk, host)
        known = len(self._known_hosts.intersection(self._failed.values()))
        most = max(_FEWEST_UNRELATED, len(self._known_hosts) // 2 + 1)
        if len(self._failed) >= _UNRELATED or known >= most:
            self.note(_NO_CONNECTIONS, now)
            return True
        return started < self.ended_at

    def end(self, now: ClockReading) -> None:
        super().end(now)
        self._failed.clear()


class OutageDetector:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._name_servers, self._connections = _NameServers(), _Connections()
        self._other = _Cause()
        self._causes = (self._other, self._name_servers, self._connections)

    @property
    def cannot_send(self) -> CannotSend | None:
        return min((cause.fault for cause in self._causes if cause.fault), default=None)

    def note_fault(
        self, reason: str, now: ClockReading, endpoint: EndpointKey | None = None
    ) -> None:
        """One that is Hookwell's beyond doubt, such as a dead executor."""
        if reason == NAME_SERVERS_FAIL:
            if endpoint:
                self._name_servers.affected.add(endpoint)
            self._name_servers.note(reason, now)
        else:
            self._other.note(reason, now)

    def is_ours(
        self,
        outcome: Outcome,
        webhook: Webhook,
        failing_since: int | None,
        started: float,
        now: ClockReading,
    ) -> bool:
        """Learns from every outcome. Returns whether this one is due to an outage here."""
        if webhook.endpoint_key in self._name_servers.affected:
            self._name_servers.end(now)
        if outcome.not_connected:
            return self._connections.note_failure(webhook, failing_since, started, now)
        if outcome.responded:
            self._connections.note_answer(webhook.endpoint_key, now)
        self._other.fault = None
        return False

    def review(self, now: ClockReading) -> None:
        """With nothing left to try, nothing shows that an outage goes on."""
        for cause in self._causes:
            if cause.fault and now.monotonic - cause.seen_at > self._timeout + _FORGOTTEN_SECONDS:
                cause.end(now)
