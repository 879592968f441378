"""A simple in-memory model of one webhook's deliveries, to compare the real store with."""

from dataclasses import dataclass

MINUTE, HOUR = 60_000, 3_600_000
SCHEDULE = [MINUTE, 5 * MINUTE]
PAUSE_AFTER = 2
MOST_EXTRA = 20


@dataclass
class Delivery:
    due_at: int | None
    status: str = "pending"
    attempts: int = 0
    extra: int = 0  # How many of those attempts were extra.
    kept_due_at: int | None = None  # Set while its next attempt is an extra one.
    delivered_at: int | None = None
    logged: int = 0
    inactive: bool | None = False  # None where that depends on whether a sweep came first
    run: int = 0
    in_flight: bool = False
    erased: bool = False
    # The webhook's successes when this run's first attempt began.
    successes_before: int | None = None

    @property
    def attempts_left(self):
        scheduled = self.attempts - self.extra
        return max(1, len(SCHEDULE) + 1 - scheduled) if self.status == "pending" else 0


@dataclass
class Flight:
    delivery: Delivery
    number: int
    run: int
    url: str
    successes_before: int


class Model:
    def __init__(self, url):
        self.url = url
        self.status, self.pause_reason, self.failures = "active", None, 0
        self.notices = self.successes = 0
        self.deliveries = {}
        self.skipped, self.erased = set(), set()
        self.holds = {}  # the start and end of each, by id
        self.being_cancelled = set()  # the events that running cancellations select
        self.cancelled_events, self.cancels_events = set(), False  # for all webhooks

    def publish(self, event_id, now):
        if self.status == "active":
            self.deliveries[event_id] = Delivery(due_at=now)
        elif self.status == "paused":
            self.skipped.add(event_id)

    def start_due(self, now):
        """Starts the attempts that are due, and returns them by event id."""
        flights = {}
        if any(start <= now < end for start, end in self.holds.values()):
            return flights
        for event_id, one in self.deliveries.items():
            if one.status != "pending" or one.due_at > now or one.in_flight:
                continue
            if event_id in self.being_cancelled:
                self._cancel(one)
            else:
                one.in_flight = True
                flights[event_id] = Flight(one, one.attempts + 1, one.run, self.url, self.successes)
        return flights

    def finish(self, flight, status_code, now):
        one, current = flight.delivery, flight.url == self.url
        one.logged += 1
        if status_code == 200:
            one.delivered_at = one.delivered_at or now
        if flight.run != one.run:
            return
        halted, one.attempts, one.in_flight = one.status != "pending", flight.number, False
        kept, one.kept_due_at = one.kept_due_at, None
        one.extra += kept is not None
        if status_code == 200:
            one.status, one.due_at, one.inactive = "delivered", None, False
            if current and not halted:
                self.failures, self.successes = 0, self.successes + 1
        elif not halted:
            if current and one.successes_before is None:
                one.successes_before = flight.successes_before
            counts = current and one.successes_before == self.successes
            self._fail(one, gone=status_code == 410 and current, counts=counts, kept=kept, now=now)
        else:
            one.inactive = None if one.erased else one.status != "cancelled"

    def _fail(self, one, gone, counts, kept, now):
        one.inactive = False
        if not gone and kept is not None:
            one.due_at = kept
            return
        if not gone and one.attempts - one.extra <= len(SCHEDULE):
            one.due_at = now + SCHEDULE[one.attempts - one.extra - 1]
            return
        one.status, one.due_at = "failed", None
        self.failures += counts
        if gone or (counts and self.failures >= PAUSE_AFTER):
            self.pause("gone" if gone else "failures")
            self.notices += 1

    def crash(self):
        for one in self.deliveries.values():
            one.in_flight = False

    def pause(self, reason="manual"):
        if self.status == "active":
            self.status, self.pause_reason = "paused", reason
            self._halt()

    def resume(self):
        if self.status == "paused":
            self.status, self.pause_reason, self.failures = "active", None, 0

    def delete(self):
        self.status = "deleted"
        self._halt()

    def erase(self, event_id):
        self.erased.add(event_id)
        if one := self.deliveries.get(event_id):
            one.erased, one.inactive = True, None
            if one.status == "pending":
                one.status, one.due_at, one.in_flight = "failed", None, False

    def finish_cancelling(self):
        for event_id in sorted(self.being_cancelled):
            if event_id in self.skipped:
                self.skipped.remove(event_id)
                self.deliveries[event_id] = Delivery(None, "failed", erased=event_id in self.erased)
            one = self.deliveries.get(event_id)
            if one and one.status != "delivered" and not one.erased:
                self._cancel(one)
        if self.cancels_events:
            self.cancelled_events |= self.being_cancelled
        self.being_cancelled = set()

    def _cancel(self, one):
        one.status, one.due_at, one.in_flight = "cancelled", None, False
        one.inactive = None if one.inactive else one.inactive

    def retry_now(self, one, now):
        """Returns whether it is allowed."""
        if one.status != "pending" or one.due_at <= now or one.extra >= MOST_EXTRA:
            return False
        one.kept_due_at, one.due_at = one.due_at, now
        return True

    def recover(self, now):
        """Recovers an active webhook's events of all time. Returns how many it sends."""
        missed = self.skipped - self.erased
        count = len(missed)
        for event_id, one in self.deliveries.items():
            if one.delivered_at or one.erased or event_id in self.cancelled_events:
                continue
            if one.status == "failed":
                self._start_again(one, replay=True, now=now)
                count += 1
            else:
                count += self.retry_now(one, now)
        self.deliveries |= {event_id: Delivery(due_at=now) for event_id in sorted(missed)}
        self.skipped -= missed
        return count

    def send_again(self, event_id, replay, now):
        """Returns whether it is allowed."""
        one = self.deliveries[event_id]
        if one.erased or event_id in self.being_cancelled:
            return False
        stuck = one.status == "pending" and now > one.due_at + HOUR and not one.in_flight
        if self.status != "active" or (one.status == "pending" and not stuck):
            return False
        self._start_again(one, replay, now)
        return True

    def _start_again(self, one, replay, now):
        one.status, one.due_at, one.run = "pending", now, one.run + 1
        one.successes_before = one.kept_due_at = None
        if replay:
            one.attempts = one.extra = 0

    def _halt(self):
        for one in self.deliveries.values():
            if one.status == "pending":
                one.status, one.due_at, one.inactive, one.in_flight = "failed", None, True, False
