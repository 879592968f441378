"""Measures Hookwell, other webhook services and task queues, and prints a table."""

import argparse
import resource
import shlex
import signal
import sys
import time
import traceback
from datetime import UTC, datetime
from pathlib import Path

from bench import chart, network, report
from bench.cases import CASES, POSTGRESQL, REDIS
from bench.lab import Lab
from bench.processes import ECHO_MODULE, RABBITMQ, require
from tests.support.project import ROOT


def positive(kind):
    def number(text):
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError("must be more than zero")
        return kind(text)

    return number


def program(text):
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text).resolve()


def folder_with(pattern):
    def folder(text):
        if not any(Path(text).glob(pattern)):
            raise argparse.ArgumentTypeError(f"{text} has no {pattern}")
        return Path(text).resolve()

    return folder


def variables(text):
    return dict(pair.split("=", 1) for pair in shlex.split(text))


def parse_options():
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        description=__doc__,
        epilog="cases:\n" + "\n".join(f"  {name:<20}{case.title}" for name, case in CASES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )

    def option(name, default, meaning, **more):
        if isinstance(default, int | float):
            more["type"] = positive(type(default))
        parser.add_argument(name, default=default, help=f"{meaning} (%(default)s)", **more)

    parser.add_argument("cases", nargs="*", metavar="CASE", help="all, if none is named")
    option("--runs", 3, "of each case")
    option("--scale", 1.0, "multiplies sizes and durations")
    option("--database", "sqlite", "for cases that name none", choices=["sqlite", "postgresql"])
    option("--workers", 1, "Hookwell's processes on PostgreSQL")
    parser.add_argument("--alone", action="store_true", help="leave Celery and PgQueuer out")
    parser.add_argument(
        "--wrapper",
        default="",
        metavar="COMMAND",
        help="run Hookwell under it, as in 'py-spy record -o /tmp/{}.svg --'. Paths must be "
        "absolute, and {} becomes a new name for each server",
    )
    parser.add_argument(
        "--source",
        type=folder_with("hookwell/__main__.py"),
        metavar="FOLDER",
        help="the src folder of another checkout, to measure that version of Hookwell",
    )
    parser.add_argument(
        "--samples",
        type=folder_with("**/*.json"),
        metavar="FOLDER",
        help="real events' data, one in each JSON file. The cases that use them need this option",
    )
    parser.add_argument("--svix", type=program, help="a built svix-server, to join the races")
    parser.add_argument(
        "--outpost", type=program, help="likewise a built outpost, with outpost-server beside it"
    )
    parser.add_argument(
        "--outpost-deliverers",
        type=positive(int),
        metavar="PROCESSES",
        help="instead of the number that suits each case",
    )
    option("--only", ".", "race only the systems whose name this matches", metavar="PATTERN")
    option("--rival-variables", "", "to tune them, as in 'NAME=1 OTHER=2'", type=variables)
    option("--celery", "--pool=prefork --concurrency=4 --prefetch-multiplier=64", "worker options")
    option("--celery-workers", 1, "how many of those")
    option("--celery-publishers", 2, "processes")
    option("--pgqueuer-workers", 2, "processes")
    option("--pgqueuer-batch", 200, "jobs fetched at once")
    option("--results", ROOT / "bench-results.json", "keeps each case's last result", type=Path)
    parser.add_argument("--report", action="store_true", help="run nothing; show saved results")
    parser.add_argument(
        "--chart", action="store_true", help="write docs/design/performance.svg from them"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"no case is called {unknown[0]}. Choose from {', '.join(CASES)}")
    usable = options.samples or options.report
    possible = [name for name, case in CASES.items() if usable or not case.needs_samples]
    if impossible := [name for name in options.cases if name not in possible]:
        parser.error(f"{impossible[0]} needs --samples")
    options.cases = options.cases or possible
    return options


def prepare(options):
    needs = {need for name in options.cases for need in CASES[name].needs}
    needs = (needs - {REDIS} if options.alone else needs) | {"ip", "unbound", "nginx", ECHO_MODULE}
    needs |= {REDIS} if options.svix else set()
    needs |= {REDIS, RABBITMQ} if options.outpost else set()
    if options.database == "postgresql":
        needs.add(POSTGRESQL)
    require(needs)
    network.move_in()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped


def run_case(lab, name):
    case, options, began = CASES[name], lab.options, time.monotonic()
    lab.case = name
    moved = case.either_database and options.database == "postgresql"
    result = {
        "case": name,
        "title": case.title + (", on PostgreSQL" if moved else ""),
        "figures": case.measure(lab, *case.arguments),
        "scale": options.scale,
        "seconds": round(time.monotonic() - began),
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "arguments": sys.argv[1:],
    }
    report.save(options.results, f"{name} on postgresql" if moved else name, result)
    print(f"{name} took {result['seconds']} s", file=sys.stderr)
    return result


def run_cases(options):
    """Runs each case. If one fails, the others still run."""
    results, failed = [], []
    with Lab(options) as lab:
        for name in options.cases:
            try:
                results.append(run_case(lab, name))
            except Exception:
                traceback.print_exc()
                failed.append(name)
    return results, failed


def main():
    options = parse_options()
    if options.report:
        saved, failed = report.load(options.results).values(), []
        results = [result for name in options.cases for result in saved if result["case"] == name]
    else:
        prepare(options)
        results, failed = run_cases(options)
    print(report.table(results))
    if options.chart:
        (ROOT / "docs/design/performance.svg").write_text(chart.draw(report.load(options.results)))
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
