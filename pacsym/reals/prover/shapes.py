"""The shapes of terms that the prover cares about."""

from collections.abc import Iterable
from fractions import Fraction

from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import ONE, ZERO, div, inv, le, lt, mul, neg, not_, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Refused
from pacsym.kernel.terms import Num, Term, Var, num, substitute, var
from pacsym.logic.notation import CONNECTIVES, ordered, subterms
from pacsym.logic.polynomials import polynomial, to_term

from ..facts import is_transparent

TRANSCENDENTAL = ("exp", "log")
FUNCTIONS = (*TRANSCENDENTAL, "sqrt", "inv")
INEQUALITIES = ("le", "lt")
HIGH_DEGREE, _MANY_VARIABLES = 16, 5
_UNDERSTOOD = CONNECTIVES | {*FUNCTIONS, "add", "mul", "pi", "int", "pow", "floor"}


def variables(*terms: Term) -> list[Var]:
    found = {x for term in terms for x in parts(term) if isinstance(x, Var) and x.sort is REAL}
    return sorted(found, key=lambda x: x.name)


def fresh(name: str, *terms: Term) -> Var:
    """A real variable that the terms do not mention."""
    taken = {x.name for term in terms for x in term.free}
    while name in taken:
        name += "'"
    return var(name, REAL)


@memo
def applications(term: Term, ops: tuple[str, ...] = FUNCTIONS) -> tuple[Term, ...]:
    """The subterms with one of these heads, smallest first."""
    return tuple(ordered(part for part in subterms(term) if part.op in ops))


def margin(relation: Term) -> Term:
    """The right side less the left."""
    if not is_comparison(relation):
        raise Refused("this is not a comparison of numbers")
    left, right = relation.operands
    return right if left is ZERO else neg(left) if right is ZERO else sub(right, left)


def positive(term: Term, strict: bool = True) -> Term:
    return (lt if strict else le)(ZERO, term)


def scaled(factor: Fraction | int, term: Term) -> Term:
    return term if factor == 1 else num(factor) if term is ONE else mul(num(factor), term)


def quotient(top: Term, bottom: Term) -> Term:
    return top if bottom is ONE else inv(bottom) if top is ONE else div(top, bottom)


def opposite(formula: Term) -> Term:
    """The negation, without `not` where that is possible."""
    if formula.op in INEQUALITIES:
        return (lt if formula.op == "le" else le)(*reversed(formula.operands))
    return formula.operands[0] if formula.op == "not" else not_(formula)


@memo
def line(term: Term, x: Var) -> tuple[Term, Term] | None:
    """The slope and the root of a term that is linear in `x`."""
    try:
        slope = to_term(polynomial(derivative(term, x), True))
    except Refused:
        return None
    if x in slope.free or slope is ZERO or any(x in part.free for part in applications(term)):
        return None
    height = neg(substitute(term, {x: ZERO}))
    root = scaled(1 / slope.value, height) if isinstance(slope, Num) else div(height, slope)
    return slope, to_term(polynomial(root, True))


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction of least denominator in `[low, high]`, and of those the nearest to 0."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    whole = low.numerator // low.denominator
    if whole == low or whole + 1 <= high:
        return Fraction(whole if whole == low else whole + 1)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def distinct(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(terms))


@memo
def is_opaque(term: Term) -> bool:
    """Whether the prover sees the term as a name, and not what is inside it."""
    if term.op == "eq":
        return term.operands[0].sort not in (REAL, PROP)
    return not (isinstance(term, Num) or term.op in _UNDERSTOOD or is_transparent(term))


@memo
def parts(term: Term) -> tuple[Term, ...]:
    """The subterms that are not inside an opaque one, parents first."""
    inside = () if is_opaque(term) else term.operands
    return distinct([term, *(part for operand in inside for part in parts(operand))])


def is_comparison(formula: Term) -> bool:
    return formula.op in ("eq", *INEQUALITIES) and formula.operands[0].sort is REAL


@memo
def transcendentals(term: Term) -> tuple[Term, ...]:
    """The exponentials and logarithms that are not constants."""
    return tuple(atom for atom in applications(term, TRANSCENDENTAL) if atom.free)


def leaves(term: Term, op: str) -> list[Term]:
    """The summands or the factors, with repeats."""
    return [leaf for operand in term.operands for leaf in leaves(operand, op)] if term.op == op else [term]


@memo
def degree(term: Term) -> int:
    """The degree as written, with each function's value as a variable."""
    if term.op in ("add", "mul", *INEQUALITIES):
        return (sum if term.op == "mul" else max)(map(degree, term.operands))
    return degree(term.operands[0]) if term.op == "inv" else int(bool(term.free))


def is_bulky(relation: Term) -> bool:
    """Whether expanding it, or giving it to z3, is likely to take long."""
    return degree(relation) > HIGH_DEGREE or len(relation.free) >= _MANY_VARIABLES


def is_nested(atom: Term) -> bool:
    """Whether it is a logarithm that holds another, as `log log x` and `log(x + log x)` do."""
    return atom.op == "log" and any(inner.free for inner in applications(atom.operands[0], ("log",)))
