"""Changes of variable: to remove a root, or to bring infinity to 0."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pacsym.kernel import rules
from pacsym.kernel.formulas import ZERO, add, eq, exp, inv, log, mul, sqrt, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam, num, substitute
from pacsym.logic.notation import power

from ..algebra.expansion import Expansion
from ..algebra.ratios import multiplied
from ..problems import Move, Problem, sequent
from ..shapes import INEQUALITIES, applications, line, margin, positive, scaled, transcendentals, variables
from .lines import lines

_MAX_ROOT = 24


class _Substitution(NamedTuple):
    """Put `value`, a term in `s`, for `x`. Here `s` stands for `meaning`, and `known` holds of it."""

    x: Var
    s: Var
    value: Term
    meaning: Term
    known: tuple[Term, ...] = ()

    def algebra(self, problem: Problem) -> Expansion:
        return Expansion(
            problem.sample.moved({self.s: problem.sample.estimate(self.meaning)}), problem.lemmas
        )


def _hypotheses(problem: Problem, change: _Substitution) -> list[Term]:
    """The hypotheses in the new variable, cut down to the factors that say something."""
    x, algebra = change.x, change.algebra(problem)
    kept = [*(h for h in problem.hypotheses if x not in h.free), *change.known]
    wider = problem.sample_of(kept, change.s, *problem.formulas)
    for h in problem.hypotheses:
        if x in h.free and h.op in INEQUALITIES:
            number, factors = algebra.factors(algebra.value(substitute(margin(h), {x: change.value})))
            if all(factor.signed for factor in factors):
                needed = [f for f in factors if not (wider.signs(f.term) > 0).all()]
                kept += [positive(f.term, h.op == "lt" or f.exponent < 0) for f in needed]
            else:
                kept.append(h.head(ZERO, scaled(number, mul(multiplied(factors), multiplied(factors, -1)))))
    return kept


def _move(problem: Problem, change: _Substitution, cost: int) -> Move:
    x, s, value, meaning, _ = change

    def join(theorem: Theorem) -> Theorem:
        equation = rules.assume(eq(substitute(value, {s: meaning}), x))
        return rules.substitute_equals(
            equation, lam(x, problem.goal), rules.instantiate(theorem, {s: meaning})
        )

    goal = sequent(_hypotheses(problem, change), substitute(problem.goal, {x: value}))
    return Move([goal], join, ("Put ", eq(s, meaning), "."), cost=cost)


def radicals(problem: Problem) -> Iterator[Move]:
    """`s = a^(1/k)`, where `a` is linear in some variable."""
    if problem.algebra is not problem.expanded:
        return
    degrees: dict[Term, int] = {}
    for atom in applications(problem.goal, ("sqrt", "exp")):
        if atom.free and (rule := problem.expanded.rule(atom)) and rule.degree > 1:
            degrees[rule.top] = math.lcm(degrees.get(rule.top, 1), rule.degree)
    s, position = problem.fresh("s"), 0
    for base, degree in sorted(degrees.items(), key=lambda item: item[0].size):
        for x in variables(base) if degree <= _MAX_ROOT else ():
            found = line(sub(base, power(s, degree)), x)
            if found and problem.sample.strict_sign(found[0]):
                meaning = sqrt(base) if degree == 2 else exp(scaled(Fraction(1, degree), log(base)))
                known = positive(s, strict=degree > 2 or positive(base) in problem.hypotheses)
                tangled = sum(x in other.free for other in degrees) > 1
                yield _move(problem, _Substitution(x, s, found[1], meaning, (known,)), position + 2 * tangled)
                position += 1
                break


def compactions(problem: Problem) -> Iterator[Move]:
    """`s = 1/x` or `s = exp(-x)`, for a variable that goes to infinity inside a logarithm."""
    s = problem.fresh("s")
    for along in lines(problem):
        x, sides = along.x, {along.side(end) for end in along.ends}
        inside = [atom for atom in transcendentals(problem.goal) if x in atom.free]
        if len(sides) == 2 or not any(atom.op == "log" for atom in inside):
            continue
        exponents = [a.operands[0] for a in inside if a.op == "exp" and line(a.operands[0], x)]
        if exponents:
            decay = scaled(-along.sample.sign(exponents[0]) or 1, exponents[0])
            found = line(sub(decay, log(s)), x)
            if found and along.sample.strict_sign(found[0]):
                yield _move(problem, _Substitution(x, s, found[1], exp(decay), (positive(s),)), 2)
        elif sides:
            side = sides.pop()
            centre = ZERO if along.sample.strict_sign(x) == side else sub(along.ends[0], num(side))
            meaning = inv(scaled(side, x if centre is ZERO else sub(x, centre)))
            change = _Substitution(x, s, add(centre, scaled(side, inv(s))), meaning, (positive(s),))
            yield _move(problem, change, 1 + (len(problem.goal.free) > 1))
