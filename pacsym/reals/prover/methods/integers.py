"""Integer variables, and powers by them."""

from collections.abc import Iterator

import numpy as np

from pacsym.kernel import rules
from pacsym.kernel.formulas import is_int, le, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, num
from pacsym.logic import derived
from pacsym.logic.notation import ordered

from ..inference import cite
from ..problems import Move, Problem, same, sequent
from ..shapes import INEQUALITIES, parts, positive
from .polynomial import QUICK, ask
from .preparation import naming


def _gap(problem: Problem, n: Term, k: int, cost: int) -> Move:
    """`n <= k` or `n >= k + 1`."""
    gap = or_(le(n, num(k)), le(num(k + 1), n))

    def join(theorem: Theorem) -> Theorem:
        facts = [rules.assume(is_int(n)), *problem.context.facts.about([is_int(n), gap])]
        return derived.cut(theorem, [rules.required(ask(problem, facts, gap, QUICK, "core"))])

    return Move([problem.asking(problem.goal, gap)], join, cost=cost)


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
