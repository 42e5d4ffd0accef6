"""How many claims of the corpora, and results of the library, each method of the real prover serves.

A method serves one if a move of its own is proved during a search that succeeds.
"""

from collections import defaultdict
from functools import cache

from claim_sets import cases, in_parallel, options, print_table

from pacsym.checking.sources import select
from pacsym.inequalities.settling import settle
from pacsym.language.claims import read_claim
from pacsym.language.statements import Result
from pacsym.proofs import attempt
from pacsym.reals.prover import search
from pacsym.reals.prover.methods import METHODS

NAMES = {way.method: f"{way.method.__module__.rpartition('.')[2]}.{way.method.__name__}" for way in METHODS}
served: set[str] = set()


class Traced(search.Prover):
    def run(self, claims):
        self.used = set()
        solution = super().run(claims)
        served.update(self.used if solution else ())
        return solution

    def _play(self, node, move, allowance):
        if solution := super()._play(node, move, allowance):
            own = (method for method, moves in node._moves.items() if any(m is move for m in moves))
            self.used.update(NAMES[method] for method in own if method in NAMES)
        return solution


@cache
def theorems() -> list[Result]:
    return [result for result in select([], everything=True) if result.kind in ("lemma", "theorem")]


def trace(item) -> tuple[str, set[str]]:
    import pacsym.reals.prover

    pacsym.reals.prover.Prover = Traced
    served.clear()
    if isinstance(item, tuple):
        settle(read_claim(item.claim, item.assume, item.integer), 10, 100)
        return item.id, set(served)
    attempt(result := theorems()[item])
    return result.name, set(served)


def main() -> None:
    chosen = options(__doc__, "inequalities", "traps", "classical", "fresh").parse_args()
    claims = [case for case in cases(chosen) if case.expected != "refuted"]
    users = defaultdict(list)
    for name, methods in in_parallel(trace, [*claims, *range(len(theorems()))], chosen.jobs, chunk=40):
        for method in methods:
            users[method].append(name)
    rows = ([name, len(users[name]), ", ".join(users[name][:3])] for name in NAMES.values())
    print_table(["method", "serves", "such as"], sorted(rows, key=lambda row: row[1]))


if __name__ == "__main__":
    main()
