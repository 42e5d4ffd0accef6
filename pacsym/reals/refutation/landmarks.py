"""Where to look: the range that the assumptions leave each variable, and its notable values.

A needle is nearly always beside a landmark: an end of the range, another variable, a zero of some
subterm, or a stationary point.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import ONE, ZERO, add, div, exp, le, log, mul, neg, sqrt, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL, Refused
from pacsym.kernel.terms import Num, Term, Var, num
from pacsym.logic.notation import ordered, subterms, unfolded
from pacsym.logic.polynomials import Polynomial, collect_in, plus, polynomial, reciprocal, times, to_term

COMPARISONS = ("le", "lt", "eq")
#: Defined constants that are evaluated directly, since their bodies are not arithmetic.
OPAQUE = ("floor", "pow")
_MAX_LANDMARKS = 16
_MAX_SIZE = 2_000


class Limit(NamedTuple):
    """`slope * (x - root)` is at most zero, below zero or zero, as `op` says."""

    op: str
    root: Term
    slope: Term


class Axis(NamedTuple):
    """One variable. Its limits and landmarks mention only the variables of earlier axes."""

    variable: Var
    integer: bool
    limits: list[Limit]
    landmarks: list[Term]


@memo
def expanded(term: Term) -> Term:
    """The term without defined constants."""
    if term.op and term.op not in OPAQUE and (body := unfolded(term)) is not None:
        return expanded(body)
    return term.head(*map(expanded, term.operands))


def _quotient(top: Polynomial, bottom: Polynomial) -> Term:
    inverse = reciprocal(bottom)
    return to_term(times(top, inverse)) if inverse else div(to_term(top), to_term(bottom))


def _polynomial_roots(coefficients: dict[int, Polynomial]) -> list[Term]:
    low = min(coefficients)
    by_degree = {degree - low: coefficient for degree, coefficient in coefficients.items()}
    degree = max(by_degree)
    if len(by_degree) == 2:
        value = _quotient(plus({}, by_degree[0], -1), by_degree[degree])
        root = sqrt(value) if degree == 2 else exp(mul(num(Fraction(1, degree)), log(value)))
        return [value] if degree == 1 else [root, neg(root)]
    if degree != 2:
        return []
    middle = _quotient(plus({}, by_degree[1], Fraction(-1, 2)), by_degree[2])
    square = sub(mul(middle, middle), _quotient(by_degree[0], by_degree[2]))
    radius = sqrt(to_term(polynomial(square, True)))
    return [add(middle, radius), sub(middle, radius)]


def roots(term: Term, x: Var) -> list[Term]:
    """Candidates for the zeros of a term that is at most quadratic in its one atom with `x`."""
    groups = collect_in(polynomial(term, True), x)
    atoms = ordered({atom for monomial in groups for atom, _ in monomial})
    if len(atoms) != 1:
        return []
    (atom,) = atoms
    values = _polynomial_roots({sum(k for _, k in monomial): c for monomial, c in groups.items()})
    if atom is x or atom.op not in ("exp", "log", "sqrt", "inv"):
        return values if atom is x else []
    inner = ({"exp": log(v), "log": exp(v), "sqrt": mul(v, v), "inv": div(ONE, v)}[atom.op] for v in values)
    return [root for value in inner for root in roots(sub(atom.operands[0], value), x)]


@memo
def _limit(formula: Term, x: Var) -> Limit | None:
    """A comparison that is linear in `x`, solved for it."""
    if formula.op not in COMPARISONS or formula.operands[0].sort is not REAL or formula.size > _MAX_SIZE:
        return None
    with suppress(Refused):
        groups = collect_in(polynomial(sub(*formula.operands), True), x)
        slope, rest = groups.pop(((x, 1),), None), groups.pop((), {})
        if slope and not groups:
            return Limit(formula.op, _quotient(plus({}, rest, -1), slope), to_term(slope))
    return None


def _vanishing(formulas: Sequence[Term], x: Var, allowed: frozenset[Var]) -> Iterator[Term]:
    """Terms whose zeros are notable."""
    for term in subterms(*map(expanded, formulas)):
        if x not in term.free or not term.free <= allowed or term.size > _MAX_SIZE:
            continue
        if term.op in COMPARISONS and term.operands[0].sort is REAL:
            yield sub(*term.operands)
            with suppress(Refused):
                yield derivative(sub(*term.operands), x)
        elif term.op in ("add", "log"):
            yield term


def _landmarks(formulas: Sequence[Term], x: Var, earlier: Sequence[Var]) -> list[Term]:
    found: list[Term] = [ZERO, *earlier[-3:]]
    for term in islice(_vanishing(formulas, x, frozenset({x, *earlier})), 8 * _MAX_LANDMARKS):
        with suppress(Refused):
            found += roots(term, x)
    return list(dict.fromkeys(found))[:_MAX_LANDMARKS]


def _implied(limits: list[Limit]) -> list[Term]:
    """That each lower limit is below each upper one, which narrows the earlier variables."""
    signed = [(limit.root, limit.slope.value > 0) for limit in limits if isinstance(limit.slope, Num)]
    pairs = (le(low, high) for low, a in signed for high, b in signed if b and not a)
    return list(islice((pair for pair in pairs if pair.free), 8))


def lay_out(conditions: Sequence[Term], variables: Sequence[Var]) -> tuple[list[Axis], list[Term]]:
    """Axes for the variables, as near to their given order as suits the conditions, and the
    conditions that no limit expresses. The last condition gives landmarks, but no limit."""
    integers = {c.operands[0] for c in conditions[:-1] if c.op == "int"} & {*variables}
    pool = [c for c in conditions[:-1] if not (c.op == "int" and c.operands[0] in integers)]
    given, remaining = list(pool), list(variables)
    axes: list[Axis] = []
    solved: set[Term] = set()

    def suits_last(x: Var) -> tuple[bool, int, bool]:
        limits = [_limit(c, x) for c in pool if x in c.free]
        fixed = x not in integers and any(limit and limit.op == "eq" for limit in limits)
        return fixed, -limits.count(None), x not in integers

    while remaining:
        x = max(reversed(remaining), key=suits_last)
        remaining.remove(x)
        limits = {c: limit for c in pool if x in c.free and (limit := _limit(c, x))}
        solved.update(limits)
        pool = [c for c in pool if x not in c.free] + _implied([*limits.values()])
        axes.append(Axis(x, x in integers, [*limits.values()], _landmarks(conditions[::-1], x, remaining)))
    return axes[::-1], [*(c for c in given if c not in solved), conditions[-1]]
