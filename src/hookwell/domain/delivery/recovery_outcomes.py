"""How a recovery went, in the words that the pages and the command line share."""

from collections.abc import Mapping

# For one delivery, and for several.
_UNTRIED = {
    "held_behind": ("is waiting behind an earlier event", "are waiting behind an earlier event"),
    "stopped": ("had no result yet when sending was stopped by a pause or deletion",) * 2,
    "cancelled": ("was cancelled", "were cancelled"),
    "erased": ("was erased", "were erased"),
    "filtered": ("did not meet the filter",) * 2,
    "other": ("had no result in it",) * 2,
}


def describe_untried(untried: Mapping[str, int]) -> list[str]:
    """A sentence for each reason that some of its deliveries had no attempt."""
    return [
        f"{untried[name]:,} {words[untried[name] > 1]}."
        for name, words in _UNTRIED.items()
        if untried[name]
    ]
