"""A function that rises and then falls is least at an end of its range."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import div, eq, le, lt, mul, neg
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var, lam, substitute
from pacsym.logic import derived

from ..algebra.ratios import multiplied
from ..inference import infer
from ..problems import Move, Problem, sequent
from ..shapes import positive
from ..wording import if_short
from .lines import Divisor, Straight, lines
from .monotone import renamed, rise, subject, undivided


def between_ends(problem: Problem) -> Iterator[Move]:
    options = sorted((option for along in lines(problem) for option in _options(along)), key=lambda o: o[0])
    for position, (_, along, ends, divisor, h) in enumerate(options[:3]):
        steep = problem.strict and any(along.at(end).zeros(along.f).any() for end in ends)
        move = _from_ends(along, ends, divisor, h, steep)
        move.cost = 1 + position
        yield move


def _options(along: Straight) -> Iterator[tuple[tuple[int, ...], Straight, tuple[Term, Term], Divisor, Term]]:
    """Ends, a divisor, and a decreasing `h` that has the sign of the slope."""
    sample = along.sample
    usable = [
        end
        for end in along.ends
        if along.is_defined(along.f, end) and (along.at(end).signs(along.f) >= 0).all()
    ]
    for ends in product(*([end for end in usable if along.side(end) == side] for side in (1, -1))):
        for divisor in along.divisors_at(*ends):
            with suppress(Refused):
                slope = along.slope(divisor)
                if sample.sign(slope) or slope.size > 3000:
                    continue
                top, bottom = map(along.algebra.term, along.algebra.value(slope))
                above = Straight(along.problem, along.x, top if sample.sign(bottom) > 0 else neg(top))
                for h in [slope, *map(above.divided, above.divisors)]:
                    bend = along.algebra.simplify(derivative(h, along.x))
                    along.problem.context.budget.spend(1)
                    if sample.sign(bend) < 0:
                        yield along.weight(bend), along, (ends[0], ends[1]), divisor, h


def _from_ends(along: Straight, ends: tuple[Term, Term], divisor: Divisor, h: Term, steep: bool) -> Move:
    problem, x, g, (a, b) = along.problem, along.x, along.divided(divisor), ends
    inside = [lt(a, x), lt(x, b)]
    context = [*(known for known in problem.hypotheses if x not in known.free), *inside]
    values = [substitute(g, {x: end}) for end in ends]
    halves = [(g, h, (a, x)), (neg(g), neg(h), (x, b))]
    goals = [problem.asking(positive(value, problem.strict and not steep)) for value in values]
    goals.append(sequent(context, positive(derivative(neg(h), x), steep)))

    def half(bend: Theorem, g: Term, k: Term, stretch: tuple[Term, Term]) -> Theorem:
        """|- 0 <= k(x) => g rises over the stretch,  where `k` is `h` or `-h`."""

        def slope(y: Var) -> Theorem:
            between = (y, x) if k is h else (x, y)
            fall = rise(
                problem, neg(h), x, between, renamed(bend, x), *inside, lt(stretch[0], y), lt(y, stretch[1])
            )
            sign = positive(substitute(k, {x: y}), steep)
            known = infer([fall, rules.assume(positive(k, False))], sign, h, substitute(h, {x: y}))
            return derived.cut(rules.instantiate(agreement(g, k), {x: y}), [known])

        more = [*inside, positive(k, strict=False)]
        return derived.discharge_all(more, problem.settle(rise(problem, g, x, stretch, slope, *more), *more))

    def agreement(g: Term, k: Term) -> Theorem:
        """0 <= k |- 0 <= g',  inside the range."""
        slope = derivative(g, x)
        ratio = along.algebra.simplify(div(slope, k))
        known = [along.algebra.equal(slope, mul(ratio, k)), rules.assume(positive(ratio))]
        premises = [
            *(problem.context.settle(fact, context) for fact in known),
            rules.assume(positive(k, steep)),
        ]
        return infer(premises, positive(slope, steep), slope, ratio, k)

    def join(at_a: Theorem, at_b: Theorem, bend: Theorem) -> Theorem:
        premises = [at_a, at_b, *(half(bend, *entry) for entry in halves)]
        premises += map(rules.assume, inside if steep else [le(a, x), le(x, b)])
        premises += [
            rules.discharge(eq(x, end), derived.congruence(lam(x, g), rules.assume(eq(x, end))))
            for end in ends
        ]
        return undivided(
            problem, infer(premises, problem.likewise(g), g, h, *values, x, a, b), multiplied(divisor)
        )

    says = ("As ", x, " goes from ", a, " to ", b, ", the ", *subject(divisor), " rises and then falls.")
    headings = [
        *(("At ", eq(x, end)) for end in ends),
        ("The derivative", *if_short(" has the sign of ", h, ", which"), " decreases"),
    ]
    return Move(goals, join, (*says, " It is least at an end."), headings)
