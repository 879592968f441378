"""Tells an outage on Hookwell's side apart from failures of the endpoints themselves.

A failure on Hookwell's side must not use up a delivery's retries or pause its webhook. The executor
reports most such faults directly, for example when the name servers fail. A failure to connect
looks the same whichever side is down. It counts as Hookwell's fault when it hits several unrelated
webhooks that were working, and no request gets through meanwhile.

Only the lanes that have met the fault back off, so a wrong diagnosis delays no other webhook.
`docs/design/guarantees.md` gives the rule for users.
"""

import math

from hookwell.domain.delivery.timing import ClockReading
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.http.outcomes import NAME_SERVERS_FAIL, Outcome
from hookwell.domain.records import CannotSend, Webhook
from hookwell.domain.times import MINUTE

_UNRELATED = 5  # It is an outage if this many accounts fail to connect, each to a different host.
# This many are enough if they are a majority of the hosts that have ever responded.
_FEWEST_UNRELATED = 2
_WORKED_WITHIN = 10 * MINUTE
_FORGOTTEN_SECONDS = 30
_NO_CONNECTIONS = "no connection gets through the network or the egress proxy"


class _Cause:
    """One thing on Hookwell's side that can fail."""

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
    """A name server outage, which ends only when an affected endpoint gets an outcome.

    Other endpoints prove nothing, because their addresses may be cached or need no lookup.
    """

    def __init__(self) -> None:
        super().__init__()
        self.affected: set[EndpointKey] = set()

    def end(self, now: ClockReading) -> None:
        super().end(now)
        self.affected.clear()


class _Connections(_Cause):
    """An outage of the network or the egress proxy."""

    def __init__(self) -> None:
        super().__init__()
        self._last_response = ClockReading(0, -math.inf)  # When the last response arrived.
        self._failed: dict[int, str] = {}  # The hosts that have failed since then, by account.
        # These stop growing once a majority of the hosts would be more than `_UNRELATED`.
        self._known_endpoints: set[EndpointKey] = set()
        self._known_hosts: set[str] = set()

    def note_response(self, endpoint: EndpointKey, now: ClockReading) -> None:
        self._last_response = now
        if self._failed:
            self.end(now)
        if len(self._known_hosts) < 2 * _UNRELATED and endpoint not in self._known_endpoints:
            self._known_endpoints.add(endpoint)
            self._known_hosts.add(endpoint.host_key)

    def note_failure(
        self, webhook: Webhook, failing_since: int | None, started: float, now: ClockReading
    ) -> bool:
        """Notes a failure to connect. Returns whether an outage on Hookwell's side caused it."""
        # A webhook or an attempt that failed while others got through is no evidence of an outage.
        recently = max(self._last_response.wall, now.wall - _WORKED_WITHIN)
        was_working = failing_since is None or failing_since > recently
        if was_working and started >= self._last_response.monotonic and not self.fault:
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
        """Notes a fault that is certainly Hookwell's, such as a dead executor."""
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
        """Returns whether Hookwell's own outage caused this outcome. Call it for every outcome."""
        if webhook.endpoint_key in self._name_servers.affected:
            self._name_servers.end(now)
        if outcome.not_connected:
            return self._connections.note_failure(webhook, failing_since, started, now)
        if outcome.responded:
            self._connections.note_response(webhook.endpoint_key, now)
        self._other.fault = None
        return False

    def review(self, now: ClockReading) -> None:
        """Ends an outage that no recent attempt has confirmed, as when the queue is empty."""
        for cause in self._causes:
            if cause.fault and now.monotonic - cause.seen_at > self._timeout + _FORGOTTEN_SECONDS:
                cause.end(now)
