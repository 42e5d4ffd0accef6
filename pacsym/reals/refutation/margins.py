"""How far a point is from satisfying a formula. This only guides."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from flint import arb

from pacsym.kernel.formulas import and_, not_, or_, sub
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Num, Term, Var
from pacsym.numbers.evaluation import Evaluation, NotArithmetic, Operations
from pacsym.numbers.points import ball_of

from .landmarks import COMPARISONS, expanded

#: The margin where two sides cannot be told apart: below zero if that satisfies the formula.
TIE = 1e-305
_ZERO = arb(0)


def _power(base: arb, exponent: arb) -> arb:
    return base ** (exponent.mid() + 0.5).floor()


def _root(value: arb) -> arb:
    return _ZERO if value.is_finite() and value.contains(0) else value.sqrt()


def _floor(value: arb) -> arb:
    return value.upper().floor()


OPERATIONS: Operations = {
    "add": operator.add, "mul": operator.mul, "inv": lambda x: 1 / x, "exp": arb.exp, "log": arb.log,
    "sqrt": _root, "floor": _floor, "pow": _power, "pi": arb.pi, "numeral": ball_of,
    "lt": operator.lt, "le": lambda x, y: not x > y, "eq": arb.overlaps, "int": arb.contains_integer,
    "not": operator.not_, "and": lambda x, y: x and y, "or": lambda x, y: x or y, "true": lambda: True,
    "false": lambda: False, "implies": lambda x, y: y or not x, "if": lambda test, x, y: x if test else y,
}  # fmt: skip


def parts_of(term: Term) -> list[Term]:
    """All that is evaluated for it. Raises `NotArithmetic` unless that can be done."""
    parts = dict.fromkeys(pending := [expanded(term)])
    for part in pending:  # which grows
        is_leaf = isinstance(part, Var | Num) and part.sort is REAL
        if not (is_leaf or part.op in OPERATIONS) or (part.op == "eq" and part.operands[0].sort is not REAL):
            raise NotArithmetic
        pending += (new := [operand for operand in part.operands if operand not in parts])
        parts |= dict.fromkeys(new)
    return list(parts)


def _summands(term: Term, sign: int = 1) -> list[tuple[Term, int]]:
    if term.op == "add" and term.size < 5_000:
        return [summand for operand in term.operands for summand in _summands(operand, sign)]
    if term.op == "mul" and isinstance(term.operands[0], Num) and term.operands[0].value == Fraction(-1):
        return _summands(term.operands[1], -sign)
    return [(term, sign)]


def _excess(values: Evaluation, summands: list[tuple[Term, int]]) -> float:
    """The log of the ratio of a sum's positive part to its negative part: its sign, on a scale
    that does not vanish where all the summands do. It is 0 for a tie, and NaN for no value."""
    above = below = _ZERO
    for term, sign in summands:
        value = values[term] if sign > 0 else -values[term]
        if value < 0:
            below -= value
        else:
            above += value
    difference = above - below
    if not (difference > 0 or difference < 0):
        return 0.0 if difference.rad() < 1e-30 * (1 + below) else math.nan
    smaller = below if difference > 0 else above
    size = max(float((abs(difference) / (smaller if smaller > 0 else 1)).log1p()), 1e-300)
    return size if difference > 0 else -size


def margin_of(formula: Term, used: list[Term], wanted: bool = True) -> Callable[[Evaluation], float]:
    """Negative where the formula seems to be as wanted; infinite where it has no value.

    The terms that it will look up are added to `used`."""
    op, operands = formula.op, formula.operands
    if op == "not":
        return margin_of(operands[0], used, not wanted)
    if op == "implies":
        return margin_of(or_(not_(operands[0]), operands[1]), used, wanted)
    if op in ("and", "or"):
        left, right = (margin_of(operand, used, wanted) for operand in operands)
        combine = max if (op == "and") == wanted else min
        return lambda values: combine(left(values), right(values))
    if op in COMPARISONS and operands[0].sort is REAL:
        summands = [(expanded(term), sign) for term, sign in _summands(sub(*operands))]
        used += (term for term, _ in summands)
        return partial(_comparison, op, summands, wanted)
    if op == "eq" and operands[0].sort is formula.sort:
        return margin_of(or_(and_(*operands), and_(*map(not_, operands))), used, wanted)
    if expanded(formula) is not formula:
        return margin_of(expanded(formula), used, wanted)
    used.append(formula)
    return lambda values: -math.inf if values[formula] == wanted else math.inf


def _comparison(op: str, summands: list[tuple[Term, int]], wanted: bool, values: Evaluation) -> float:
    excess = _excess(values, summands)
    if math.isnan(excess):
        return math.inf
    excess = (abs(excess) if op == "eq" else excess) or (TIE if op == "lt" else -TIE)
    return excess if wanted else -excess
