"""Derivatives of terms built from + * inv exp log sqrt, and where they are valid."""

from collections.abc import Callable
from fractions import Fraction

from .formulas import ONE, ZERO, add, conjunction, inv, le, lt, mul, ne, neg
from .memory import memo
from .sorts import REAL, Refused
from .terms import Term, Var, num

_OUTER_DERIVATIVE: dict[str, Callable[[Term], Term]] = {
    "inv": lambda term: neg(mul(term, term)),
    "exp": lambda term: term,
    "log": lambda term: inv(term.operands[0]),
    "sqrt": lambda term: mul(num(Fraction(1, 2)), inv(term)),
}


def _plus(left: Term, right: Term) -> Term:
    return left if right is ZERO else right if left is ZERO else add(left, right)


def _times(left: Term, right: Term) -> Term:
    return (
        ZERO
        if ZERO in (left, right)
        else left
        if right is ONE
        else right
        if left is ONE
        else mul(left, right)
    )


@memo
def derivative(term: Term, x: Var) -> Term:
    """The derivative in `x`, wherever `smoothness` holds. A subterm without `x` is a constant."""
    if term.sort is not REAL or x.sort is not REAL:
        raise Refused("only a real function of a real variable has a derivative")
    if x not in term.free:
        return ZERO
    if term is x:
        return ONE
    if term.op == "add":
        return _plus(*(derivative(operand, x) for operand in term.operands))
    if term.op == "mul":
        left, right = term.operands
        return _plus(_times(derivative(left, x), right), _times(left, derivative(right, x)))
    if term.op in _OUTER_DERIVATIVE:
        return _times(_OUTER_DERIVATIVE[term.op](term), derivative(term.operands[0], x))
    raise Refused(f"cannot differentiate {term.head}")


@memo
def _conditions(term: Term, x: Var, root_sign: Term) -> tuple[Term, ...]:
    if x not in term.free or term is x:
        return ()
    found = [condition for operand in term.operands for condition in _conditions(operand, x, root_sign)]
    if term.op == "inv":
        found.append(ne(term.operands[0], ZERO))
    elif term.op in ("log", "sqrt"):
        found.append((lt if term.op == "log" else root_sign)(ZERO, term.operands[0]))
    elif term.op not in ("add", "mul", "exp"):
        raise Refused(f"cannot differentiate {term.head}")
    return tuple(dict.fromkeys(found))


def continuity(term: Term, x: Var) -> Term:
    """If this holds throughout an interval, the term is continuous on it."""
    return conjunction(_conditions(term, x, le))


def smoothness(term: Term, x: Var) -> Term:
    """Where this holds, the term is differentiable."""
    return conjunction(_conditions(term, x, lt))
