"""Terms as ratios of polynomials in atoms: variables, `pi`, and what is left of exp, log and sqrt."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, ne
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Num, Term
from pacsym.logic.derived import congruence
from pacsym.logic.lemmas import Lemmas
from pacsym.logic.notation import power, product

from ..inference import cite, infer
from ..sampling import Sample
from ..shapes import FUNCTIONS, positive, quotient
from .identities import MAX_TERMS, Reduction, as_term, fraction, prove_equal, rational

MAX_ATOMS = 32
MAX_DEGREE = 200
_RING = fmpq_mpoly_ctx.get(("x", MAX_ATOMS), "lex")
Polynomial: TypeAlias = fmpq_mpoly


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial = _RING.constant(1)


class Factor(NamedTuple):
    """An irreducible polynomial, made nonnegative if the sample shows it with one sign only."""

    term: Term
    exponent: int
    signed: bool


def multiplied(factors: Iterable[Factor], side: int = 1) -> Term:
    """The product of the factors above the line, or with `side` -1 of those below it."""
    return product(power(f.term, side * f.exponent) for f in factors if side * f.exponent > 0)


class Algebra:
    """Clears denominators and squares of roots, and leaves each function's argument as written."""

    def __init__(self, sample: Sample, lemmas: Lemmas) -> None:
        self.sample, self.lemmas = sample, lemmas
        self._atoms: list[Term] = [ZERO] * MAX_ATOMS  # Later atoms come first, and so lead in division.
        self._places: dict[Term, int] = {}
        self._roots: dict[int, Polynomial] = {}
        self._values: dict[Term, Ratio] = {}
        self._rules: dict[Term, Reduction | None] = {}
        self._arguments: dict[tuple[str, str], Term] = {}
        self._terms: dict[str, Term] = {}
        self._factors: dict[str, tuple[Fraction, list[Factor]]] = {}
        self._stale = False

    def value(self, term: Term) -> Ratio:
        value = self._value(term)
        while self._stale:
            self._stale, self._values, self._rules = False, {}, {}
            value = self._value(term)
        return value

    def equal(self, left: Term, right: Term) -> Theorem:
        """|- left = right,  under side conditions, for terms of one value."""
        self.sample.budget.spend(2)
        return prove_equal(left, right, self.rule)

    def term(self, polynomial: Polynomial) -> Term:
        key = polynomial.str()
        if key not in self._terms:
            self.sample.budget.spend(0.03 * len(polynomial))
            self._terms[key] = as_term(polynomial, self._atoms)
        return self._terms[key]

    def written(self, value: Ratio) -> Term:
        top = self.term(value.top)
        return top if value.bottom.is_one() else quotient(top, self.term(value.bottom))

    def simplify(self, term: Term) -> Term:
        return self.written(self.value(term))

    def atoms(self, polynomial: Polynomial) -> list[Term]:
        return [self._atoms[i] for i, k in enumerate(polynomial.degrees()) if k > 0][::-1]

    def coefficients(self, polynomial: Polynomial, atom: Term) -> list[Polynomial]:
        """The coefficients of the atom's powers, from the constant up."""
        if atom not in self._places:
            return [polynomial]
        found, generator = [], _RING.gen(self._places[atom])
        while not polynomial.is_zero():
            polynomial, constant = divmod(polynomial, generator)
            found.append(constant)
        return found

    def factors(self, value: Ratio) -> tuple[Fraction, list[Factor]]:
        """A number and factors, whose product is the value."""
        key = str(value)
        if key not in self._factors:
            self.sample.budget.spend(0.1 + 0.02 * len(value.top))
            self._factors[key] = self._factorise(value)
        return self._factors[key]

    def _factorise(self, value: Ratio) -> tuple[Fraction, list[Factor]]:
        number, found = Fraction(1), []
        for polynomial, side in ((value.top, 1), (value.bottom, -1)):
            content, parts = polynomial.factor() if not polynomial.is_zero() else (rational(Fraction()), [])
            number *= fraction(content) ** side
            for part, exponent in parts:
                term = self.term(part)
                sign = 1 if term.op in ("exp", "sqrt") else self.sample.sign(term)
                if sign < 0 or sign == 0 and self.term(-part).key < term.key:
                    term, number = self.term(-part), number * (-1) ** int(exponent)
                found.append(Factor(term, side * int(exponent), sign != 0))
        return number, sorted(found, key=lambda factor: factor.term.key)

    def ratio(self, top: Polynomial, bottom: Polynomial) -> Ratio:
        """In lowest terms."""
        for place in sorted(self._roots):
            top, bottom = top % self._roots[place], bottom % self._roots[place]
        if bottom.is_zero():
            raise Refused("division by zero")
        if (
            max(len(top), len(bottom)) > MAX_TERMS
            or max(top.total_degree(), bottom.total_degree()) > MAX_DEGREE
        ):
            raise Refused("the polynomial is too long")
        if bottom.is_one():
            return Ratio(top, bottom)
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return Ratio(top / common, bottom / common)

    def _value(self, term: Term) -> Ratio:
        if term not in self._values:
            self._values[term] = value = self._evaluate(term)
            self.sample.budget.spend(0.015 + 0.0005 * len(value.top))
        return self._values[term]

    def _evaluate(self, term: Term) -> Ratio:
        if isinstance(term, Num):
            return Ratio(_RING.constant(rational(term.value)))
        if term.op in ("add", "mul"):
            (a, b), (c, d) = map(self._value, term.operands)
            if term.op == "add" and b.is_one() and d.is_one():
                return Ratio(a + c)
            return self.ratio(a * d + c * b if term.op == "add" else a * c, b * d)
        rule = self.rule(term)
        if rule and rule.degree == 1:
            (a, b), (c, d) = self._value(rule.top), self._value(rule.bottom)
            return self.ratio(a * d, b * c)
        radicand = rule and self._value(rule.top)
        if term not in self._places:
            if len(self._places) == MAX_ATOMS:
                raise Refused("there are too many atoms")
            self._places[term] = MAX_ATOMS - 1 - len(self._places)
            self._atoms[self._places[term]] = term
        place = self._places[term]
        if rule and radicand and radicand.bottom.is_one() and not any(radicand.top.degrees()[:place]):
            self._roots[place] = _RING.gen(place) ** rule.degree - radicand.top
        return Ratio(_RING.gen(place))

    def rule(self, atom: Term) -> Reduction | None:
        if atom not in self._rules:
            self._rules[atom] = self._find_rule(atom) if atom.op in FUNCTIONS else None
        return self._rules[atom]

    def _find_rule(self, atom: Term) -> Reduction | None:
        (argument,) = atom.operands
        if atom.op == "inv":
            return Reduction(ONE, lambda: self.use("inverse", ne(argument, ZERO), x=argument), argument)
        first = self._arguments.setdefault((atom.op, str(self._value(argument))), argument)
        if first is not argument:
            return Reduction(atom.head(first), lambda: congruence(atom.head, self.equal(argument, first)))
        if atom.op == "sqrt":
            return Reduction(argument, lambda: self._square(atom), degree=2)
        return None

    def _square(self, root: Term) -> Theorem:
        both = self.use("square_root", positive(root.operands[0], strict=False), x=root.operands[0])
        return infer([both], both.conclusion.operands[1], root, *root.operands)

    def use(self, name: str, condition: Term, **values: Term) -> Theorem:
        """The conclusion of a lemma with one premise, which is assumed."""
        return rules.modus_ponens(cite(self.lemmas, name, **values), rules.assume(condition))
