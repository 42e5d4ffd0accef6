"""pacsym beside cvc5, z3 and SymPy, on the same claims with the same time for each.

A peer spends the whole timeout on many claims; `--timeout` and `--every` shorten the run.
"""

import sys
import time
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
from peer_encodings import PEERS
from prove_corpus import answer as with_pacsym

from pacsym.inequalities.worker import shared_worker
from pacsym.language.claims import read_claim


def answer(timeout: float, job: tuple[str, Case]) -> Answer:
    tool, case = job
    if tool == "pacsym":
        return with_pacsym(timeout, case)
    claim, started = read_claim(case.claim, case.assume, case.integer), time.monotonic()
    try:
        verdict = shared_worker().run(PEERS[tool], claim, timeout, seconds=timeout)
    except Exception as error:  # A peer that overruns, gives up or crashes has not answered.
        verdict = "unknown"
        if not isinstance(error, TimeoutError | NotImplementedError):
            print(f"{tool} on {case.id}: {type(error).__name__}: {error}"[:200], file=sys.stderr)
    return Answer(case, verdict, time.monotonic() - started)


def counts(answers: list[Answer]) -> list[int]:
    settled = {a.case.id: a.verdict for a in answers if a.settled}
    return [len(settled), *([*settled.values()].count(verdict) for verdict in ("proved", "refuted"))]


def main() -> None:
    chosen = options(__doc__, "inequalities").parse_args()
    claims = [case for case in cases(chosen) if case.expected in ("proved", "refuted")]
    warm_up()
    run = partial(in_parallel, partial(answer, chosen.timeout), jobs=chosen.jobs)
    answers = {tool: run([(tool, case) for case in claims]) for tool in ("pacsym", *PEERS)}
    peers = [a for tool in PEERS for a in answers[tool]]
    rows = [[tool, *counts(own), sum(a.wrong for a in own), *times(own)] for tool, own in answers.items()]
    header = ["tool", f"settled, of {len(claims)}", "proved", "refuted", "wrong", *TIMES]
    print_table(header, [*rows, ["any of the three peers", *counts(peers), "", "", ""]])
    theirs = {a.case.id for a in peers if a.settled}
    ratio = counts(answers["pacsym"])[0] / max(1, len(theirs))
    print(f"pacsym settles {ratio:.2f} times as many as their union.")
    print_ids(
        "Settled by a peer and not by pacsym",
        (a for a in answers["pacsym"] if a.case.id in theirs and not a.settled),
    )
    for tool, own in answers.items():
        print_ids(f"Wrong, by {tool}", (a for a in own if a.wrong))


if __name__ == "__main__":
    main()
