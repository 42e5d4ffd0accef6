"""Integer variables, and powers by them."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from pacsym.kernel import rules
from pacsym.kernel.formulas import is_int, le, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, num
from pacsym.logic import derived
from pacsym.logic.notation import ordered
from pacsym.logic.polynomials import polynomial, to_term

from ..algebra.roots import roots
from ..inference import cite
from ..problems import Move, Problem, same, sequent
from ..shapes import FUNCTIONS, INEQUALITIES, applications, is_comparison, margin, parts, positive, variables
from .polynomial import QUICK, ask
from .preparation import naming


def _outside(n: Term, k: int) -> Term:
    return or_(le(n, num(k)), le(num(k + 1), n))


def _gap(problem: Problem, n: Term, k: int, cost: int) -> Move:
    gap = _outside(n, k)

    def join(theorem: Theorem) -> Theorem:
        whole = [is_int(x) for x in variables(n)]
        facts = [*map(rules.assume, whole), *problem.context.facts.about([gap, *whole])]
        return derived.cut(theorem, [rules.required(ask(problem, facts, gap, QUICK, "core"))])

    return Move([problem.asking(problem.goal, gap)], join, cost=cost)


def _poles(problem: Problem, whole: list[Var]) -> Iterator[tuple[Term, int]]:
    """The gaps, as yet uncut, in which a denominator is 0 or the two sides of a `!=` meet."""
    goal, algebra = problem.goal, problem.as_written
    divisors = [atom.operands[0] for atom in applications(goal, ("inv", "log"))]
    divisors += [margin(goal.operands[0])] if goal.op == "not" and is_comparison(goal.operands[0]) else []
    loose = problem.sample_of(h for h in problem.hypotheses if h.op != "int")
    for divisor in divisors:
        for factor in algebra.factors(algebra.value(divisor))[1] if divisor.free.issubset(whole) else ():
            for n, value in _zeros(problem, factor.term):
                k, seen = math.floor(value), loose.estimate(n)[0]
                within = k != value and (seen < k + 1).any() and (seen > k).any()
                if within and _outside(n, k) not in problem.hypotheses:
                    yield n, k


def _zeros(problem: Problem, factor: Term) -> Iterator[tuple[Term, Fraction | float]]:
    """Terms that are integers, and roughly their values where the factor is 0."""
    expanded = polynomial(factor)
    varying = {monomial: c for monomial, c in expanded.items() if monomial}
    unit = math.gcd(*(c.numerator for c in varying.values()))
    if unit > 1 and not applications(factor, (*FUNCTIONS, "pi")):
        yield to_term({m: c / unit for m, c in varying.items()}), -expanded.get((), Fraction()) / unit
    elif len(factor.free) == 1:
        (n,) = factor.free
        yield from ((n, problem.sample.estimate(root)[0][0]) for root in roots(problem.expanded, factor, n))


def relaxation(problem: Problem) -> Iterator[Move]:
    """Treat integers as reals, and cut out each gap in which the goal then fails."""
    whole = [x for x in problem.variables if is_int(x) in problem.hypotheses]
    if not whole or problem.goal.op == "int":
        return
    relaxed = sequent([h for h in problem.hypotheses if h.op != "int"], problem.goal)
    sample = problem.context.sample(relaxed.hypotheses, problem.variables)
    failing = sample.holds(problem.goal, wanted=False, ties=False) | (problem.sample.size == 0)
    cost = int(len(whole) > 1)
    if problem.goal.op in INEQUALITIES and not failing.any():
        yield Move([relaxed], same)
        cost = 2
        failing = ~sample.defined(problem.margin) | sample.zeros(problem.margin)
    for n, k in _poles(problem, whole):
        yield _gap(problem, n, k, 0)
    for position, n in enumerate(whole):
        values = sample.estimate(n)[0]
        values = values[failing & (values != np.round(values)) & (abs(values) < 1e9)]
        if len(values):
            yield _gap(problem, n, int(np.floor(np.median(values))), cost + min(position, 1))


def _conclusion(lemma: Theorem) -> Theorem:
    """The last thing that a lemma concludes, with its premises assumed."""
    while lemma.conclusion.op == "implies":
        premise = derived.assemble(lemma.conclusion.operands[0], rules.assume) or derived.truth()
        lemma = rules.modus_ponens(lemma, premise)
    return derived.split(lemma)[-1]


def powers(problem: Problem) -> Iterator[Move]:
    """`x^k` is `exp(k log x)` for positive `x`. A negative number's power is just a number."""
    found = ordered({part for formula in problem.formulas for part in parts(formula) if part.op == "pow"})
    if not found:
        return
    (x, k), sample = found[0].operands, problem.sample
    name = "pow_of_zero" if sample.vanishes(x) else "pow_exp"
    if problem.lemmas(name) and sample.sign(x) >= 0 and sample.size:
        if name == "pow_of_zero" or sample.strict_sign(x) or positive(x) in problem.hypotheses:
            equation = _conclusion(cite(problem.lemmas, name, x=x, k=k))
            yield problem.rewriting(found[0], equation.conclusion.operands[1], lambda: equation)
        else:
            yield problem.cases(positive(x))
    yield naming(problem, found[:1], [])
