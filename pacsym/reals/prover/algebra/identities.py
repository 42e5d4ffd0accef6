"""Proves that two terms are equal, given rules that eliminate their atoms.

FLINT divides the difference by each rule in turn. The quotients make a polynomial identity with no
hypotheses, which z3 checks by expanding it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, eq, mul, ne, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Num, Term
from pacsym.logic.notation import power, product, total

from ..inference import infer, truth
from ..shapes import scaled

MAX_TERMS = 3000


@dataclass(frozen=True)
class Reduction:
    """`atom^degree * bottom = top`. The theorem may assume side conditions."""

    top: Term
    prove: Callable[[], Theorem]
    bottom: Term = ONE
    degree: int = 1

    @cached_property
    def theorem(self) -> Theorem:
        return self.prove()


def rational(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def as_term(polynomial: fmpq_mpoly, atoms: Sequence[Term]) -> Term:
    """The polynomial as a term that does not depend on the order of the atoms."""
    if len(polynomial) > MAX_TERMS:
        raise Refused("the polynomial is too long")
    used = sorted((i for i, k in enumerate(polynomial.degrees()) if k > 0), key=lambda i: atoms[i].key)
    rows = [([int(powers[i]) for i in used], fraction(c)) for powers, c in polynomial.terms()]
    parts = [
        scaled(c, product(power(atoms[i], k) for i, k in zip(used, powers, strict=True) if k))
        for powers, c in sorted(rows, key=lambda row: (row[1] < 0, row[0][::-1]))
    ]
    while len(parts) > 16:  # Keep the tree shallow.
        parts = [total(parts[start : start + 16]) for start in range(0, len(parts), 16)]
    return total(parts)


def _atoms(term: Term, rule_for: Callable[[Term], Reduction | None]) -> list[Term]:
    """The atoms of the term and of their rules, each before those that its rule brings in."""
    found: list[Term] = []
    seen: set[Term] = set()

    def visit(node: Term) -> None:
        if node in seen or isinstance(node, Num):
            return
        seen.add(node)
        if node.op in ("add", "mul"):
            visit(node.operands[0])
            visit(node.operands[1])
            return
        if rule := rule_for(node):
            visit(rule.top)
            visit(rule.bottom)
        found.append(node)

    visit(term)
    return found[::-1]


def prove_equal(left: Term, right: Term, rule_for: Callable[[Term], Reduction | None]) -> Theorem:
    """|- left = right, assuming the rules' side conditions and that no `bottom` is 0."""
    if left is right:
        return rules.reflexivity(left)
    difference = sub(left, right)
    atoms = _atoms(difference, rule_for)
    ring = fmpq_mpoly_ctx.get(("x", len(atoms) + 1), "lex")

    @cache
    def expand(term: Term) -> fmpq_mpoly:
        if isinstance(term, Num):
            return ring.constant(rational(term.value))
        if term.op not in ("add", "mul"):
            return ring.gen(atoms.index(term))
        a, b = map(expand, term.operands)
        if term.op == "mul" and len(a) * len(b) > MAX_TERMS**2 // 10:
            raise Refused("the polynomial is too long")
        return a + b if term.op == "add" else a * b

    rest, term, steps = expand(difference), difference, []
    for place, atom in enumerate(atoms):
        degree = int(rest.degrees()[place])
        if (rule := rule_for(atom)) and degree >= rule.degree:
            scale = ONE if rule.bottom is ONE else power(rule.bottom, degree)
            divisor = ring.gen(place) ** rule.degree * expand(rule.bottom) - expand(rule.top)
            quotient, rest = divmod(rest * expand(scale), divisor)
            steps.append((term, rule, scale, as_term(quotient, atoms)))
            term = add(mul(scale, term), mul(steps[-1][3], sub(*reversed(rule.theorem.conclusion.operands))))
    if not rest.is_zero():
        raise Refused("the terms differ")
    if not steps:
        return truth(eq(left, right))
    theorem = truth(eq(term, ZERO))
    for term, rule, scale, quotient in reversed(steps):
        premises = [theorem, rule.theorem, *([] if scale is ONE else [_nonzero(scale, rule.bottom)])]
        theorem = infer(premises, eq(term, ZERO), term, scale, quotient, *rule.theorem.conclusion.operands)
    return infer([theorem], eq(left, right), left, right)


def _nonzero(scale: Term, base: Term) -> Theorem:
    """base != 0 |- scale != 0,  for a power of the base."""
    if scale is base:
        return rules.assume(ne(base, ZERO))
    return infer([_nonzero(part, base) for part in scale.operands], ne(scale, ZERO), *scale.operands)
