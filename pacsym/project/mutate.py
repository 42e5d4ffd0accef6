"""Checks mutants, and says what became of each. One that is both proved and refuted raises `Unsound`."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pacsym.checking.checked import Checked
from pacsym.checking.checker import Checker
from pacsym.checking.jobs import Lost
from pacsym.checking.layout import counted, labelled, short_path
from pacsym.checking.options import Options, Progress
from pacsym.checking.sources import Sources
from pacsym.errors import InputError
from pacsym.language.statements import Result
from pacsym.proofs.ledger import Unsound
from pacsym.results import Counterexample, Outcome, Status, printable

from .mutant_checks import MutantCheck, trials
from .mutations import Mutation, mutations

REFUTED, LOST, SURVIVED, UNCHECKED = "refuted", "no longer proved", "still proved", "not checked"
_LESSONS = {
    "hypothesis": "The proof does not need this hypothesis.",
    "constant": "This constant has slack.",
    "direction": "The same proof gives this too.",
    "sign": "The same proof gives this too.",
}


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    line: int
    kind: str
    change: str
    outcome: str
    weaker: bool = False  # It survives only because the original implies it.
    counterexample: Counterexample | None = None
    message: str = ""  # why it was not checked


@dataclass(frozen=True)
class Mutants(Outcome):
    mutants: tuple[Mutant, ...]
    skipped: tuple[str, ...]  # theorems whose own proof fails, so that their mutants would say nothing

    JSON = "schema mutants skipped"

    @property
    def status(self) -> Status:
        """A survivor is advice, and no fault."""
        unchecked = any(mutant.outcome == UNCHECKED for mutant in self.mutants)
        return Status.UNSETTLED if self.skipped or unchecked else Status.AS_EXPECTED

    def __str__(self) -> str:
        lines = []
        for (name, file), mutants in groupby(self.mutants, key=lambda mutant: (mutant.name, mutant.file)):
            lines.append(f"{name}  ({short_path(file)})")
            for mutant in mutants:
                texts = [mutant.change, *_note(mutant).splitlines()]
                lines += labelled(f"{mutant.line:>4}  {mutant.outcome}", texts, 24)
            lines.append("")
        counts = Counter(mutant.outcome for mutant in self.mutants)
        tally = ", ".join(f"{counts[outcome]} {outcome}" for outcome in (REFUTED, LOST, SURVIVED))
        lines.append(f"{counted(len(self.mutants), 'mutant')}: {tally}. None is both proved and refuted.")
        if counts[UNCHECKED]:
            lines.append(f"{counts[UNCHECKED]} could not be checked.")
        if self.skipped:
            lines.append(f"Not mutated, as their own proofs fail: {', '.join(self.skipped)}.")
        return printable("\n".join(lines))


def _note(mutant: Mutant) -> str:
    if mutant.outcome == SURVIVED:
        return "It follows from the original." if mutant.weaker else _LESSONS[mutant.kind]
    return mutant.counterexample.text if mutant.counterexample else mutant.message


def mutate(
    results: Sequence[Result],
    sources: Sources,
    options: Options,
    sample: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Mutants:
    """Mutate the theorems and lemmas among `results`: in every way, or in `sample` ways in all."""
    theorems = [result for result in results if result.kind in ("theorem", "lemma")]
    if not theorems:
        raise InputError("there is no theorem or lemma to mutate", None, "Name one that has a proof.")
    chosen = _chosen(
        [mutation for result in theorems for mutation in mutations(result)], sources, sample, seed
    )
    checker = Checker(options)
    originals = list(dict.fromkeys(mutation.result for mutation in chosen))
    verdicts = checker.check(originals, progress).requested
    sound = [result for result, checked in zip(originals, verdicts, strict=True) if _is_derived(checked)]
    chosen = {mutation: mutant for mutation, mutant in chosen.items() if mutation.result in sound}
    fates: dict[Mutation, Mutant] = {}
    report = progress or (lambda done, total, name: None)
    for mutation, trial in trials(chosen, options, lambda m: report(len(fates), len(chosen), m.result.name)):
        fates[mutation] = _fate(mutation, trial, checker)
    return Mutants(
        tuple(fates[mutation] for mutation in chosen),
        tuple(result.name for result in originals if result not in sound),
    )


def _chosen(
    possible: list[Mutation], sources: Sources, sample: int | None, seed: int
) -> dict[Mutation, Result]:
    places = list(range(len(possible)))
    found: dict[int, Result] = {}
    random.Random(seed).shuffle(places)
    for place in places:
        if len(found) != sample and (mutant := possible[place].mutant(sources)):
            found[place] = mutant
    return {possible[place]: found[place] for place in sorted(found)}


def _is_derived(checked: Checked) -> bool:
    """Proved at every step, or proved but for what its file assumes."""
    failed = checked.unproved or any(step.failed for step in checked.steps)
    return checked.verdict in ("proved", "conditional") and not failed


def _fate(mutation: Mutation, trial: MutantCheck | Lost, checker: Checker) -> Mutant:
    result = mutation.result
    own = any(line is mutation.line for line in result.syntax.body)  # and not a setting's
    line = (mutation.line if own else result.syntax).position.line
    fate = Mutant(result.name, str(result.path), line, mutation.kind, mutation.change, LOST)
    if isinstance(trial, Lost):
        return replace(fate, outcome=UNCHECKED, message=trial.reason)
    if trial.counterexample and checker.grounds({result: trial.proof}).proved:
        raise Unsound(
            f"{result.path}:{line}: a mutant of `{result.name}` is both proved and refuted: {fate.change}\n"
            f"{trial.counterexample.text}"
        )
    if trial.counterexample:
        return replace(fate, outcome=REFUTED, counterexample=trial.counterexample)
    if trial.proof.gap:
        return fate
    return replace(fate, outcome=SURVIVED, weaker=checker.grounds({result: trial.implication}).proved)
