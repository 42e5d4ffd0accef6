"""Terms as polynomials over their atoms. This guides search, and proves nothing."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from pacsym.kernel.formulas import inv, mul
from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Num, Term, Var, num

from .notation import ordered, power, product, total

#: Atoms in order, each with its non-zero exponent. A negative exponent stands for `inv`.
Monomial = tuple[tuple[Term, int], ...]
Polynomial = dict[Monomial, Fraction]

MAX_MONOMIALS = 200
_PRIME = 2**61 - 1


def plus(left: Polynomial, right: Polynomial, scale: Fraction | int = 1) -> Polynomial:
    """`left + scale * right`."""
    result = dict(left)
    for monomial, coefficient in right.items():
        result[monomial] = result.get(monomial, 0) + scale * coefficient
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def _monomial(factors: Iterable[tuple[Term, int]]) -> Monomial:
    exponents: dict[Term, int] = {}
    for atom, exponent in factors:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple((atom, exponents[atom]) for atom in ordered(exponents) if exponents[atom])


def times(left: Polynomial, right: Polynomial) -> Polynomial:
    rows = ({_monomial(m + n): a * b for n, b in right.items()} for m, a in left.items())
    return reduce(plus, rows, {})


def reciprocal(polynomial: Polynomial) -> Polynomial | None:
    """The inverse of a single monomial."""
    if len(polynomial) != 1:
        return None
    ((monomial, coefficient),) = polynomial.items()
    return {tuple((atom, -exponent) for atom, exponent in monomial): 1 / coefficient}


def atom(term: Term) -> Polynomial:
    return {((term, 1),): Fraction(1)}


def expand_with(term: Term, expand: Callable[[Term], Polynomial], cancel: bool) -> Polynomial | None:
    """One level of expansion, with `expand` for the operands. None if the term is an atom."""
    if isinstance(term, Num):
        return {(): term.value} if term.value else {}
    if term.op == "add":
        return plus(expand(term.operands[0]), expand(term.operands[1]))
    if term.op == "mul":
        left, right = map(expand, term.operands)
        return times(left, right) if len(left) * len(right) <= MAX_MONOMIALS else None
    return reciprocal(expand(term.operands[0])) if cancel and term.op == "inv" else None


@memo
def polynomial(term: Term, cancel: bool = False) -> Polynomial:
    """The term, expanded. Do not change the result. With `cancel`, `x * inv(x)` is 1."""
    result = expand_with(term, lambda operand: polynomial(operand, cancel), cancel)
    return atom(term) if result is None else result


def monomial_term(monomial: Monomial) -> Term:
    return product(power(atom if k > 0 else inv(atom), abs(k)) for atom, k in monomial)


def to_term(expanded: Polynomial) -> Term:
    """A term for the polynomial. Equal polynomials give the same term."""
    parts = []
    for monomial, coefficient in expanded.items():
        term = monomial_term(monomial) if monomial else num(coefficient)
        parts.append(term if coefficient == 1 or not monomial else mul(num(coefficient), term))
    return total(ordered(parts))


def collect(expanded: Polynomial, wanted: Callable[[Term], bool]) -> dict[Monomial, Polynomial]:
    """The polynomial's coefficients, as one in the atoms that are `wanted`."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in expanded.items():
        inner = tuple(factor for factor in monomial if wanted(factor[0]))
        outer = tuple(factor for factor in monomial if not wanted(factor[0]))
        groups.setdefault(inner, {})[outer] = coefficient
    return groups


def collect_in(expanded: Polynomial, variable: Var) -> dict[Monomial, Polynomial]:
    return collect(expanded, lambda factor: variable in factor.free)


@memo
def fingerprint(term: Term) -> int:
    """The term's value at one fixed point modulo a prime, where equal rational functions agree."""
    if isinstance(term, Num):
        return term.value.numerator * pow(term.value.denominator, _PRIME - 2, _PRIME) % _PRIME
    if term.op not in ("add", "mul", "inv"):
        return term.key[1] % _PRIME
    first, last = fingerprint(term.operands[0]), fingerprint(term.operands[-1])
    return (
        pow(first, _PRIME - 2, _PRIME)
        if term.op == "inv"
        else (first + last if term.op == "add" else first * last) % _PRIME
    )
