"""Formulas as they are best read."""

from pacsym.kernel.formulas import ONE, ZERO, exp, log, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Num, Term, num
from pacsym.logic.notation import product, total
from pacsym.sentences import Pieces

from .algebra.ratios import Algebra, multiplied
from .shapes import INEQUALITIES, is_opaque, leaves, quotient, scaled

_MAX_SIZE = 150
_MAX_FOLDED = 10**12
_VALUES = {log(ONE): ZERO, exp(ZERO): ONE}


def _negated(term: Term) -> Term | None:
    """The term without its minus sign, if it has one."""
    number, rest = term.operands if term.op == "mul" else (term, None)
    if not isinstance(number, Num) or number.value >= 0:
        return None
    return scaled(-number.value, rest or ONE)


def balanced(formula: Term) -> Term:
    """`0 <= a - b` as `b <= a`."""
    if formula.op not in INEQUALITIES or formula.operands[0] is not ZERO:
        return formula
    summands = leaves(formula.operands[1], "add")
    left = [negated for term in summands if (negated := _negated(term))]
    return formula.head(total(left), total(term for term in summands if not _negated(term)))


def _bases(term: Term) -> set[Term]:
    return set().union(*map(_bases, term.operands)) if term.op == "mul" else {term}


@memo
def _folded(term: Term) -> Term:
    """Without the debris that putting numbers for variables leaves: `t * 1 + (1 - t) * 0` as `t`."""
    if not term.operands or is_opaque(term):
        return term
    parts = [_folded(operand) for operand in term.operands]
    term = term.head(*parts)
    values = [part.value for part in parts if isinstance(part, Num) and _is_short(part)]
    if term.op == "add":
        return num(sum(values)) if len(values) == 2 else total(part for part in parts if part is not ZERO)
    if term.op == "mul":
        if ZERO in parts or len(values) == 2:
            return ZERO if ZERO in parts else num(values[0] * values[1])
        return product(part for part in parts if part is not ONE)
    if term.op == "sqrt" and parts[0] in (ZERO, ONE):
        return parts[0]
    return num(1 / values[0]) if term.op == "inv" and any(values) else _VALUES.get(term, term)


def _is_short(number: Num) -> bool:
    return max(abs(number.value.numerator), number.value.denominator) < _MAX_FOLDED


def readable(term: Term) -> Term:
    return _arranged(_folded(term))


@memo
def _arranged(term: Term) -> Term:
    """`a + (-2) (b c)` as `a - 2 b c`, and `-1 + t` as `t - 1`."""
    if not term.operands or is_opaque(term):
        return term
    if term.op == "add" and _negated(term.operands[0]) and not _negated(leaves(term.operands[1], "add")[0]):
        return _arranged(term.head(*reversed(term.operands)))
    if term.op == "add" and (negated := _negated(term.operands[1])):
        return sub(_arranged(term.operands[0]), _arranged(negated))
    if term.op in ("add", "mul") and term.operands[1].op == term.op:
        first, rest = term.operands
        if term.op == "add" or len(_bases(rest)) > 1 and first is not rest:
            return _arranged(term.head(term.head(first, rest.operands[0]), rest.operands[1]))
    return term.head(*map(_arranged, term.operands))


def factored(algebra: Algebra, term: Term) -> Term:
    number, factors = algebra.factors(algebra.value(term))
    for place, factor in enumerate(factors := list(factors)):
        if plain := _negated(factor.term):
            factors[place], number = factor._replace(term=plain), number * (-1) ** (factor.exponent % 2)
    top, bottom = scaled(number, multiplied(factors)), multiplied(factors, -1)
    return quotient(top, bottom)


def if_short(*pieces: str | Term) -> Pieces:
    """Nothing, if the terms are too long to be of use to a reader."""
    return pieces if sum(piece.size for piece in pieces if isinstance(piece, Term)) <= _MAX_SIZE else ()
