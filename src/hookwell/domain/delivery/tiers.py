"""Shares a webhook's attempts between its new events, its retries and a recovery.

A *tier* is the waiting deliveries of one webhook that have had the same number of scheduled
attempts. Tier 0 is new events, tiers 1 to 7 are retries, and tier 8 is deliveries that a recovery
has queued.

Without tiers, deliveries would go in order of due time. A hanging endpoint under steady traffic
would then get only first attempts. No delivery would ever use up its retries, so the webhook would
never be paused.
"""

from collections.abc import Sequence

NEW_TIER = 0
RECOVERY_TIER = 8
TIERS = range(RECOVERY_TIER + 1)
RETRY_TIERS = range(NEW_TIER + 1, RECOVERY_TIER)


def tier_for(attempts: int) -> int:
    return min(attempts, RECOVERY_TIER - 1)


def longest_wait(tier: int, schedule: Sequence[int]) -> int:
    """Returns the longest wait that the schedule gives any delivery in this tier."""
    if tier not in RETRY_TIERS:
        return 0
    return max((wait for made, wait in enumerate(schedule, 1) if tier_for(made) == tier), default=0)


def share_out(want: int, due_tiers: Sequence[int], rotation: int) -> dict[int, int]:
    """Returns how many deliveries to claim from each tier.

    New events, a recovery and the highest retry tier that is due get equal shares. If `want` is too
    small to share, `rotation` picks the tiers round-robin.
    """
    retries = [tier for tier in due_tiers if tier in RETRY_TIERS]
    tiers = sorted(retries)[-1:] + [tier for tier in (NEW_TIER, RECOVERY_TIER) if tier in due_tiers]
    if want < len(tiers):
        return {tiers[(rotation + step) % len(tiers)]: 1 for step in range(want)}
    return dict.fromkeys(tiers, want // max(1, len(tiers)))
