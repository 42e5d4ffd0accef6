"""The numeric check of one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

from pacsym.kernel.formulas import TRUE, ZERO, lt
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import Sort
from pacsym.kernel.terms import Term, Var
from pacsym.logic.budget import Spent
from pacsym.logic.notation import heads
from pacsym.results import Counterexample

from .building import Builder
from .describing import describe
from .numbers import digits
from .problems import BITS, NO_ANSWER, Conjecture
from .reading import Reading
from .values import Model, Undefined, Unknown
from .writing import term_text

#: The most work that one model may take. Once `FEWEST` have passed, they must average less.
MODEL_WORK = 3000
WORK_PER_MODEL = 400
FEWEST = 2
ATTEMPTS_PER_MODEL = 3
MAX_SUSPECTS = 3  # that are read again in exact arithmetic, which may take long
_SUSPECT = "sampling neither bore the claim out nor refuted it"


@dataclass(frozen=True)
class Examined:
    models: int  # how many satisfied the assumptions and the claim's own guards, and made the claim true
    dps: int
    sampled: bool = False  # whether a few instances stood in for an infinite `for all` or `sup`
    why: str = ""  # if there was no such model
    disagreement: Counterexample | None = None


def check(
    assumptions: Sequence[Term], claim: Term, dps: int = 50, *, models: int = 6, seed: int = 0
) -> Examined:
    """Evaluate the claim, at `dps` digits, on up to `models` models of the assumptions."""
    if any("normal" in heads(term) for term in (*assumptions, claim)):
        return Examined(0, dps, why="`normal` has no finite model")
    stated = Conjecture.of(assumptions, claim)
    problem = stated.opened()
    infinite = any(
        v.sort.kind not in ("variable", "prop") for v in problem.variables if v not in stated.variables
    )
    checked = Examined(0, dps)
    if problem.claim.op == "with_probability":  # At a level of 0 or less, any event would do.
        guard = lt(ZERO, problem.claim.operands[1])
        checked = _check(Conjecture.of([*problem.assumptions, guard], problem.claim), dps, models, seed)
    if not checked.models and not checked.disagreement:
        checked = _check(problem, dps, models, seed)
    return replace(checked, sampled=checked.models > 0 and (checked.sampled or infinite))


def _check(problem: Conjecture, dps: int, models: int, seed: int) -> Examined:
    shared = shared_models(problem.assumptions, problem.variables, problem.spaces, seed)
    passed, work, sampled, why = 0, 0.0, False, ""
    suspects, bits = count(), BITS + 4 * dps
    for index in range(models * ATTEMPTS_PER_MODEL):
        if passed == models or work > models * (WORK_PER_MODEL if passed >= FEWEST else MODEL_WORK):
            break
        built = shared.model(index)
        work += built.work // 4
        if (model := built.model) is None:
            why = why or _unsatisfied(built.obstacle)
            continue
        reading = Reading(model.sizes, digits(dps), MODEL_WORK)
        doubt = _doubt(problem, model, reading)
        work += reading.budget.spent
        if not doubt:
            passed, sampled = passed + 1, sampled or built.sampled or reading.sampled
        elif doubt == _SUSPECT and next(suspects) < MAX_SUSPECTS and problem.confirmed(model, bits):
            return Examined(passed, dps, sampled, disagreement=describe(problem, model, "", bits))
        why = doubt or why
    return Examined(passed, dps, sampled, "" if passed else why)


def _unsatisfied(obstacle: Term | None) -> str:
    example = f", such as {term_text(obstacle)}" if obstacle is not None and obstacle.size < 30 else ""
    return f"no model that was tried satisfies the assumptions{example}"


def _doubt(problem: Conjecture, model: Model, reading: Reading) -> str:
    """Why the model does not bear the claim out. Empty if it does."""
    try:
        if reading.value(problem.claim, reading.environment(model)):
            return ""
    except Unknown as unknown:
        return str(unknown)
    except Spent:
        return "the models are too large to evaluate"
    except NO_ANSWER:
        return "a number or a term is too large"
    except Undefined:
        pass
    return _SUSPECT


class _Built(NamedTuple):
    model: Model | None
    obstacle: Term | None  # if there is no model, an assumption that stood in the way
    sampled: bool
    work: float


class Models:
    """The models of some assumptions. Each depends on its index alone, and not on who asked first."""

    def __init__(self, builder: Builder, seed: int) -> None:
        self.builder, self.seed = builder, seed
        self.built: dict[int, _Built] = {}

    def model(self, index: int) -> _Built:
        if index not in self.built:
            builder, random = self.builder, Random(1000 * self.seed + index)
            choices = (2,) if index < 2 else (2, 2, 2, 3, 1) if index < 8 else (1, 2)
            builder.work = 0
            model = builder.build(random, {space: random.choice(choices) for space in builder.problem.spaces})
            self.built[index] = _Built(model, builder.obstacle, builder.sampled, builder.work)
        return self.built[index]


@memo
def shared_models(
    assumptions: tuple[Term, ...], variables: tuple[Var, ...], spaces: tuple[Sort, ...], seed: int
) -> Models:
    return Models(Builder(Conjecture(assumptions, TRUE, variables, spaces)), seed)
