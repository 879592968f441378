"""Shares a worker's slots fairly between accounts.

A slot is the right to have one request open. A free slot goes to the waiting account that has used
the least slot time recently. Past usage decays over about ten seconds. A slow or hanging endpoint
therefore needs no special handling: its attempts are expensive, so its account waits longer.

A slot cannot be taken back, and nobody knows in advance which attempt will hang. So some slots are
always kept free. A small *reserve* is set apart (one slot in 14), and the others are given out
as follows:

- An account that uses no slot may acquire any free one.
- While more than half are free, an account may acquire another if it leaves as many slots of that
  first half as it is using. One account can thus get a quarter of the slots, and the next account
  finds just as many.
- In the second half, an account may grow only in proportion to the slot time of its finished
  attempts. An endpoint that hangs finishes few attempts. The last eighth of the slots is only for
  accounts that use none.

The reserve is for accounts whose last attempt took less than a second. The more recent that attempt
was, the more of the reserve is open to the account. If thousands of endpoints hang at once, they
have responded less recently than an endpoint that still works, so they cannot empty the reserve. An
account may use one more reserved slot for each eighth of a second in which its attempts have run
back to back. A short burst of quick attempts therefore shares one TLS connection.
"""

import heapq
import itertools
import math
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")  # What waits for a slot. In the scheduler, this is a lane.

# Each 32 KiB of event data uses an extra slot, so that slots limit memory as well as sockets.
_BYTES_PER_SLOT = 32 * 1024

_RESERVE_PART = 14  # One slot in this many belongs to the reserve.
_FIRST_SLOTS_PART = 8  # One in this many of the others is kept for accounts that use no slot.
_USED_PER_EXTRA_SLOT = 2.0  # The slot-seconds of usage that allow one more slot in the second half.
_QUICK_SECONDS = 1.0
# The whole reserve is open to an account for this long after a quick attempt. Each time that the
# attempt's age doubles, a twelfth of the reserve closes.
_FRESH_SECONDS, _DOUBLINGS = 0.125, 12
# For each slot that an account uses, it must leave this many of the reserve free.
_RESERVE_PER_SLOT_IN_USE = 8
# Another slot usually means another TLS handshake, which is not worth it for a short burst.
_RUN_SECONDS_PER_SLOT_IN_USE = 0.125

_DECAY_SECONDS = 10.0  # The time constant with which past usage decays.
_NEGLIGIBLE_USAGE = 0.5  # In slot-seconds.
# The usage of this many accounts is remembered after their last lane is released.
_MAX_REMEMBERED = 20_000


class AccountUsage(Generic[T]):
    """One account's use of slots, and the items that are waiting for a slot."""

    __slots__ = (
        "entry",
        "in_use",
        "lanes",
        "last_started",
        "pk",
        "quick",
        "run",
        "used",
        "used_at",
        "waiting",
    )

    def __init__(self, pk: int) -> None:
        self.pk = pk
        self.lanes = 0
        self.in_use = 0
        self.used = self.used_at = 0.0  # Slot-seconds used, decayed up to the time `used_at`.
        self.last_started = -math.inf  # The latest start time among its finished attempts.
        self.quick = False
        self.run = 0.0  # For how many seconds its latest attempts have run back to back.
        self.waiting: dict[T, None] = {}  # These are served round-robin.
        self.entry: _Entry[T] | None = None  # Its current entry in a heap. Older ones are ignored.

    def usage(self, now: float) -> float:
        return self.used and self.used * math.exp((self.used_at - now) / _DECAY_SECONDS)


class SlotGrant(NamedTuple, Generic[T]):
    account: AccountUsage[T]
    slots: int
    reserved: bool
    since: float


# A heap entry: the usage rank, whether the account has a backlog, a falling counter that puts the
# newest first, and the account.
_Entry = tuple[float, bool, int, AccountUsage[T]]


class Slots(Generic[T]):
    """A worker's slots. Times are seconds on the monotonic clock."""

    def __init__(self, size: int, timeout: float) -> None:
        self._timeout = timeout
        self._reserve = max(1, size // _RESERVE_PART)
        self._reserve_used = 0
        self._free = size - self._reserve
        self._half, self._kept_for_first_slots = self._free // 2, self._free // _FIRST_SLOTS_PART
        self._accounts: dict[int, AccountUsage[T]] = {}
        self._without_lanes: dict[int, AccountUsage[T]] = {}  # Oldest first.
        self._want_first_slot: list[_Entry[T]] = []  # A heap of accounts that use no slot.
        self._want_more_slots: list[_Entry[T]] = []  # A heap of accounts that use some.
        self._for_the_reserve: dict[AccountUsage[T], None] = {}
        # Every waiting account, and whether it has a backlog.
        self._backlogged: dict[AccountUsage[T], bool] = {}
        self._newest_first = itertools.count(0, -1)

    @property
    def scarce(self) -> bool:
        return self._free <= self._half

    @property
    def accounts_waiting(self) -> int:
        return len(self._backlogged)

    def join(self, account_pk: int) -> AccountUsage[T]:
        """Registers one more lane of this account, and returns the account's usage."""
        if (account := self._accounts.get(account_pk)) is None:
            account = self._accounts[account_pk] = AccountUsage(account_pk)
        self._without_lanes.pop(account_pk, None)
        account.lanes += 1
        return account

    def leave(self, account: AccountUsage[T]) -> None:
        account.lanes -= 1
        if not account.lanes:
            self._without_lanes[account.pk] = account
            if len(self._without_lanes) > _MAX_REMEMBERED:
                del self._accounts[self._without_lanes.pop(next(iter(self._without_lanes))).pk]

    def expected_seconds(self, account: AccountUsage[T], now: float) -> float:
        """Estimates how long the account's next attempt will take.

        The estimate is the time since its last finished attempt began. It starts at that attempt's
        duration, and grows as the evidence gets older.
        """
        return min(self._timeout, now - account.last_started)

    def expected_cost(self, account: AccountUsage[T], now: float, backlog: bool = False) -> float:
        """Estimates the slot-seconds of its open attempts and the next, up to two timeouts.

        Dispatch cycles and the executor's CPU time are scarce too. Both serve accounts in the order
        in which they asked, and delay each account by this cost. A backlog counts as one more
        attempt, so an idle account's single event passes the TLS handshakes of a crowd's backlogs.
        """
        attempts = account.in_use + 1 + backlog
        return min(2 * self._timeout, self.expected_seconds(account, now) * attempts)

    def wait(self, account: AccountUsage[T], item: T, more: bool, now: float) -> None:
        """Queues an item for a slot. `more` says whether it has a backlog."""
        account.waiting[item] = None
        if account.entry is None or more > self._backlogged[account]:
            self._backlogged[account] = more
            self._queue(account, now)

    def withdraw(self, account: AccountUsage[T], item: T) -> None:
        account.waiting.pop(item, None)
        if not account.waiting:
            account.entry = None
            self._backlogged.pop(account, None)

    def next_up(self, now: float) -> tuple[T, bool] | None:
        """Returns the item that gets a slot, and whether that is reserved. Call `acquire` next."""
        while queue := self._queue_with_room():
            account = heapq.heappop(queue)[-1]
            account.entry = None
            # An account that is passed over is queued again when an attempt ends, or by `review`.
            if self._may_use_more(account, now):
                return next(iter(account.waiting)), False
        while self._for_the_reserve:
            account, _ = self._for_the_reserve.popitem()
            if account.waiting and self._fits_the_reserve(account, now):
                return next(iter(account.waiting)), True
        return None

    def acquire(
        self, account: AccountUsage[T], item: T, size: int, reserved: bool, now: float
    ) -> SlotGrant[T]:
        # One free slot admits a request of any size, so small requests cannot starve large ones.
        grant = SlotGrant(account, 1 + size // _BYTES_PER_SLOT, reserved, now)
        self.withdraw(account, item)
        self._move(grant, grant.slots, now)
        return grant

    def release(self, grant: SlotGrant[T], took: float | None, now: float) -> None:
        """Frees the slots. `took` is the attempt's duration, or None if nothing was sent."""
        account = grant.account
        if took is not None:
            back_to_back = now - took - account.used_at < _FRESH_SECONDS
            account.run = account.run + now - account.used_at if back_to_back else took
            account.used = account.usage(now) + grant.slots * (now - grant.since)
            account.used_at = now
            if grant.since >= account.last_started:
                account.last_started, account.quick = grant.since, took < _QUICK_SECONDS
        self._move(grant, -grant.slots, now)

    def review(self, now: float) -> None:
        """Queues again the accounts that were passed over, and removes outdated heap entries."""
        for account in self._backlogged:
            if account.entry is None:
                self._queue(account, now)
            elif account.quick:
                self._for_the_reserve[account] = None
        for queue in (self._want_first_slot, self._want_more_slots):
            if len(queue) > 2 * len(self._backlogged):
                queue[:] = sorted(entry for entry in queue if entry[-1].entry is entry)

    def _move(self, grant: SlotGrant[T], slots: int, now: float) -> None:
        grant.account.in_use += slots
        if grant.reserved:
            self._reserve_used += slots
        else:
            self._free -= slots
        if grant.account.waiting:
            self._queue(grant.account, now)

    def _queue(self, account: AccountUsage[T], now: float) -> None:
        usage = account.usage(now)
        if account.in_use:
            usage += account.in_use * self.expected_seconds(account, now)
        # All usage decays at the same rate, so this rank can be compared with later ones.
        rank = math.log(usage) + now / _DECAY_SECONDS if usage > _NEGLIGIBLE_USAGE else -math.inf
        # Among accounts with negligible usage, one with a single event goes before one with a
        # backlog, and then the newest goes first. This lets an idle account pass a crowd of
        # accounts that has filled the slots.
        account.entry = (rank, self._backlogged[account], next(self._newest_first), account)
        heapq.heappush(
            self._want_more_slots if account.in_use else self._want_first_slot, account.entry
        )
        if account.quick:
            self._for_the_reserve[account] = None

    def _queue_with_room(self) -> list[_Entry[T]] | None:
        best = None
        for queue, kept in (
            (self._want_first_slot, 0),
            (self._want_more_slots, self._kept_for_first_slots),
        ):
            if self._free > kept:
                while queue and queue[0][-1].entry is not queue[0]:
                    heapq.heappop(queue)
                if queue and (best is None or queue[0] < best[0]):
                    best = queue
        return best

    def _may_use_more(self, account: AccountUsage[T], now: float) -> bool:
        if account.in_use < max(1, self._free - self._half):
            return True
        return account.in_use < min(self._free, account.usage(now) / _USED_PER_EXTRA_SLOT)

    def _fits_the_reserve(self, account: AccountUsage[T], now: float) -> bool:
        age = max(now - account.last_started, _FRESH_SECONDS)
        depth = self._reserve * (1 - math.log2(age / _FRESH_SECONDS) / _DOUBLINGS)
        room = depth - self._reserve_used
        worth_a_handshake = account.in_use * _RUN_SECONDS_PER_SLOT_IN_USE <= account.run
        return (
            account.quick and worth_a_handshake and account.in_use * _RESERVE_PER_SLOT_IN_USE < room
        )
