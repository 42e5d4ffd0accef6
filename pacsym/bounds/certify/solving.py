"""The largest risk that a statement allows, from above."""

import heapq
from itertools import count

from flint import arb, ctx

from pacsym.errors import InputError
from pacsym.kernel.formulas import FALSE, and_, conjunction, le, or_
from pacsym.kernel.terms import Term, Var, substitute
from pacsym.learning.enclosures import Span, Value, Values, enclosure, span, truth
from pacsym.learning.inversion import upper_inverse
from pacsym.learning.statements import RHAT, R
from pacsym.logic.notation import conjuncts

_BOXES_PER_BIT = 60
_SLACK = 48  # bits of the working precision that an answer need not have


def _is_solvable(formula: Term) -> bool:
    """Whether it is `R <= a` or `kl(a, R) <= c`. The largest R then rises with a and c."""
    if formula.op not in ("le", "lt") or R in formula.operands[1].free:
        return False
    left = formula.operands[0]
    return left is R or (left.op == "kl" and left.operands[1] is R and R not in left.operands[0].free)


def _closed_form(formula: Term, values: Values) -> arb | None:
    if formula.op == "or":
        sides = [_closed_form(side, values) for side in formula.operands]
        return None if None in sides else max(side for side in sides if side is not None)
    if not _is_solvable(formula):
        return None
    left, right = formula.operands[0], enclosure(formula.operands[1], values).high
    if left is R:
        return right
    q = enclosure(left.operands[0], values).high
    return upper_inverse(max(q, arb(0)), right) if right.is_finite() else arb(1)


def _halves(whole: Span) -> tuple[Span, Span]:
    middle = ((whole.low + whole.high) / 2).mid()
    return Span(whole.low, middle), Span(middle, whole.high)


def _width(value: Value) -> arb:
    return value.high - value.low if isinstance(value, Span) else arb(0)


def _by_subdivision(formula: Term, values: Values) -> arb:
    """Discard boxes of (R, Rhat) on which the formula is false, the highest first."""
    if not span(values[R]).high <= 1:
        raise InputError("this statement cannot be solved for what it bounds, which may exceed 1")
    empirical, order = values.get(RHAT, arb(0)), count()
    boxes = [(arb(-1), next(order), Span(arb(0), arb(1)), empirical)]
    for _ in range(_BOXES_PER_BIT * min(ctx.prec, 400)):
        risk, empirical = heapq.heappop(boxes)[2:]
        if truth(formula, {**values, R: risk, RHAT: empirical}) is not False:
            width, other = risk.high - risk.low, _width(empirical)
            if max(width, other) < risk.high * arb(2) ** (_SLACK - ctx.prec):
                return risk.high
            tall = not other > width
            for half in _halves(risk if tall else span(empirical)):
                box = (half, empirical) if tall else (risk, half)
                heapq.heappush(boxes, (box[0].high.neg(exact=True), -next(order), *box))
        if not boxes:
            return arb(0)
    return boxes[0][2].high


def _largest(formula: Term, values: Values) -> arb:
    closed, empirical = _closed_form(formula, values), values.get(RHAT)
    if closed is None or not closed.is_finite():
        return _by_subdivision(formula, values)
    if isinstance(empirical, Span):
        # A formula that does not rise with Rhat is overestimated on a range of it.
        last = _closed_form(formula, {**values, RHAT: empirical.high})
        if not closed < last * (1 + arb(2) ** (_SLACK - ctx.prec)):
            finer = _by_subdivision(formula, values)
            return min(closed, finer) if finer < 1 else closed
    return closed


def largest_risk(goal: Term, values: Values) -> arb:
    """An exact number that R does not exceed where the goal has a value and holds, in `values[R]`.

    `values[RHAT]` may be a range."""
    parts = [part for part in conjuncts(goal) if R in part.free]
    explicit = [part for part in parts if _closed_form(part, values) is not None]
    if explicit and not span(values[R]).high <= 1:
        parts = explicit
    return min(_largest(part, values) for part in parts if not _is_lower_bound(part) or len(parts) == 1)


def _is_lower_bound(formula: Term) -> bool:
    return formula.op in ("le", "lt") and formula.operands[1] is R and R not in formula.operands[0].free


def about(unknown: Var, goal: Term) -> Term:
    """What a chain says of one of its links alone, as if that were R."""
    return substitute(conjunction(part for part in conjuncts(goal) if R not in part.free), {unknown: R})


def ceiling(formula: Term) -> Term:
    """A condition on R under which the formula allows no larger one."""
    if formula.op in ("and", "or"):
        return (or_ if formula.op == "and" else and_)(*map(ceiling, formula.operands))
    if not _is_solvable(formula):
        return FALSE
    left, right = formula.operands
    return le(right, R) if left is R else and_(le(left.operands[0], R), le(right, left))
