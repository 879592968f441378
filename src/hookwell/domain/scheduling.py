"""How one webhook's waiting deliveries share its attention.

They wait in lines, by the number of attempts made so far. In plain due order, a hanging endpoint
under steady traffic would get first attempts forever, finish no delivery and never be paused.
"""

from collections.abc import Sequence

LINES = range(8)
MAX_IN_FLIGHT = 32


def line_for(attempts: int) -> int:
    return min(attempts, LINES[-1])


def share_out(want: int, due_lines: Sequence[int], retries_first: bool) -> dict[int, int]:
    """How many to take from which line: half new events, half the retries closest to their end."""
    if not want or not due_lines:
        return {}
    last = max(due_lines)
    if last == 0 or 0 not in due_lines:
        return {last: want}
    if want == 1:
        return {last if retries_first else 0: 1}
    return {last: want // 2, 0: want // 2}
