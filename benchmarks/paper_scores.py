"""Runs `pacsym verify` on papers whose false links are marked `% SLIP`. Exits 1 on a wrong verdict."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from claim_sets import CORPUS


def verdicts(paper: Path) -> Counter[tuple[bool, str]]:
    """How many links have each verdict, by whether they are slips. A slip that is no link counts too."""
    command = [sys.executable, "-m", "pacsym", "verify", "--json", paper]
    results = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["results"]
    slips = {
        (str(path.resolve()), number)
        for path in paper.parent.rglob("*.tex")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if "% SLIP" in line
    }
    steps = [(result, step) for result in results if result["requested"] for step in result["steps"]]
    links = [((step.get("file", result["file"]), step["line"]), step["verdict"]) for result, step in steps]
    missed = Counter({(True, "missed"): len(slips - {place for place, _ in links})})
    return Counter((place in slips, verdict) for place, verdict in links) + missed


def summary(counts: Counter[tuple[bool, str]]) -> tuple[str, int]:
    true, false = (sum(n for (is_slip, _), n in counts.items() if is_slip == own) for own in (False, True))
    wrong = counts[True, "proved"] + sum(counts[False, word] for word in ("refuted", "undefined", "vacuous"))
    proved, refuted = counts[False, "proved"], counts[True, "refuted"]
    return f"{proved} of {true} true links proved, {refuted} of {false} slips refuted, {wrong} wrong", wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["papers", "fresh_papers"])
    wrong = 0
    for name in parser.parse_args().sets:
        total, seconds = Counter[tuple[bool, str]](), []
        for paper in sorted((CORPUS / name).glob("*/paper.tex")):
            began, counts = time.perf_counter(), verdicts(paper)
            seconds.append(time.perf_counter() - began)
            print(f"  {paper.parent.name}: {summary(counts)[0]}, {seconds[-1]:.0f} s", flush=True)
            total += counts
        text, count = summary(total)
        print(f"`{name}`: {text}; median {statistics.median(seconds):.0f} s, at most {max(seconds):.0f} s")
        wrong += count
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
