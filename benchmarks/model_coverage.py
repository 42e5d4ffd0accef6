"""How much of the library the numeric check exercises, how often it would notice a reversed
inequality, and what it costs beside checking the proofs. Arguments name files; the default is all."""

import sys
import time
from collections import Counter

from pacsym.language.modules import Loader
from pacsym.models import check
from pacsym.proofs import attempt
from pacsym.resources import library_files


def main(names: list[str]) -> None:
    loader, files = Loader(), library_files()
    results = [result for name in names or files for result in loader.load(files[name]).results]
    start = time.process_time()
    steps = [step for r in results if r.kind in ("theorem", "lemma") for step in attempt(r).steps]
    proved = time.process_time()
    checks = [check(step.assumptions, step.claim) for step in steps]
    checked = time.process_time()
    inequalities = [step for step in steps if step.claim.op in ("le", "lt")]
    caught = sum(
        bool(check(step.assumptions, step.claim.head(*step.claim.operands[::-1])).disagreement)
        for step in inequalities
    )
    print(f"steps: {len(steps)}")
    print(
        f"exercised: {sum(c.models > 0 for c in checks)}, of which sampled: {sum(c.sampled for c in checks)}"
    )
    print(f"disagreements: {sum(bool(c.disagreement) for c in checks)}")
    for why, count in Counter(c.why.split(",")[0] for c in checks if c.why).most_common():
        print(f"not exercised: {count}, because {why}")
    print(f"reversed inequalities refuted: {caught} of {len(inequalities)} (some are tight both ways)")
    ratio = (checked - proved) / (proved - start)
    print(f"CPU: {checked - proved:.1f} s, {ratio:.2f} times that of the proofs (z3's process not counted)")


if __name__ == "__main__":
    main(sys.argv[1:])
