"""Tries mutants: the kernel gets each one's proof, and the search for counterexamples its statement.

Most mutants are false, and a search that fails is the slow kind. So a mutant's proof starts from what the
original's established, and is given up at the first step that takes much more work than the original's did.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from pacsym.checking import fingerprints
from pacsym.checking.cache import Cache, checker_version
from pacsym.checking.counterexamples import BRIEF, Question, against_statement
from pacsym.checking.options import Options
from pacsym.checking.snapshot import digest
from pacsym.checking.workers import Lost, Workers
from pacsym.errors import InputError, crash_report
from pacsym.kernel import solver
from pacsym.language.statements import Result
from pacsym.proofs import attempt, ledger, search_for
from pacsym.proofs.ledger import Basis
from pacsym.results import Counterexample
from pacsym.tactics.context import Abandoned, Search

from .implication import implication
from .mutations import Mutation


@dataclass(frozen=True)
class MutantCheck:
    proof: Basis  # of the mutant
    implication: Basis  # of the mutant from the original
    counterexample: Counterexample | None


def trials(
    mutants: Mapping[Mutation, Result], options: Options, tick: Callable[[Mutation], None]
) -> Iterator[tuple[Mutation, MutantCheck | Lost]]:
    """From the cache, or else on all cores. Each file gets new workers, as they never free a term."""
    cache, mutations = Cache((MutantCheck, Basis, Counterexample), options.cache), list(mutants)

    def work(number: int) -> MutantCheck | Lost:
        mutation = mutations[number]
        key = _key(mutation.result, mutants[mutation], options)
        try:
            if (trial := cache.get(key)) is None:
                lost, trial = solver.lost_answers(), _trial(mutation, mutants[mutation], options)
                if solver.lost_answers() == lost:
                    cache.put(key, trial)
        except ledger.Unsound:
            raise
        except Exception as error:
            return Lost(crash_report(error))
        return trial

    for _, numbers in groupby(range(len(mutations)), key=lambda number: mutations[number].result.path):
        with Workers(work, options.jobs) as workers:
            for number in numbers:
                workers.submit(number)
            for number, answer in workers.answers(lambda number: tick(mutations[number])):
                yield mutations[number], answer


def _key(original: Result, mutant: Result, options: Options) -> str:
    return digest(
        checker_version(),
        [fingerprints.of_proof(result) for result in (original, mutant)],
        [fingerprints.of_statement(earlier) for earlier in original.visible.values()],
    )


def _trial(mutation: Mutation, mutant: Result, options: Options) -> MutantCheck:
    proof, evidence = (
        _proof(mutation.result, mutant),
        against_statement(mutant, Question.of(mutant, BRIEF)),
    )
    may_be_weaker = not proof.gap and mutation.kind != "hypothesis"
    from_original = implication(mutation.result, mutant) if may_be_weaker else Basis()
    return MutantCheck(proof, from_original, evidence.counterexample if evidence else None)


@lru_cache(maxsize=1)
def _finished_search(original: Result) -> Search:
    attempt(original, search := search_for(original))
    return search


def _proof(original: Result, mutant: Result) -> Basis:
    search = search_for(mutant)
    search.follow(_finished_search(original))
    with suppress(Abandoned, InputError):  # The proof may cite a hypothesis that is gone.
        tried = attempt(mutant, search)
        if not tried.contradictory:
            return ledger.admit(tried.theorem, mutant)
    return Basis()
