"""A variable against its own logarithm, as in `x <= a log x + b`, which no formula solves for `x`."""

from collections.abc import Iterator
from fractions import Fraction

from pacsym.kernel.formulas import ONE, div, exp, log, mul, neg
from pacsym.kernel.terms import Term, Var, num
from pacsym.logic.notation import replaced

from ..algebra.ratios import Algebra
from ..problems import Move, Problem
from ..shapes import (
    INEQUALITIES,
    applications,
    distinct,
    is_nested,
    line,
    margin,
    opposite,
    transcendentals,
    variables,
)
from .envelopes import by_first_plan, coefficient
from .hypotheses import lost_signs

#: How much of the linear term the tangents may use up.
_SHARES = (
    num(Fraction(1, 2)),
    exp(num(-1)),
    num(Fraction(1, 4)),
    num(Fraction(3, 4)),
    num(Fraction(1, 16)),
    ONE,
)


def _logarithms(term: Term, x: Var) -> list[Term]:
    return [atom for atom in applications(term, ("log",)) if x in atom.free]


def _is_implicit(algebra: Algebra, relation: Term, x: Var) -> bool:
    """Whether `x` stands both inside a logarithm and outside, but not as in `x log x`."""
    logs = _logarithms(relation, x)
    if not logs or x not in replaced(relation, dict.fromkeys(logs, ONE)).free:
        return False
    top = algebra.value(margin(relation)).top
    return not any(x in algebra.atoms(c) for atom in logs for c in algebra.coefficients(top, atom)[1:])


def _tangled(problem: Problem, relation: Term, other: Term) -> list[Var]:
    """The variables in which the relation is implicit, and which the other one bounds plainly."""
    plain = [x for x in variables(other) if not any(x in atom.free for atom in transcendentals(other))]
    return [x for x in plain if _is_implicit(problem.as_written, relation, x)]


def contraposition(problem: Problem) -> Iterator[Move]:
    """Exchange a goal that bounds a variable for a hypothesis that does so implicitly."""
    goal = problem.goal
    if goal.op not in INEQUALITIES or not problem.sample.size or problem.algebra:
        return
    for h in problem.hypotheses:
        found = _tangled(problem, h, goal) if h.op in INEQUALITIES else []
        rivals = _tangled(problem, goal, h) if found else []
        # Where each is implicit in a variable of the other, keep as the hypothesis one that is solved.
        if found and (not rivals or (set(found) & set(goal.operands) and not set(rivals) & set(h.operands))):
            yield problem.denying(h, opposite(goal), known=lost_signs(problem, problem.without(h), h))


def absorption(problem: Problem) -> Iterator[Move]:
    """Bound the logarithms by tangents that are no steeper than the linear term."""
    if not (algebra := problem.algebra) or len(problem.goal.free) < 2:
        return
    f = problem.margin
    for x in variables(f):
        sign, slope = coefficient(algebra, f, x)
        if sign <= 0 or x in slope.free or not _is_implicit(algebra, problem.goal, x):
            continue
        signed = {atom: coefficient(algebra, f, atom) for atom in _logarithms(f, x)}
        weights = {atom: neg(weight) for atom, (side, weight) in signed.items() if side < 0}
        if any(x in weight.free for weight in weights.values()):
            continue
        if weights and (move := by_first_plan(problem, algebra, _plans(problem, x, slope, weights))):
            move.cost = int(not any(x in h.free and len(h.free) > 1 for h in problem.hypotheses))
            yield move


def _plans(problem: Problem, x: Var, slope: Term, weights: dict[Term, Term]) -> Iterator[dict[Term, Term]]:
    """Where to put each tangent. For `log log x`, a `log log` in a hypothesis suggests the place."""
    straight = {atom: found[0] for atom in weights if (found := line(atom.operands[0], x))}
    if len(straight) == len(weights):
        for share in _SHARES:
            spare = div(mul(share, slope), num(len(weights)))
            places = {atom: div(mul(weights[atom], straight[atom]), spare) for atom in weights}
            yield {atom: log(problem.as_written.simplify(place)) for atom, place in places.items()}
    else:
        bounds = [problem.expanded.simplify(margin(h)) for h in problem.hypotheses if h.op in INEQUALITIES]
        known = distinct(atom for bound in bounds for atom in transcendentals(bound) if is_nested(atom))
        for pivot in (*(atom for atom in known if x not in atom.free), log(ONE)):
            yield {atom: pivot for atom in weights if atom not in straight}
