"""A glance at a few finite models, which spares the search the goals that are false. It proves nothing."""

from pacsym import models
from pacsym.kernel.formulas import ZERO, implication, le
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import foralls, ordered

from .context import Context

FEW_GLANCES, GLANCES_PER_WORK = 6, 6


def looks_false(goal: Term, context: Context, glances: int = models.GLANCES) -> bool:
    """What the search has fixed and supposed goes into the claim, so that one step has one set of models."""
    search = context.search
    search.spend(glances // GLANCES_PER_WORK)
    assumed, subject = search.setting
    known = subject.free.union(*(formula.free for formula in assumed))
    supposed, fixed = context.hypotheses - assumed, goal.free - known
    for _ in supposed:
        fixed = fixed.union(*(h.free - known for h in supposed if h.free & fixed))
    guards = [h for h in ordered(supposed) if h.free <= known | fixed]
    claim = foralls([v for v in ordered(fixed) if isinstance(v, Var)], implication(guards, goal))
    return models.fails_somewhere(ordered(assumed), subject, claim, glances)


def is_false(goal: Term, context: Context) -> bool:
    """Of the goal of a step, in exact arithmetic."""
    return models.surely_fails(ordered(context.search.setting[0] | context.hypotheses), goal)


def likely_signs(term: Term, context: Context) -> list[int]:
    """Those of 1 and -1 for which the term times it may be at least 0."""
    return [
        sign for sign, claim in ((1, le(ZERO, term)), (-1, le(term, ZERO))) if not looks_false(claim, context)
    ]
