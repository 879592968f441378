"""Shares a webhook's attempts between its new events, its retries and a recovery.

A *line* is the waiting deliveries of one webhook that have had the same number of scheduled
attempts. A recovery has a line of its own. In plain due order, a hanging endpoint under steady
traffic would get first attempts forever, finish no delivery and never be paused.
"""

from collections.abc import Sequence

NEW_LINE = 0
RECOVERY_LINE = 8
LINES = range(RECOVERY_LINE + 1)
RETRY_LINES = range(NEW_LINE + 1, RECOVERY_LINE)


def line_for(attempts: int) -> int:
    return min(attempts, RECOVERY_LINE - 1)


def longest_wait(line: int, schedule: Sequence[int]) -> int:
    """Returns the longest wait that the schedule gives any delivery in this line."""
    if line not in RETRY_LINES:
        return 0
    return max((wait for made, wait in enumerate(schedule, 1) if line_for(made) == line), default=0)


def share_out(want: int, due_lines: Sequence[int], rotation: int) -> dict[int, int]:
    """How many to take from which line.

    The retries closest to their end, new events and a recovery get equal parts. Where there is too
    little to share, `rotation` says whose turn it is.
    """
    retries = [line for line in due_lines if line in RETRY_LINES]
    lines = sorted(retries)[-1:] + [line for line in (NEW_LINE, RECOVERY_LINE) if line in due_lines]
    if want < len(lines):
        return {lines[(rotation + step) % len(lines)]: 1 for step in range(want)}
    return dict.fromkeys(lines, want // max(1, len(lines)))
