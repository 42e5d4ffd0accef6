"""Tries mutants: the kernel gets each one's proof, and the search for counterexamples its statement.

Most mutants are false, and a search that fails is the slow kind. So a mutant's proof takes over those of the
original's steps that still hold, and is given up at the first that takes much more work than the original's.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from pacsym.checking import fingerprints
from pacsym.checking.cache import Cache, checker_version
from pacsym.checking.counterexamples import BRIEF, Question, against_statement
from pacsym.checking.findings import Pages
from pacsym.checking.jobs import Lost, answers
from pacsym.checking.notes import Notes
from pacsym.checking.options import Options
from pacsym.checking.snapshot import digest
from pacsym.errors import InputError, crash_report
from pacsym.kernel import solver
from pacsym.language.statements import Result, in_order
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
    """From the cache, or else on all cores."""
    cache, pairs = Cache(options.cache), list(mutants.items())
    earlier = in_order(r for mutation in mutants for r in mutation.result.visible.values())
    work, waiting = partial(_work, earlier, pairs, cache), deque(range(len(pairs)))
    for number, answer in answers(work, waiting, options.jobs, lambda number: tick(pairs[number][0])):
        yield pairs[number][0], answer


def _work(
    earlier: Sequence[Result], pairs: Sequence[tuple[Mutation, Result]], cache: Cache, number: int
) -> MutantCheck | Lost:
    """`earlier` only sets the order in which the results are pickled."""
    mutation, mutant = pairs[number]
    key = _key(mutation.result, mutant)
    try:
        if (trial := cache.get(key)) is None:
            with mutant.scope.names.consulted():
                lost, trial = solver.lost_answers(), _trial(mutation, mutant)
            if solver.lost_answers() == lost:
                cache.put(key, trial)
    except ledger.Unsound:
        raise
    except Exception as error:
        return Lost(crash_report(error))
    return trial


def _key(original: Result, mutant: Result) -> str:
    return digest(
        checker_version(),
        [fingerprints.of_proof(result) for result in (original, mutant)],
        [fingerprints.of_statement(earlier) for earlier in original.visible.values()],
    )


def _trial(mutation: Mutation, mutant: Result) -> MutantCheck:
    proof, evidence = (
        _proof(mutation.result, mutant),
        against_statement(mutant, Question.of(mutant, BRIEF)),
    )
    may_be_weaker = not proof.gap and mutation.kind != "hypothesis"
    from_original = implication(mutation.result, mutant) if may_be_weaker else Basis()
    return MutantCheck(proof, from_original, evidence)


@lru_cache(maxsize=1)
def _finished_search(original: Result) -> tuple[Search, Pages]:
    attempt(original, search := search_for(original), notes := Notes(original))
    return search, notes.latest()


def _proof(original: Result, mutant: Result) -> Basis:
    search, (earlier, pages) = search_for(mutant), _finished_search(original)
    search.follow(earlier)
    with suppress(Abandoned, InputError):  # The proof may cite a hypothesis that is gone.
        tried = attempt(mutant, search, notes := Notes(mutant, pages))
        if not tried.contradictory:
            return ledger.admit(tried.theorem, mutant, notes.admitted)
    return Basis()
