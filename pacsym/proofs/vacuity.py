"""Whether a result's hypotheses contradict each other."""

from collections.abc import Sequence
from functools import partial, reduce

from pacsym import models
from pacsym.kernel.formulas import FALSE
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.tactics.clauses import is_plain
from pacsym.tactics.context import Context, Search
from pacsym.tactics.ground import Ground
from pacsym.tactics.instances import from_context
from pacsym.tactics.steps import FIRST_WORK

#: Hypotheses that can be met usually are in the first few models.
_MODELS = 20


def is_vacuous(hypotheses: Sequence[Term], result: Result, search: Search) -> bool:
    """True if the kernel finds a conflict, among these hypotheses of the result.

    It finds any in linear arithmetic, and takes a quick look for others."""
    start = Context(search, result.scope.locals)
    context = reduce(Context.assuming, hypotheses, start)
    ground = Ground(FALSE, context)
    ground.add([rule.theorem for rule in context.rules], focus=False)
    plain = [FALSE, *filter(is_plain, context.known)]
    instances = search.within(FIRST_WORK, partial(from_context, plain, context))
    ground.add(instances or (), focus=False)
    if search.within(FIRST_WORK, ground.ask):
        return True
    formulas = [formula for formula in ground.facts if is_plain(formula)]
    if models.has_model(formulas, {}, _MODELS):
        return False
    from pacsym.reals.conflicts import conflict  # With NumPy, it is slow to load.

    integers = [formula.operands[0] for formula in formulas if formula.op == "int"]
    return conflict(formulas, integers, search.lemmas) is not None
