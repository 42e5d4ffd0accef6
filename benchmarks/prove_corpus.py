"""How many claims `pacsym prove` settles. Exits 1 if a verdict is wrong."""

import sys
from functools import partial

from claim_sets import (
    TIMES,
    Answer,
    Case,
    cases,
    in_parallel,
    options,
    print_ids,
    print_table,
    times,
    warm_up,
)

import pacsym


def answer(timeout: float, case: Case) -> Answer:
    decision = pacsym.prove(case.claim, case.assume, case.integer, timeout)
    return Answer(case, decision.verdict, decision.seconds)


def row(name: str, answers: list[Answer]) -> list[object]:
    def share(part: list[Answer]) -> str:
        return f"{sum(a.settled for a in part)} of {len(part)}"

    true = [a for a in answers if a.case.expected == "proved"]
    settled = f"{share(answers)} ({sum(a.settled for a in answers) / len(answers):.0%})"
    others = share([a for a in answers if a not in true])
    return [name, settled, share(true), others, sum(a.wrong for a in answers), *times(answers)]


def main() -> int:
    chosen = options(__doc__, "inequalities", "traps", "classical", "fresh", "fresh_lemmas").parse_args()
    warm_up()
    answers = in_parallel(partial(answer, chosen.timeout), cases(chosen), chosen.jobs)
    names = dict.fromkeys(a.case.corpus for a in answers)
    header = ["set", "settled", "true ones", "the others", "wrong", *TIMES]
    print_table(header, (row(name, [a for a in answers if a.case.corpus == name]) for name in names))
    print_ids("Unknown", (a for a in answers if a.verdict == "unknown"))
    print_ids("Wrong", (a for a in answers if a.wrong))
    return int(any(a.wrong for a in answers))


if __name__ == "__main__":
    sys.exit(main())
