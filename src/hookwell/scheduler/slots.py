"""Slots bound the attempts in flight. This is where accounts get their fair share of them.

A free slot goes to the waiting account that has had least lately, counted in time held. So an
endpoint that is slow or hangs needs no special case: it is dear, and its account waits longer.

A slot cannot be taken back, and nobody knows which attempt will hang. So some are always kept:

- An account that holds none may take any that is free.
- For more, it must leave as many as it holds of the first half. So the next account finds as many.
- In the second half it may only grow in step with what it has used and given back, which an
  endpoint that hangs does not. The last eighth is closed to it.
- A reserve beside those is for accounts whose last attempt was quick, and the more recent that was,
  the deeper they may reach into it. Thousands that hang at once have answered less recently than
  one that still does, so they cannot empty it. An account gets more of it only as its run of
  attempts goes on, so that a few quick ones share a connection.
"""

import heapq
import itertools
import math
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")  # what waits for a slot

# Large data takes more than one slot, so that slots bound memory as well as sockets.
_BYTES_PER_SLOT = 32 * 1024

_RESERVE_PART = 14  # one slot in this many is of the reserve
_FIRST_SLOTS_PART = 8  # and of the others, one in this many is kept for accounts that hold none
_USED_PER_EXTRA_SLOT = 2.0  # slot-seconds
_QUICK_SECONDS = 1.0
# The whole reserve is open for this long after a quick attempt. Each doubling closes a twelfth.
_FRESH_SECONDS, _DOUBLINGS = 0.125, 12
_RESERVE_PER_SLOT_IN_USE = 8
# A further slot mostly means a further TLS handshake, which a short run of attempts does not repay.
_RUN_SECONDS_PER_SLOT_IN_USE = 0.125

_DECAY_SECONDS = 10.0  # "lately"
_NEGLIGIBLE_USAGE = 0.5  # in slot-seconds
_MAX_REMEMBERED = 20_000


class AccountUsage(Generic[T]):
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
        self.used = self.used_at = 0.0  # slot-seconds, decayed up to that time
        self.last_started = -math.inf  # the latest start of an attempt that has ended
        self.quick = False
        self.run = 0.0  # for how many seconds its latest attempts have followed each other closely
        self.waiting: dict[T, None] = {}  # these take turns
        self.entry: _Entry[T] | None = None  # its valid place in a queue

    def usage(self, now: float) -> float:
        return self.used and self.used * math.exp((self.used_at - now) / _DECAY_SECONDS)


class SlotGrant(NamedTuple, Generic[T]):
    account: AccountUsage[T]
    slots: int
    reserved: bool
    since: float


# Usage, whether it has more waiting, a number that falls with time, and the account.
_Entry = tuple[float, bool, int, AccountUsage[T]]


class Slots(Generic[T]):
    """Times are seconds on the monotonic clock."""

    def __init__(self, size: int, timeout: float) -> None:
        self._timeout = timeout
        self._reserve = max(1, size // _RESERVE_PART)
        self._reserve_used = 0
        self._free = size - self._reserve
        self._half, self._kept_for_first_slots = self._free // 2, self._free // _FIRST_SLOTS_PART
        self._accounts: dict[int, AccountUsage[T]] = {}
        self._without_lanes: dict[int, AccountUsage[T]] = {}  # oldest first
        self._want_first_slot: list[_Entry[T]] = []  # a heap of the accounts that hold none
        self._want_more_slots: list[_Entry[T]] = []  # and of those that hold some
        self._for_the_reserve: dict[AccountUsage[T], None] = {}
        self._backlogged: dict[
            AccountUsage[T], bool
        ] = {}  # all that wait, and whether more follows
        self._newest_first = itertools.count(0, -1)

    @property
    def scarce(self) -> bool:
        return self._free <= self._half

    @property
    def accounts_waiting(self) -> int:
        return len(self._backlogged)

    def join(self, account_pk: int) -> AccountUsage[T]:
        """For each lane that is claimed."""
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
        """Of its next attempt: as long as the last one took, and longer the older that news is."""
        return min(self._timeout, now - account.last_started)

    def expected_cost(self, account: AccountUsage[T], now: float) -> float:
        """Of its open attempts and one more, in slot-seconds, and at most a timeout."""
        return min(self._timeout, self.expected_seconds(account, now) * (account.in_use + 1))

    def wait(self, account: AccountUsage[T], item: T, more: bool, now: float) -> None:
        """`more` says whether the item has more to do after this."""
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
        """Who gets a slot now, and whether from the reserve. `take` must follow."""
        while queue := self._queue_with_room():
            account = heapq.heappop(queue)[-1]
            account.entry = None
            # Otherwise it is queued again when one of its attempts ends, or by `review`.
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
        # Any room admits any size, or small requests could keep a large one out for good.
        grant = SlotGrant(account, 1 + size // _BYTES_PER_SLOT, reserved, now)
        self.withdraw(account, item)
        self._move(grant, grant.slots, now)
        return grant

    def release(self, grant: SlotGrant[T], took: float | None, now: float) -> None:
        """`took` is the attempt's duration, or None if there was no attempt."""
        account = grant.account
        if took is not None:
            follows = now - took - account.used_at < _FRESH_SECONDS
            account.run = account.run + now - account.used_at if follows else took
            account.used = account.usage(now) + grant.slots * (now - grant.since)
            account.used_at = now
            if grant.since >= account.last_started:
                account.last_started, account.quick = grant.since, took < _QUICK_SECONDS
        self._move(grant, -grant.slots, now)

    def review(self, now: float) -> None:
        """Now and then, for accounts that wait on what others give back."""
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
        # All usages decay alike, so this rank stays comparable with those worked out later.
        rank = math.log(usage) + now / _DECAY_SECONDS if usage > _NEGLIGIBLE_USAGE else -math.inf
        # Of those that have had nothing, one with a single event goes before one with a backlog,
        # and the newest first: it has no part in the crowd that filled the slots.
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
        repays = account.in_use * _RUN_SECONDS_PER_SLOT_IN_USE <= account.run
        return account.quick and repays and account.in_use * _RESERVE_PER_SLOT_IN_USE < room
