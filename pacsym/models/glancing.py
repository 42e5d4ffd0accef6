"""A quick look for a model in which a claim is false. It is in machine numbers, and only guides a search."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from pacsym.kernel.formulas import and_, is_int
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic.budget import Budget
from pacsym.logic.notation import conjuncts, fresh_for, heads

from .checking import MODEL_WORK, WORK_PER_MODEL, shared_models
from .numbers import FLOATS
from .problems import Conjecture
from .reading import Reading

GLANCES = 24
TRIES = 4  # at a model, before the assumption that stands in the way is set aside
_BINDERS = {"E": "E", "with_probability": "E", "sum": "sum", "prod": "prod", "sup": "sup"}


@memo
def _has_parameter(formula: Term) -> bool:
    """Whether it holds for all `t`, where `t` is no index. A model may meet it at the few `t` tried alone."""
    if formula.op != "all":
        return formula.op in ("and", "implies") and any(map(_has_parameter, formula.operands))
    body = formula.operands[0](t := fresh_for(formula.operands[0], formula.free))
    guards = conjuncts(body.operands[0]) if body.op == "implies" else ()
    return _has_parameter(body) or (t.sort is REAL and is_int(t) not in guards)


@memo
def _subjects(term: Term) -> frozenset[tuple[str, Var]]:
    """Each kind of binder in it, with the functions that stand beneath."""
    if term.sort.kind == "function":
        return _subjects(term(fresh_for(term, term.free)))
    own = [(_BINDERS[term.op], v) for v in term.free if term.op in _BINDERS and v.sort.kind == "function"]
    return frozenset(own).union(*map(_subjects, term.operands))


def _bears_on(assumption: Term, claim: Term) -> bool:
    if subjects := _subjects(assumption):
        return not subjects.isdisjoint(_subjects(claim))
    return not assumption.free.isdisjoint(claim.free)


@memo
def _workable(problem: Conjecture) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The assumptions of which models are built, and the others."""
    kept = tuple(a for a in problem.assumptions if not _has_parameter(a))
    while True:
        tries = map(shared_models(kept, problem.variables, problem.spaces, 0).model, range(TRIES))
        obstacles = [built.obstacle for built in tries if not built.model]
        suspects = [a for a in kept if _subjects(a)] or [
            a for a in kept if len(obstacles) == TRIES and a in obstacles
        ]
        if len(obstacles) < TRIES // 2 or not suspects:
            return kept, tuple(a for a in problem.assumptions if a not in kept)
        hardest = max(suspects, key=obstacles.count)
        kept = tuple(a for a in kept if a is not hardest)


@memo
def _fails(problem: Conjecture, unmet: tuple[Term, ...], glances: int) -> tuple[bool, float]:
    """With the work of reading the claim. Only those models count that meet the further assumptions."""
    further, read = replace(problem, assumptions=unmet), 0.0
    models, work = shared_models(problem.assumptions, problem.variables, problem.spaces, 0), 0.0
    for built in map(models.model, range(glances)):
        if built.model:
            reading = Reading(built.model.sizes, FLOATS, MODEL_WORK)
            if (
                problem.verdict(built.model, reading) == "false"
                and not reading.sampled
                and further.allows(built.model, reading)
            ):
                return True, read + reading.budget.spent
            read += reading.budget.spent
        if read + (work := work + built.work // 8) > glances * WORK_PER_MODEL:
            break
    return False, read


def surely_fails(assumptions: Sequence[Term], claim: Term) -> bool:
    """Whether one of those models is a confirmed counterexample, so that no search for a proof is needed."""
    if not fails_somewhere(assumptions, claim, claim):
        return False
    problem = Conjecture.of(assumptions, claim)
    models = shared_models(_workable(problem)[0], problem.variables, problem.spaces, 0)
    found = (built.model for built in map(models.model, range(GLANCES)) if built.model)
    suspects = (m for m in found if problem.verdict(m, Reading(m.sizes, FLOATS, MODEL_WORK)) == "false")
    return any(problem.confirmed(model) for model in islice(suspects, 2))


def fails_somewhere(
    assumptions: Sequence[Term],
    subject: Term,
    claim: Term,
    glances: int = GLANCES,
    bill: Budget | None = None,
) -> bool:
    """The claim is a means to the `subject`, and all such are tried on the same models, at the `bill`'s cost.

    An assumption that models cannot be trusted to meet is left out if it has no bearing on the claim,
    or if the subject is an equation that holds without it."""
    if any("normal" in heads(term) for term in (*assumptions, claim)):
        return False
    problem = Conjecture.of(assumptions, subject)
    if not claim.free <= set(problem.variables) or not claim.sort_variables <= set(problem.spaces):
        problem = Conjecture.of(assumptions, and_(subject, claim))
    kept, unmet = _workable(replace(problem, claim=subject))
    problem, bearing = replace(problem, assumptions=kept), tuple(a for a in unmet if _bears_on(a, claim))
    if (
        bearing
        and [part.op for part in conjuncts(subject)[-1:]] == ["eq"]
        and not _fails(replace(problem, claim=subject), (), GLANCES)[0]
    ):
        bearing = ()
    if any(map(_has_parameter, bearing)):
        return False
    fails, work = _fails(replace(problem, claim=claim), bearing, glances)
    if bill:
        bill.spent += work
    return fails
