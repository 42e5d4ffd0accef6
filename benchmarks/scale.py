"""How processor time and peak memory grow with the input. Exits 1 if either grows out of proportion.

Each input is run at 1, 3 and 10 times its unit, in a process of its own. The totals include the
cost of starting, so the test is that each added line or claim costs at most twice as much between
3 and 10 as between 1 and 3. The library's lemmas come from a scratch cache, and the input itself
never does. Time in z3 counts for files, but not for batches.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

FACTORS = (1, 3, 10)
_fresh = count(1)  # No two inputs share a statement.

_THEOREM = """\
theorem t{k}
  given D : dist X, f : X -> [0, 1], c > 0
  let m = E[x ~ D] f(x)
  show E[x ~ D] (c * f(x) + {k}) <= c + {k}
proof
  have small: m <= 1
  E[x ~ D] (c * f(x) + {k})
    = c * m + {k}
    <= c + {k}   by small
qed
"""
_STEPS = """\
  let a{k} = E[x ~ D] (f(x) + {k})
  have split{k}: a{k} = m + {k}
  have bound{k}: c * a{k}
    = c * m + {k} * c   by split{k}
    <= c + {k} * c   by small
"""
_CLAIMS = ("x^2 + {k} >= 2*x", "exp(x) + {k} > x", "x^2 >= {k}*x", "(x + y)^2 + {k} >= 4*x*y")


def _repeated(pattern: str, lines: int) -> Iterator[str]:
    return (pattern.format(k=k) for k in islice(_fresh, max(1, lines // pattern.count("\n"))))


def theorems(lines: int) -> str:
    return "".join(_repeated(_THEOREM, lines))


def proof(lines: int) -> str:
    return theorems(1).replace("m <= 1\n", "m <= 1\n" + "".join(_repeated(_STEPS, lines)))


def claims(number: int) -> str:
    texts = (_CLAIMS[k % len(_CLAIMS)].format(k=k + 1) for k in range(max(number, len(_CLAIMS))))
    return "".join(json.dumps({"claim": text}) + "\n" for text in texts)


class Kind(NamedTuple):
    make: Callable[[int], str]
    unit: int
    counts: str
    command: tuple[str, ...]
    status: int  # that the command must end with


KINDS = {
    "theorems": Kind(theorems, 280, "line", ("verify", "--jobs", "1"), 0),  # the library's largest file
    "proof": Kind(proof, 100, "line", ("verify", "--jobs", "1"), 0),
    "claims": Kind(claims, 200, "claim", ("prove", "--timeout", "60", "--batch"), 1),
}


def cost(kind: Kind, size: int, folder: Path) -> tuple[float, float]:
    """Seconds of processor time, and the megabytes of the largest process."""
    (path := folder / "input.pac").write_text(kind.make(size), "utf-8")
    command = [sys.executable, "-m", "pacsym", *kind.command, str(path)]
    environment = os.environ | {"PACSYM_CACHE": str(folder / "cache")}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != kind.status:
        raise SystemExit(f"{kind.make.__name__} of size {size} ended with status {process.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(name: str, folder: Path) -> bool:
    """Whether it grows in proportion."""
    kind = KINDS[name]
    cost(kind, 1, folder)  # fills the cache
    sizes = [factor * kind.unit for factor in FACTORS]
    seconds, megabytes = zip(*(cost(kind, size, folder) for size in sizes), strict=True)
    added = [(seconds[i] - seconds[i - 1]) / (sizes[i] - sizes[i - 1]) for i in (1, 2)]
    print(
        f"{name}: each added {kind.counts} costs {1000 * added[0]:.1f} ms, and then {1000 * added[1]:.1f} ms"
    )
    for size, time, memory in zip(sizes, seconds, megabytes, strict=True):
        ratios = f"{time:7.1f} s {time / seconds[0]:4.1f} x{memory:6.0f} MB {memory / megabytes[0]:4.1f} x"
        print(f"  {size:5} {kind.counts}s {size // kind.unit:3} x{ratios}", flush=True)
    return added[1] <= 2 * added[0] and megabytes[-1] <= FACTORS[-1] * megabytes[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)}; by default all")
    names = parser.parse_args().kinds or list(KINDS)
    if unknown := [name for name in names if name not in KINDS]:
        parser.error(f"there is no kind `{unknown[0]}`")
    with tempfile.TemporaryDirectory() as folder:
        return not all([measure(name, Path(folder)) for name in names])


if __name__ == "__main__":
    sys.exit(main())
