"""Times `pacsym verify` against `python -c "import sympy"`, in one run.

    python benchmarks/verify_speed.py [--no-library]

Each figure is the median wall time of a whole process. The baseline is timed again before each run,
as a machine's speed drifts. The package is copied to a scratch folder with an empty cache, so that
the library's own proof of Germain's theorem can be edited.
"""

import argparse
import compileall
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def seconds(*arguments: str, status: int = 0) -> float:
    start = time.perf_counter()
    if subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL).returncode != status:
        raise SystemExit(f"`{' '.join(arguments)}` did not end with status {status}")
    return time.perf_counter() - start


def row(
    command: str, case: str, runs: int, before: Callable[[int], None] = lambda run: None, status: int = 0
) -> None:
    baselines, times = [], []
    for run in range(runs):
        before(run)
        baselines += [seconds("-c", "import sympy") for _ in range(7 // runs)]
        times.append(seconds("-m", "pacsym", *command.split(), status=status))
    baseline, taken = statistics.median(baselines), statistics.median(times)
    print(f"{command + case:<56}{taken:8.2f} s = {taken / baseline:5.1f} x {baseline:.2f} s", flush=True)


def step_editor(path: Path) -> Callable[[str, int], None]:
    """Each call gives the last link of Germain's chain a right side that no cache has seen."""
    text = path.read_text("utf-8")
    start = re.search(r"^theorem germain\b", text, re.MULTILINE).start()
    link = list(
        re.compile(r"^ +<= (.*?) +by ", re.MULTILINE).finditer(text, start, text.index("\nqed", start))
    )[-1]

    def edit(ending: str, run: int) -> None:
        side = link[1] + ending.format(k=run + 1)
        path.write_text(text[: link.start(1)] + side + text[link.end(1) :], "utf-8")

    return edit


def measure(library: bool) -> None:
    seconds("-m", "pacsym", "verify", "germain")  # fills the cache
    row("verify germain", ", cached (target 3 x)", 7)
    edit = step_editor(next(Path("derivations").rglob("germain.pac")))
    row("verify germain", ", after editing one step (target 6 x)", 7, partial(edit, " + {k} - {k}"))
    row("verify germain", ", after breaking one step (target 6 x)", 1, partial(edit, " - 1"), status=1)
    row("verify germain", ", after breaking it again (target 6 x)", 3, partial(edit, " - 1 - {k}"), status=1)
    edit("", 0)
    row("verify germain --no-cache", " (target 25 x)", 3)
    if library:
        row("verify --all --no-cache", " (target 400 x)", 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--no-library", action="store_true", help="skip the whole library, which takes minutes"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("pacsym", "derivations"):
            shutil.copytree(ROOT / name, Path(scratch, name))
        os.chdir(scratch)
        compileall.compile_dir("pacsym", quiet=1)  # as pip does, and has done for SymPy
        os.environ["PACSYM_CACHE"] = os.path.join(scratch, "cache")
        measure(not options.no_library)
