"""Saves results, and prints them as a table."""

import json
from dataclasses import asdict

from bench.figures import Figure


def load(file):
    results = json.loads(file.read_text()) if file.exists() else {}
    for result in results.values():
        result["figures"] = [Figure(**figure) for figure in result["figures"]]
    return results


def save(file, key, result):
    """Replaces this case's result, and keeps the others."""
    file.write_text(json.dumps(load(file) | {key: result}, default=asdict, indent=1) + "\n")


def heading(result):
    return result["title"] + ("" if result["scale"] == 1 else f" (at scale {result['scale']:g})")


def table(results):
    lines = ["| Case | Figure | Median (range) | Goal | Met |", "|---|---|--:|---|---|"]
    for result in results:
        for row, figure in enumerate(result["figures"]):
            met = {True: "yes", False: "**no**", None: ""}[figure.met]
            cells = ["" if row else heading(result), figure.name, figure.text(), figure.goal, met]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
