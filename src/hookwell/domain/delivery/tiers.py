"""Shares a webhook's attempts between its new events, its retries and a recovery.

A *line* is the waiting deliveries of one webhook that have had the same number of scheduled
attempts. A recovery has a line of its own. In plain due order, a hanging endpoint under steady
traffic would get first attempts forever, finish no delivery and never be paused.
"""

from collections.abc import Sequence

NEW_TIER = 0
RECOVERY_TIER = 8
TIERS = range(RECOVERY_TIER + 1)
RETRY_TIERS = range(NEW_TIER + 1, RECOVERY_TIER)


def tier_for(attempts: int) -> int:
    return min(attempts, RECOVERY_TIER - 1)


def longest_wait(tier: int, schedule: Sequence[int]) -> int:
    """Returns the longest wait that the schedule gives any delivery in this line."""
    if tier not in RETRY_TIERS:
        return 0
    return max((wait for made, wait in enumerate(schedule, 1) if tier_for(made) == tier), default=0)


def share_out(want: int, due_tiers: Sequence[int], rotation: int) -> dict[int, int]:
    """How many to take from which line.

    The retries closest to their end, new events and a recovery get equal parts. Where there is too
    little to share, `rotation` says whose turn it is.
    """
    retries = [tier for tier in due_tiers if tier in RETRY_TIERS]
    tiers = sorted(retries)[-1:] + [tier for tier in (NEW_TIER, RECOVERY_TIER) if tier in due_tiers]
    if want < len(tiers):
        return {tiers[(rotation + step) % len(tiers)]: 1 for step in range(want)}
    return dict.fromkeys(tiers, want // max(1, len(tiers)))
