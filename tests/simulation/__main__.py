"""The command behind `make simulate`, which runs many seeds in parallel."""

import argparse
import math
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from tests.simulation.checks import violations
from tests.simulation.episode import Episode

FAULTS_PER_SEED = 100


def run(seed):
    episode = Episode(seed, FAULTS_PER_SEED)
    with closing(episode.world) as world:
        try:
            found = violations(episode.run())
        except Exception as error:
            error.add_note(f"With seed {seed}, at {world.time:.3f} s.")
            raise
        counts = {
            "faults": episode.faults.total(),
            "simulated seconds": round(world.time),
            "events": len(world.accepted),
            "requests": len(world.requests),
            "after a wait of over 1 s": world.requests_after_long_waits,
            "claims handed off": world.claims_handed_off,
            "holds": len(episode.operator.holds),
            "cancellations": len(episode.operator.cancellations),
            "retries brought forward": episode.operator.retries,
        }
    return found, episode.faults + Counter(counts)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--faults", type=int, default=10_000, help="each seed has 100")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + math.ceil(options.faults / FAULTS_PER_SEED))
    totals, failed = Counter(), []
    with ProcessPoolExecutor() as processes:
        for seed, (found, counts) in zip(seeds, processes.map(run, seeds), strict=True):
            totals += counts
            failed += [seed] * bool(found)
            for rule, cases in found.items():
                print(f"seed {seed}, {rule}: {len(cases)}, such as: {cases[0]}", flush=True)
    for name, figure in totals.most_common():
        print(f"{name:<28}{figure:>10,}")
    if failed:
        sys.exit(f'Replay the first with: make simulate ARGS="--seed {failed[0]} --faults 100"')


if __name__ == "__main__":
    main()
