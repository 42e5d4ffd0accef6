"""Arithmetic as it is read: decimals are exact, and operations on numerals are carried out."""

import math
from fractions import Fraction

from pacsym.errors import InputError
from pacsym.kernel import formulas
from pacsym.kernel.formulas import ONE, ZERO
from pacsym.kernel.terms import MAX_NUMERAL_BITS, Num, Term, Var, lam, num
from pacsym.logic.notation import conjuncts, fresh_for, power
from pacsym.syntax.limits import MAX_DIGITS, MAX_LITERAL_POWER
from pacsym.syntax.trees import Node


def literal(node: Node) -> Num:
    digits, _, exponent = node.text.lower().partition("e")
    if len(digits) > MAX_DIGITS or len(exponent) > 10 or abs(int(exponent or 0)) > MAX_DIGITS:
        cause = f"a number may have {MAX_DIGITS:,} digits, and an exponent of that size"
        raise InputError(cause, node.position, "Write it as a power, such as `10^5000`.")
    return num(Fraction(node.text))


def _bits(value: Fraction) -> float:
    return math.log2(max(abs(value.numerator), value.denominator))


def _numerals(left: Term, right: Term) -> tuple[Fraction, Fraction] | None:
    if (
        isinstance(left, Num)
        and isinstance(right, Num)
        and _bits(left.value) + _bits(right.value) < MAX_NUMERAL_BITS - 4
    ):
        return left.value, right.value
    return None


def add(left: Term, right: Term) -> Term:
    values = _numerals(left, right)
    return num(values[0] + values[1]) if values else formulas.add(left, right)


def mul(left: Term, right: Term) -> Term:
    values = _numerals(left, right)
    return num(values[0] * values[1]) if values else formulas.mul(left, right)


def neg(term: Term) -> Term:
    return mul(formulas.MINUS_ONE, term)


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def div(left: Term, right: Term) -> Term:
    inverse = num(1 / right.value) if isinstance(right, Num) and right.value else formulas.inv(right)
    return inverse if left is ONE else mul(left, inverse)


def literal_power(base: Term, exponent: Term) -> Term | None:
    """The power as a numeral or a product, if the exponent is a small enough integer."""
    if not isinstance(exponent, Num) or exponent.value.denominator != 1:
        return None
    k = abs(exponent.value.numerator)
    if isinstance(base, Num) and k < MAX_NUMERAL_BITS and _bits(base.value) * k < MAX_NUMERAL_BITS - 4:
        result: Term = num(base.value**k)
    elif k == 0:  # The base stays, since it must still have a value.
        result = formulas.add(ONE, formulas.mul(ZERO, base))
    elif k <= MAX_LITERAL_POWER:
        result = power(base, k)
    else:
        return None
    return div(ONE, result) if exponent.value < 0 else result


def _listed(formula: Term) -> set[Term | None]:
    """`k`, for `k = 0 or k = 1`. `None` stands for an alternative of any other form."""
    if formula.op == "or":
        return _listed(formula.operands[0]) | _listed(formula.operands[1])
    whole = formula.op == "eq" and isinstance(k := formula.operands[1], Num) and k.value.denominator == 1
    return {formula.operands[0] if whole else None}


def declared_integers(formula: Term) -> set[Term]:
    """The terms that a formula declares to be integers, and the functions all of whose values are."""
    found: set[Term] = set()
    for part in conjuncts(formula):
        if part.op == "int":
            found.add(part.operands[0])
        elif part.op == "or" and len(listed := _listed(part)) == 1:
            found.update(filter(None, listed))
        elif part.op == "all":
            x = fresh_for(part.operands[0])
            functions = (lam(x, term) for term in declared_integers(part.operands[0](x)))
            found.update(function for function in functions if isinstance(function.head, Var))
    return found


def declared_signs(formula: Term) -> set[tuple[Term, bool]]:
    """The terms that a formula says are at least 0, each with whether it says that they are above 0."""
    bounds = (part for part in conjuncts(formula) if part.op in ("le", "lt"))
    return {
        (bound.operands[1], bound.op == "lt" or low.value > 0)
        for bound in bounds
        if isinstance(low := bound.operands[0], Num) and low.value >= 0
    }


def sign_of(term: Term, signs: frozenset[tuple[Term, bool]]) -> bool | None:
    """True if the term is above 0 by its very form, False if it is at least 0, and otherwise None."""
    if isinstance(term, Num):
        return term.value > 0 if term.value >= 0 else None
    if (term, True) in signs or term.op in ("exp", "pi"):
        return True
    if term.op in ("pow", "rpow"):
        return sign_of(term.operands[0], signs)
    if term.op in ("add", "mul", "inv", "sqrt"):
        found = [sign_of(operand, signs) for operand in dict.fromkeys(term.operands)]
        if None not in found:
            return term.op == "inv" or (any(found) if term.op == "add" else all(found))
    is_square = term.op == "mul" and term.operands[0] is term.operands[1]
    return False if (term, False) in signs or term.op in ("abs", "sqrt") or is_square else None


def is_integer(term: Term, integers: frozenset[Term]) -> bool:
    """Whether the term is an integer by its very form."""
    if isinstance(term, Num):
        return term.value.denominator == 1
    if term in integers or term.head in integers or term.op in ("floor", "ceil"):
        return True
    if term.op == "if":
        return all(is_integer(branch, integers) for branch in term.operands[1:])
    if term.op == "pow":
        return (
            isinstance(term.operands[1], Num)
            and term.operands[1].value >= 0
            and is_integer(term.operands[0], integers)
        )
    return term.op in ("add", "mul", "abs", "min", "max") and all(
        is_integer(o, integers) for o in term.operands
    )
