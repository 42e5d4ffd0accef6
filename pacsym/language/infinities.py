"""When a comparison could not hold if a divergence, a mean or a supremum in it were infinite."""

from collections.abc import Iterator

from pacsym.kernel.formulas import FALSE, MINUS_ONE, ONE, TRUE, ZERO, conjunction, lt, ne
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Const, Num, Term
from pacsym.logic.notation import conjuncts, fresh_for, heads, unfolded

from . import arithmetic
from .scope import Scope

_RISING = ("exp", "log", "sqrt", "max")  # without bound, as any one operand does
_UNBOUNDED = frozenset({"E", "sup", "KL", "kl"})


def infinities(formula: Term, scope: Scope) -> dict[Term, Term]:
    """The outermost parts that may be infinite, each with a condition under which the formula excludes that.

    `KL(Q, P) / n <= 1` excludes it if `1 / n > 0`. The condition is `false` if no such one is seen."""
    denied = formula.op == "not"
    relation = formula.operands[0] if denied else formula
    if relation.op not in ("le", "lt", "eq")[: 3 - denied] or relation.operands[0].sort is not REAL:
        return {formula: FALSE} if scope.finiteness(formula) else {}
    small, large = relation.operands[:: -1 if denied else 1]
    if relation.op != "eq":
        found = [*_bounded(small, ONE, False, scope), *_bounded(large, MINUS_ONE, False, scope)]
    else:  # Both sides could be infinite together.
        small, large = (small, large) if scope.finiteness(small) else (large, small)
        found = [*_bounded(small, ONE, True, scope), *_bounded(large, ZERO, False, scope)]
    return {term: _all([c for other, c in found if other is term]) for term, _ in found}


def _all(conditions: list[Term]) -> Term:
    parts = [part for condition in conditions for part in conjuncts(condition)]
    return FALSE if FALSE in parts else conjunction(parts)


def _may_be_infinite(term: Term, scope: Scope) -> bool:
    return "kl" in heads(term) or bool(scope.finiteness(term))


def _has_sign(factor: Term, either: bool, scope: Scope) -> Term:
    if isinstance(factor, Num):
        return TRUE if factor.value > 0 or (either and factor.value) else FALSE
    return TRUE if scope.is_positive(factor) else ne(factor, ZERO) if either else lt(ZERO, factor)


def _bounded(term: Term, factor: Term, either: bool, scope: Scope) -> Iterator[tuple[Term, Term]]:
    """Given that `factor * term` is bounded above, and with `either` below too."""
    op, operands, head = term.op, term.operands, term.head
    is_even = op == "abs" or (op == "mul" and operands[0] is operands[1])
    sign = _has_sign(factor, either, scope)
    if not _may_be_infinite(term, scope):
        return
    if is_even or op in _RISING:
        for operand in dict.fromkeys(operands):
            yield from ((part, _all([sign, c])) for part, c in _bounded(operand, ONE, is_even, scope))
    elif op == "add":
        yield from (found for operand in operands for found in _bounded(operand, factor, either, scope))
    elif op == "mul":
        for part, other in (operands, operands[::-1]):
            scaled = other if factor is ONE else arithmetic.mul(factor, other)
            yield from _bounded(part, ZERO if scope.finiteness(other) else scaled, either, scope)
    elif op in ("E", "sum", "sup"):
        x = fresh_for(operands[1], term.free)
        inner = _all([condition for _, condition in _bounded(operands[1](x), ONE, False, scope)])
        yield term, FALSE if x in inner.free else _all([sign, inner])
    elif isinstance(head, Const) and head.name in scope.marked and head.domain is None:
        yield from _bounded(unfolded(term) or ZERO, factor, either, scope)
    else:
        yield term, sign if op in _UNBOUNDED else FALSE
