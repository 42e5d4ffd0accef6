"""Sum a fact that holds for each index, or take the mean of one that holds at each point."""

from collections.abc import Iterator
from functools import partial

from pacsym.kernel.formulas import ONE, eq, le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, lam
from pacsym.logic.notation import in_range, replaced, subterms

from ..candidates import Targets, candidates
from ..context import Attempt, Context
from ..ground import follows
from ..linearity import LINEAR, pointwise
from ..plausibility import looks_false
from .terms import concluded, is_comparison

MAX_MEANS, MAX_BOUNDS = 4, 3


def _bounds(mean: Term, context: Context) -> Iterator[tuple[Term, bool]]:
    """The mean with one side of a general fact put for the other, and whether that fact is an equation."""
    over, f = mean.operands
    x, inner = context.fixing(f, mean)
    inner = inner.assuming(in_range(x, ONE, over)) if mean.op == "sum" else inner
    parts = set(subterms(f(x)))
    for rule in (*context.mode.cited, *reversed(context.rules)):
        if is_comparison(concluded(rule.conclusion)):
            for instance, _ in candidates(rule, Targets([f(x)]), inner, cited=False):
                fact = concluded(instance.conclusion)
                for old, new in (fact.operands, fact.operands[::-1]):
                    if (
                        old in parts
                        and x in old.free & new.free
                        and old is not x
                        and old not in subterms(new)
                    ):
                        yield mean.head(over, lam(x, replaced(f(x), {old: new}))), fact.op == "eq"


def _through(goal: Term, mean: Term, bound: Term, is_equal: bool, context: Context) -> Theorem | None:
    claims = [eq(mean, bound)] if is_equal else [le(mean, bound), le(bound, mean)]
    if looks_false(rest := replaced(goal, {mean: bound}), context):
        return None
    for claim in claims:
        if follows(goal, [], context.assuming(claim, focus=True).assuming(rest, focus=True)):
            relation = pointwise(claim, mean.op, mean.operands[0], context)
            remainder = relation and context.prove(rest)
            return follows(goal, [relation, remainder], context) if relation and remainder else None
    return None


def attempts(goal: Term, context: Context) -> Iterator[Attempt]:
    means = [term for term in subterms(goal) if term.op in LINEAR and term not in context.named]
    for mean in means[:MAX_MEANS]:
        for bound, is_equal in list(dict.fromkeys(_bounds(mean, context)))[:MAX_BOUNDS]:
            yield partial(_through, goal, mean, bound, is_equal, context)
