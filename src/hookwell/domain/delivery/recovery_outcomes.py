"""How a recovery went, in the words that the pages and the command line share."""

from collections.abc import Mapping

_UNTRIED = {
    "held_behind": "held behind an earlier event",
    "stopped": "stopped by a pause or deletion",
    "cancelled": "cancelled",
    "erased": "erased",
    "filtered": "left out by the filter",
    "other": "without a result",
}


def describe_rest(failed_again: int, untried: Mapping[str, int]) -> list[str]:
    """A phrase for each thing that became of the deliveries that it did not deliver."""
    counts = {"failed again": failed_again} | {_UNTRIED[name]: untried[name] for name in _UNTRIED}
    return [f"{count:,} {words}" for words, count in counts.items() if count]
