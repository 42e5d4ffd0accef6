"""A glance at a few finite models, which spares the search the goals that are false. It proves nothing."""

from pacsym import models
from pacsym.kernel.formulas import ZERO, implication, le
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic.budget import Budget
from pacsym.logic.notation import conjuncts, foralls, ordered

from .context import Context

FEW_GLANCES, GLANCES_PER_WORK = 6, 6
READING_PER_WORK = 400  # A claim that is costly to evaluate is charged for that instead.
SHORT_SEARCH = 120  # models: one round of drawing, and of climbing from the best
MAX_DOUBTED = 12  # of the latest facts
_BOOKKEEPING = ("integrable", "finite_kl", "int", "exists")  # true of every finite model, or nearly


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
    fails = models.fails_somewhere(ordered(assumed), subject, claim, glances, bill := Budget())
    search.budget.spent += max(0, bill.spent // READING_PER_WORK - glances // GLANCES_PER_WORK)
    return fails


def suppose_false_facts(context: Context) -> bool:
    """If there are any. This step is checked as if earlier ones held, so the models must meet them too."""
    search = context.search
    assumed, subject = search.setting
    given = {part for formula in assumed for part in conjuncts(formula)}
    facts = [f for f in context.known if f in search.granted and f not in given and f.op not in _BOOKKEEPING]
    if false := [f for f in facts[-MAX_DOUBTED:] if models.fails_somewhere(ordered(assumed), f, f)]:
        search.setting = assumed.union(false), subject
        search.failed.clear()
    return bool(false)


def is_false(goal: Term, context: Context) -> bool:
    """Of the goal of a step, in exact arithmetic, after a short search."""
    assumed = ordered(context.search.setting[0] | context.hypotheses)
    if models.surely_fails(assumed, goal):
        return True
    if any(variable.sort is not REAL for formula in (*assumed, goal) for variable in formula.free):
        return models.has_counterexample(assumed, goal, SHORT_SEARCH)
    from pacsym.reals import refutation  # With NumPy, it takes longer to load than most steps take to check.

    return refutation.refute(assumed, goal, refutation.QUICK, simplest=False) is not None


def likely_signs(term: Term, context: Context) -> list[int]:
    """Those of 1 and -1 for which the term times it may be at least 0."""
    return [
        sign for sign, claim in ((1, le(ZERO, term)), (-1, le(term, ZERO))) if not looks_false(claim, context)
    ]
