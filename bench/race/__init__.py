"""Runs Hookwell, Svix and Outpost, each with its dependencies, behind one interface."""

import re
from functools import partial

from bench.race.hookwell import Hookwell
from bench.race.outpost import Outpost
from bench.race.svix import Svix

OURS = {
    "Hookwell, SQLite": partial(Hookwell, database="sqlite"),
    "Hookwell, PostgreSQL": partial(Hookwell, database="postgresql"),
}
RIVALS = {"Svix": Svix, "Outpost": Outpost}


def systems(options, deliverers=1):
    """Returns the systems by name, without those whose program was not given.

    `deliverers` is the number of delivery processes that Outpost needs for the case.
    """
    tuned = RIVALS | {"Outpost": partial(Outpost, deliverers=deliverers)}
    rivals = {name: kind for name, kind in tuned.items() if getattr(options, name.lower())}
    return {name: kind for name, kind in (OURS | rivals).items() if re.search(options.only, name)}
