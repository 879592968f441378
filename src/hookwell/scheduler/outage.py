"""Tells an outage on Hookwell's side from failures that are the endpoints' own."""

from typing import Literal, NamedTuple

from hookwell.domain.http.orders import Stage
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import parse_url
from hookwell.domain.records import CannotSend, Webhook
from hookwell.domain.times import MINUTE
from hookwell.scheduler.moment import Moment

# So many accounts, on so many hosts, must fail at the same stage while nothing passes it.
WITNESSES = 5

_WORKED_WITHIN = 10 * MINUTE
_REASONS: dict[Stage, str] = {
    "lookup": "the name servers fail for every host",
    "connection": "the network or the egress proxy lets no connection through",
}


class _Cause(NamedTuple):
    fault: CannotSend
    seen_at: float


class OutageDetector:
    def __init__(self, timeout: float) -> None:
        self._unseen_seconds = timeout + 30
        self._hosts: dict[Stage, dict[int, str]] = {stage: {} for stage in _REASONS}  # by account
        self._causes: dict[Stage | Literal["fault"], _Cause] = {}

    @property
    def cannot_send(self) -> CannotSend | None:
        return min(cause.fault for cause in self._causes.values()) if self._causes else None

    def note_fault(self, reason: str, now: Moment) -> None:
        """One that is Hookwell's beyond doubt."""
        self._note("fault", reason, now)

    def is_ours(
        self, outcome: Outcome, webhook: Webhook, failing_since: int | None, now: Moment
    ) -> bool:
        """Learns from every outcome. Returns whether this one is due to an outage here."""
        # Each stage has its own proof, as cached addresses outlast the name servers.
        if outcome.looked_up:
            self._end("lookup")
        if outcome.status_code is not None:
            self._end("connection")
        if (stage := outcome.stopped_at) is None:
            self._causes.pop("fault", None)
            return False
        if stage not in self._causes:
            hosts = self._hosts[stage]
            host = parse_url(webhook.url).host
            was_working = failing_since is None or now.wall - failing_since < _WORKED_WITHIN
            if was_working and host not in hosts.values():
                hosts.setdefault(webhook.account_pk, host)
            if len(hosts) < WITNESSES:
                return False
        self._note(stage, _REASONS[stage], now)
        return True

    def review(self, now: Moment) -> None:
        """With nothing left to try, nothing shows that an outage goes on."""
        for name, cause in list(self._causes.items()):
            if now.steady - cause.seen_at > self._unseen_seconds:
                self._end(name)

    def _note(self, name: Stage | Literal["fault"], reason: str, now: Moment) -> None:
        since = self._causes[name].fault.since if name in self._causes else now.wall
        self._causes[name] = _Cause(CannotSend(since, reason), now.steady)

    def _end(self, name: Stage | Literal["fault"]) -> None:
        self._causes.pop(name, None)
        if name != "fault":
            self._hosts[name].clear()
