"""Prints deliveries per second, from the first publish to the last delivery."""

import argparse
import os
import shutil
import statistics

from bench.throughput import WEBHOOKS, Case, deliveries_per_second

CASES = [Case("One event per request", None, 64), Case("Batches of 100", 100, 4)]


def find_tools():
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    tools = {name: shutil.which(name, path=path) for name in ("nginx", "wrk")}
    if not all(tools.values()):
        raise SystemExit("The benchmark needs nginx and wrk: apt-get install nginx-light wrk")
    return tools


def main():
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=15, help="how long each run publishes")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")
    options, tools = parser.parse_args(), find_tools()
    print(f"{options.database}, 1 KB events, {WEBHOOKS} webhooks, TLS.")
    print(f"Median and range of {options.runs} runs.")
    for case in CASES:
        rates = [deliveries_per_second(case, options, tools) for _ in range(options.runs)]
        print(
            f"{case.name:<24}{statistics.median(rates):>7,.0f} deliveries/s"
            f"  ({min(rates):,.0f} to {max(rates):,.0f})"
        )


if __name__ == "__main__":
    main()
