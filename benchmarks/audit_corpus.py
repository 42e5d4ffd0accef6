"""How many bounds `pacsym audit` settles, and how close `pacsym bound` comes. Exits 1 if one is wrong."""

import json
import statistics
import subprocess
import sys
from fractions import Fraction

from claim_sets import EXPECTED, entries, print_table

import pacsym
from pacsym.bounds.catalog import library_bounds


def audits() -> int:
    library_bounds()  # Now, so that no claim is charged for the library.
    found = [
        (EXPECTED[case["truth"]], pacsym.audit(case["claim"], case["assume"])) for case in entries("bounds")
    ]
    rows = []
    for label, kinds in (("true", ["proved"]), ("false", ["refuted"]), ("all", ["proved", "refuted"])):
        part = [(expected, audit) for expected, audit in found if expected in kinds]
        seconds = [audit.seconds for _, audit in part]
        settled = sum(audit.verdict == expected for expected, audit in part)
        rows.append(
            [label, f"{settled} of {len(part)}", f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}"]
        )
    print_table(["bounds", "settled", "median search, s", "slowest search, s"], rows)
    return sum(audit.verdict not in (expected, "unknown") for expected, audit in found)


def numbers() -> int:
    excesses, wrong = [], 0
    for case in entries("numbers"):
        command = [sys.executable, "-m", "pacsym", "bound", *case["args"], "--digits", "12", "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
        wrong += done.returncode != (2 if case.get("refused") else 0)
        if not done.returncode and "exact" in case:
            excesses.append(Fraction(json.loads(done.stdout)["bound"]) - Fraction(case["exact"]))
    wrong += sum(excess < 0 for excess in excesses)
    row = [len(entries("numbers")), wrong, f"{float(max(excesses)):.1e}"]
    print_table(["numbers", "too low, or wrongly refused or accepted", "largest excess at 12 digits"], [row])
    return wrong


if __name__ == "__main__":
    sys.exit(int(audits() + numbers() > 0))
