"""Times whole pacsym commands, start-up included, against `python -c "import sympy"` in the same run.

Each figure is the wall time of a process. The baseline is timed again before each run, as a machine's
speed drifts. The package is copied to a scratch folder with a cache of its own, so that a first run
finds nothing.
"""

import argparse
import compileall
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import scale
from claim_sets import CORPUS

ROOT = Path(__file__).resolve().parent.parent
CACHE = "cache"


class Run(NamedTuple):
    arguments: Sequence[str]
    status: int = 0  # that the command must end with


def seconds(*arguments: str, status: int = 0) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    if done.returncode != status:
        raise SystemExit(f"{done.stderr}`{' '.join(arguments)}` did not end with status {status}")
    return time.perf_counter() - start


def imports(count: int) -> list[float]:
    """The times of the baseline."""
    return [seconds("-c", "import sympy") for _ in range(count)]


def command(run: Run) -> float:
    return seconds("-m", "pacsym", *run.arguments, status=run.status)


def timed(runs: Sequence[Run], before: Callable[[int], None]) -> tuple[float, float]:
    """The median time of the runs, and of the baseline."""
    baselines, times = [], []
    for number, run in enumerate(runs):
        before(number)
        baselines += imports(max(1, 3 // len(runs)))
        times.append(command(run))
    return statistics.median(times), statistics.median(baselines)


def row(
    label: str, target: float | str, runs: Sequence[Run], before: Callable[[int], None] = lambda number: None
) -> None:
    taken, baseline = timed(runs, before)
    print(f"| {label} | {taken:.2f} | {taken / baseline:.1f} | {target} |", flush=True)


def empty_cache(number: int) -> None:
    shutil.rmtree(CACHE, ignore_errors=True)


def first_and_later(name: str, run: Run, targets: tuple[float | str, float | str]) -> None:
    row(f"{name}, first run", targets[0], [run] * 3, empty_cache)
    row(f"{name}, later runs", targets[1], [run] * 5)


def readme() -> None:
    bound = Run(["bound", "maurer", "--n=60000", "--risk=0.05", "--kl=100", "--delta=0.05"])
    prove = Run(["prove", "kl(q, p) >= 2*(q - p)^2", "--assume=0 <= q <= 1", "--assume=0 < p < 1"])
    audit = Run(["audit", "R <= Rhat + sqrt(log(2*sqrt(n)/delta)/(2*n))"], 1)
    first_and_later("The README's `bound`", bound, (6, 2.5))
    first_and_later("The README's `prove`", prove, ("", 3))
    first_and_later("The README's `audit`", audit, ("", 4))
    first_and_later("`verify germain`", Run(["verify", "germain"]), ("", ""))
    row("`verify germain --no-cache`", 8, [Run(["verify", "germain", "--no-cache"])] * 3)
    row("`list`, first run", 1.5, [Run(["list"])] * 3, empty_cache)


def edits() -> None:
    """Each gives the last link of a copy of Germain's proof a right side that no cache has seen."""
    text = next(Path("derivations").rglob("germain.pac")).read_text("utf-8")
    *_, link = re.finditer(r"^ +<= (.*?) +by ", text, re.MULTILINE)

    def edit(ending: str, run: int) -> None:
        side = link[1] + ending.format(k=run + 1)
        Path("paper.pac").write_text(text[: link.start(1)] + side + text[link.end(1) :], "utf-8")

    edit("", 0)
    command(paper := Run(["verify", "paper.pac"]))
    row("An edit to one step, which stays true", "", [paper] * 5, partial(edit, " + {k} - {k}"))
    broken = paper._replace(status=1)
    row(
        "An edit that makes one step false, with its counterexample", 4, [broken] * 5, partial(edit, " - {k}")
    )


def failures() -> None:
    """The cache holds the library, and nothing of these files."""
    empty_cache(0)
    command(Run(["search", "_ <= _"]))
    shutil.copytree(CACHE, "library_only")

    def restore(number: int) -> None:
        empty_cache(number)
        shutil.copytree("library_only", CACHE)

    for label, target, kind, status in (
        ("A short draft with several failing steps", 25, "wrong", 1),
        ("One step that is neither proved nor refuted", 8, "open", 3),
    ):
        paths = sorted((CORPUS / "failing").glob(f"{kind}_*.pac"))
        runs = [Run(["verify", str(path)], status) for path in paths]
        row(f"{label}, median of {len(paths)} files", target, runs * 3, restore)


def length() -> None:
    def write(lines: int, number: int) -> None:
        Path("long.pac").write_text(scale.proof(lines).replace("theorem t", f"theorem s{number}_"), "utf-8")

    sizes, run = (10, 100, 500, 1000), Run(["verify", "long.pac"])
    times = [timed([run] * 3, partial(write, lines)) for lines in sizes]
    for (first, last), ((before, _), (after, baseline)) in zip(pairwise(sizes), pairwise(times), strict=True):
        each = (after - before) / (last - first)
        print(
            f"| A long proof, each of lines {first} to {last} | {each:.4f} | {each / baseline:.3f} | flat |"
        )


def library() -> None:
    """The target is half of what a step took at commit 2f32896."""
    arguments = [sys.executable, "-m", "pacsym", "verify", "--all", "--no-cache", "--json"]
    times = imports(5)
    start, done = time.perf_counter(), subprocess.run(arguments, capture_output=True, check=True)
    taken = time.perf_counter() - start
    steps = sum(len(result["steps"]) for result in json.loads(done.stdout)["results"])
    baseline = statistics.median(times + imports(5))
    print(f"| `verify --all --no-cache` | {taken:.0f} | {taken / baseline:.0f} | |")
    print(
        f"| The same, each of {steps} steps | {taken / steps:.3f} | {taken / steps / baseline:.2f} | 0.06 |"
    )


GROUPS = {group.__name__: group for group in (readme, edits, failures, length, library)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; by default all")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"there is no group `{unknown[0]}`")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("pacsym", "derivations"):
            shutil.copytree(ROOT / name, Path(scratch, name))
        os.chdir(scratch)
        compileall.compile_dir("pacsym", quiet=1)  # as pip does, and has done for SymPy
        os.environ["PACSYM_CACHE"] = os.path.join(scratch, CACHE)
        print("| command | seconds | ratio | target |\n|---|---|---|---|")
        for name in names:
            GROUPS[name]()
