"""An anchor at which `f` has no value, but has the limit 0."""

from collections.abc import Iterator
from fractions import Fraction

from pacsym.kernel import rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import ZERO, add, if_, le, lt, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, num, substitute
from pacsym.logic import derived

from ..algebra.ratios import multiplied
from ..inference import infer
from ..problems import Move, Problem, sequent
from ..shapes import positive, scaled
from .lines import Divisor, Straight, lines
from .monotone import on_the_way, renamed, rise, subject, undivided

_NEAR = num(Fraction(1, 4))


def open_ends(problem: Problem) -> Iterator[Move]:
    for along in lines(problem):
        for end in along.ends:
            if not along.is_defined(along.f, end):
                side, weight = along.side(end), along.weight(along.f)
                usable = [d for d in along.divisors if along.sample.sign(along.slope(d)) == side]
                for divisor in sorted(usable, key=lambda d: along.weight(along.slope(d)))[:1]:
                    if along.weight(along.slope(divisor)) < weight:
                        yield _from_limit(along, end, side, divisor)


def _from_limit(along: Straight, end: Term, side: int, divisor: Divisor) -> Move:
    """If `g` grows away from the end, and `g(y) >= -|y - end|` near it, then `g >= 0`."""
    problem, x, g = along.problem, along.x, along.divided(divisor)
    y, path = problem.fresh("?y"), on_the_way(along, end, side)
    distance = scaled(side, x if end is ZERO else sub(x, end))
    near = sequent([*path, le(distance, _NEAR)], positive(add(g, distance), strict=False))
    slope = sequent(path, positive(derivative(scaled(side, g), x), problem.strict))

    def bounded(start: Term, close: Theorem, rising: Theorem) -> Theorem:
        """|- 0 <= g(start),  for a start between the end and x."""
        gap, value = substitute(distance, {x: y}), substitute(g, {x: start})
        reach = substitute(distance, {x: start})
        where = [positive(gap), lt(gap, reach), le(gap, _NEAR)]
        step = rise(
            problem, scaled(side, g), x, (y, start) if side > 0 else (start, y), renamed(rising, x), *where
        )
        here = infer(
            [step, rules.instantiate(close, {x: y})], le(scaled(-1, gap), value), value, substitute(g, {x: y})
        )
        small = _least(_least(scaled(Fraction(1, 2), reach), _NEAR), scaled(Fraction(-1, 2), value))
        law = derived.discharge_all(where, problem.settle(here, *where))
        law = rules.instantiate(law, {y: add(end, scaled(side, small))})
        return infer([law, rules.assume(positive(reach))], positive(value, strict=False), value)

    def join(close: Theorem, rising: Theorem) -> Theorem:
        if not problem.strict:
            return undivided(problem, bounded(x, close, rising), multiplied(divisor))
        middle = scaled(Fraction(1, 2), add(x, end))
        premises = [
            bounded(middle, close, rising),
            rise(problem, scaled(side, g), x, (middle, x) if side > 0 else (x, middle), renamed(rising, x)),
        ]
        return undivided(
            problem, infer(premises, positive(g), g, substitute(g, {x: middle})), multiplied(divisor)
        )

    says = (
        "The ",
        *subject(divisor),
        " grows as ",
        x,
        " moves away from ",
        end,
        ", and its limit there is at least 0.",
    )
    return Move(
        [near, slope], join, says, [("For the limit, add ", distance), ("The derivative's sign",)], cost=2
    )


def _least(a: Term, b: Term) -> Term:
    return if_(le(a, b), a, b)
