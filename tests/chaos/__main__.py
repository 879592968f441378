import argparse
import sys

from tests.chaos.campaign import SYSTEMS, Campaign, Plan
from tests.chaos.checker import check, count_repeats
from tests.chaos.planted import BUGS

SHARES = {"postgresql": 0.75, "sqlite": 0.25}


def run(plan):
    print(f"\n{plan.database}, seed {plan.seed}", flush=True)
    campaign = Campaign(plan, lambda line: print(line, flush=True))
    evidence = campaign.run()
    violations = check(evidence) | {"tracebacks in the nodes' logs": list(campaign.node_errors)}
    figures = {
        **campaign.faults,
        "faults": campaign.faults.total(),
        "acknowledged events": len(evidence.acknowledged),
        "deliveries": len(evidence.deliveries),
        "requests": len(evidence.arrivals),
        "requests that were repeats": count_repeats(evidence),
        "holds": len(evidence.holds),
        "cancellations": len(evidence.cancellations),
        "cancelled deliveries": len(evidence.cancelled),
        "extra attempts": evidence.extra_attempts,
        "edits of a filter": len(evidence.filter_edits) - 1,
        "503 replies": evidence.replies.get(503, 0),
        "automatic pauses": len(evidence.paused),
        "emails": len(evidence.emails),
    }
    print()
    for name, figure in figures.items():
        print(f"{name:<36}{figure:>9,}")
    for rule, found in violations.items():
        print(f"{rule:<36}{len(found):>9,}  {found[:2] or ''}")
    return not any(violations.values())


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--database", choices=SYSTEMS, help="default: both")
    parser.add_argument("--planted-bug", choices=BUGS, help="to see the checker fail")
    options = parser.parse_args()
    shares = {options.database: 1} if options.database else SHARES
    plans = [
        Plan(
            name,
            round(options.faults * share),
            round(options.events * share),
            options.seed,
            options.planted_bug,
        )
        for name, share in shares.items()
    ]
    sys.exit(0 if all([run(plan) for plan in plans]) else 1)  # noqa: C419 - run them all


main()
