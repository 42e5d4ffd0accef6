"""A second opinion on z3: each query that it answered `unsat` for the kernel, asked again of cvc5.

The queries are those of every proof in the library, and of the claims. Exits 1 on a disagreement.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from unittest.mock import patch

from claim_sets import Case, cases, in_parallel, options, print_table
from peer_encodings import cvc5_check

from pacsym.checking.sources import select
from pacsym.inequalities.settling import settle
from pacsym.inequalities.worker import shared_worker
from pacsym.kernel import solver
from pacsym.language.claims import read_claim
from pacsym.language.statements import Result
from pacsym.proofs import attempt


def recorded(work: Callable[[], object]) -> list[str]:
    scripts, check = [], solver.check

    def recording(script: str, effort: solver.Effort) -> str:
        answer = check(script, effort)
        scripts.extend([script] * (answer == "unsat"))
        return answer

    with patch.object(solver, "check", recording):
        work()
    return scripts


@cache
def theorems() -> list[Result]:
    return [result for result in select([], everything=True) if result.kind not in ("axiom", "assume")]


def of_theorem(number: int) -> list[str]:
    return recorded(lambda: attempt(theorems()[number]))


def of_claim(timeout: float, case: Case) -> list[str]:
    return recorded(lambda: settle(read_claim(case.claim, case.assume, case.integer), timeout))


def replay(seconds: float, script: str) -> str:
    try:
        return shared_worker().run(cvc5_check, script, "QF_NRA", seconds, seconds=seconds + 0.5)
    except (TimeoutError, ChildProcessError):
        return "unknown"


def main() -> int:
    parser = options(__doc__, "inequalities", "traps")
    parser.add_argument("--seconds", type=float, default=1, help="cvc5's time for each query; default 1")
    parser.add_argument("--sample", type=int, metavar="N", help="replay only N queries of each source")
    chosen = parser.parse_args()
    sources = {
        "library": in_parallel(of_theorem, range(0, len(theorems()), chosen.every), chosen.jobs),
        "claims": in_parallel(partial(of_claim, chosen.timeout), cases(chosen), chosen.jobs),
    }
    rows, disputed = [], []
    for name, groups in sources.items():
        scripts = sorted({script for group in groups for script in group})
        asked = random.Random(0).sample(scripts, min(chosen.sample or len(scripts), len(scripts)))
        answers = in_parallel(partial(replay, chosen.seconds), asked, chosen.jobs, chunk=20)
        disputed += [script for script, answer in zip(asked, answers, strict=True) if answer == "sat"]
        tally = Counter(answers)
        rows.append([name, len(scripts), len(asked), tally["unsat"], tally["unknown"], tally["sat"]])
    print_table(["source", "distinct queries", "replayed", "cvc5 agrees", "not settled", "disagrees"], rows)
    for script in disputed:
        print(f"cvc5 finds a model of: {script}")
    return int(bool(disputed))


if __name__ == "__main__":
    sys.exit(main())
