"""The functional equations of exp, log and sqrt, applied until the atoms are independent.

`log(6 x / y)` becomes `log 2 + log 3 + log x - log y`, `exp(2 x + log y)` becomes `exp(x)^2 y`, and
`sqrt(x^3 y)` becomes `x sqrt(x) sqrt(y)`. The sample suggests each factor's sign, which the proof
then assumes as a side condition.
"""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpz

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, and_, eq, exp, log, mul, sqrt, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Num, Term, num
from pacsym.logic.lemmas import Lemmas
from pacsym.logic.notation import power

from ..inference import cite, infer
from ..sampling import Sample
from ..shapes import positive, quotient, scaled
from .identities import Reduction, fraction
from .ratios import Algebra, Factor, Ratio, multiplied

#: `exp(a t)` and `exp(b t)` share an atom if both are powers of it up to this one.
MAX_MULTIPLE = 40


class Expansion(Algebra):
    def __init__(self, sample: Sample, lemmas: Lemmas) -> None:
        super().__init__(sample, lemmas)
        self._units: dict[Term, list[tuple[Fraction, Fraction]]] = {}  # each with its largest multiple

    def _find_rule(self, atom: Term) -> Reduction | None:
        expand = {"exp": self._exp, "log": self._log, "sqrt": self._sqrt}.get(atom.op)
        return expand and expand(atom.operands[0]) or super()._find_rule(atom)

    def _positive_factors(self, argument: Term) -> list[Factor] | None:
        number, factors = self.factors(self._value(argument))
        if number <= 0 or not all(factor.signed for factor in factors):
            return None
        for whole, side in ((number.numerator, 1), (number.denominator, -1)):
            primes = fmpz(whole).factor_smooth(12) if whole.bit_length() < 2000 else [(whole, 1)]
            factors = factors + [Factor(num(int(p)), side * int(k), True) for p, k in primes]
        return factors

    # The exponential

    def _exp(self, argument: Term) -> Reduction | None:
        factors = []
        for coefficient, base in self._summands(self._value(argument)):
            unit = self._unit(base, abs(coefficient))
            if scaled(unit, base) is argument:
                return self._power(base.operands[0], unit) if base.op == "log" else None
            factors.append(Factor(exp(scaled(unit, base)), int(coefficient / unit), True))
        top, bottom = multiplied(factors), multiplied(factors, -1)

        def prove() -> Theorem:
            (y, below), (z, above) = self._exponent(bottom), self._exponent(top)
            law = cite(self.lemmas, "exp_add", x=argument, y=y, z=z)
            premises = [law, self.equal(add(argument, y), z), above, below]
            return infer(premises, eq(mul(exp(argument), bottom), top), exp(argument), argument, y, z)

        return Reduction(top, prove, bottom)

    def _summands(self, value: Ratio) -> list[tuple[Fraction, Term]]:
        """The value as a sum of simple fractions, in a form that does not depend on the atoms' order."""
        top, bottom = value
        whole, rest = divmod(top, bottom) if len(self.atoms(bottom)) <= 1 else (top * 0, top)
        found = []
        for part, below in ((whole, bottom**0), (rest, bottom)):
            for powers, coefficient in part.terms():
                monomial, divisor = self.ratio(part.context().term(1, powers), below)
                number, factors = self.factors(Ratio(divisor))
                scale = monomial.leading_coefficient()
                base = quotient(self.term(monomial / scale), multiplied(factors))
                found.append((fraction(coefficient * scale) / number, base))
        return found

    def _unit(self, base: Term, coefficient: Fraction) -> Fraction:
        """A number that divides the coefficient, and the others that `base` has been seen with."""
        units = self._units.setdefault(base, [(Fraction(1), Fraction(1))] if base.op == "log" else [])
        for unit, largest in units:
            if coefficient <= largest and (coefficient / unit).denominator == 1:
                return unit
        for place, (unit, largest) in enumerate(units):
            finer, largest = unit / (coefficient / unit).denominator, max(largest, coefficient)
            if largest <= MAX_MULTIPLE * finer:
                units[place] = finer, largest
                self._stale |= finer != unit
                return finer
        units.append((coefficient, coefficient))
        return coefficient

    def _exponent(self, tree: Term) -> tuple[Term, Theorem]:
        """For a product of exponentials, a sum `s` and |- exp(s) = tree."""
        if tree is ONE:
            return ZERO, cite(self.lemmas, "exp_zero")
        if tree.op == "exp":
            return tree.operands[0], rules.reflexivity(tree)
        (x, left), (y, right) = map(self._exponent, tree.operands)
        law = cite(self.lemmas, "exp_add", x=x, y=y, z=add(x, y))
        return add(x, y), infer([law, left, right], eq(exp(add(x, y)), tree), x, y, *tree.operands)

    def _power(self, base: Term, exponent: Fraction) -> Reduction | None:
        """What is known of `exp(exponent * log(base))`."""
        atom, degree = exp(scaled(exponent, log(base))), exponent.denominator
        if exponent.numerator != 1 or degree > MAX_MULTIPLE:
            return None

        def prove() -> Theorem:
            z, whole = self._exponent(power(atom, degree))
            same = cite(self.lemmas, "exp_mono", x=z, y=log(base))
            premises = [whole, same, self.use("logarithm", positive(base), x=base)]
            return infer(premises, eq(power(atom, degree), base), base)

        if degree == 1:
            return Reduction(base, lambda: self.use("logarithm", positive(base), x=base))
        if degree == 2:
            return Reduction(sqrt(base), lambda: self._is_root(atom, base, prove(), eq(atom, sqrt(base))))
        return Reduction(base, prove, degree=degree)

    # The logarithm

    def _log(self, argument: Term) -> Reduction | None:
        factors = self._positive_factors(argument)
        if factors is None:
            return None
        top, bottom = multiplied(factors), multiplied(factors, -1)
        if top is argument and [factor.exponent for factor in factors] == [1]:
            return self._log_of_atom(argument)
        leaves = {factor.term for factor in factors}
        (above, prove_above), (below, prove_below) = (self.logs(tree, leaves) for tree in (top, bottom))

        def prove() -> Theorem:
            law = cite(self.lemmas, "log_mul", x=argument, y=bottom, z=top)
            premises = [law, self.equal(mul(argument, bottom), top), prove_above(), prove_below()]
            return infer(premises, eq(log(argument), sub(above, below)), argument, top, bottom, above, below)

        return Reduction(sub(above, below), prove)

    def logs(self, tree: Term, leaves: set[Term]) -> tuple[Term, Callable[[], Theorem]]:
        """For a product of leaves, a sum `s` of their logs, and a proof of 0 < tree and log(tree) = s."""
        if tree is ONE:
            claim = and_(positive(ONE), eq(log(ONE), ZERO))
            return ZERO, lambda: infer([cite(self.lemmas, "log_one")], claim)
        if tree in leaves:
            claim = and_(positive(tree), eq(log(tree), log(tree)))
            known = [] if isinstance(tree, Num) else [rules.assume(positive(tree))]
            return log(tree), lambda: infer(known, claim, tree)
        x, y = tree.operands
        (a, left), (b, right) = self.logs(x, leaves), self.logs(y, leaves)

        def prove() -> Theorem:
            premises = [
                cite(self.lemmas, "log_mul", x=x, y=y, z=tree),
                left(),
                *([] if x is y else [right()]),
            ]
            return infer(premises, and_(positive(tree), eq(log(tree), add(a, b))), x, y, a, b)

        return add(a, b), prove

    def _log_of_atom(self, atom: Term) -> Reduction | None:
        if atom.op == "exp":
            (x,) = atom.operands
            return Reduction(x, lambda: infer([cite(self.lemmas, "log_exp", x=x)], eq(log(atom), x), x))
        if atom.op != "sqrt":
            return None
        (x,) = atom.operands
        half = scaled(Fraction(1, 2), log(x))

        def prove() -> Theorem:
            laws = [cite(self.lemmas, "square_root", x=x), cite(self.lemmas, "log_mul", x=atom, y=atom, z=x)]
            return infer([*laws, rules.assume(positive(x))], eq(log(atom), half), x)

        return Reduction(half, prove)

    # The square root

    def _sqrt(self, argument: Term) -> Reduction | None:
        factors = self._positive_factors(argument)
        root = ZERO
        if factors is not None:
            halves = [Factor(f.term, f.exponent // 2, True) for f in factors]
            halves += [Factor(_root_of(f.term), 1, True) for f in factors if f.exponent % 2]
            root = quotient(multiplied(halves), multiplied(halves, -1))
        elif not self._value(argument).top.is_zero():
            return None
        if root is sqrt(argument):
            return None
        claim = eq(sqrt(argument), root)
        return Reduction(
            root, lambda: self._is_root(root, argument, self.equal(mul(root, root), argument), claim)
        )

    def _is_root(self, root: Term, square: Term, equation: Theorem, claim: Term) -> Theorem:
        """root * root = square  gives the claim, that `root` and `sqrt(square)` are equal."""
        premises = [cite(self.lemmas, "square_root", x=square), equation, rules.assume(positive(root, False))]
        return infer(premises, claim, root, square)


def _root_of(term: Term) -> Term:
    return exp(scaled(Fraction(1, 2), term.operands[0])) if term.op == "exp" else sqrt(term)
