"""Ball arithmetic with subdivision, and the cuts that leave it a bounded range with room to spare."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial

import numpy as np

from pacsym.kernel import balls, rules
from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import and_, conjunction, forall, implication, le, mul, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var, num, substitute
from pacsym.logic import derived

from ..algebra.ratios import multiplied
from ..inference import infer
from ..problems import Move, Problem
from ..shapes import applications, simplest_between
from .lines import Straight, lines
from .monotone import rise

Box = Mapping[Term, tuple[Fraction, Fraction]]
#: The most boxes to try, at each cost.
_LIMITS = {0: 40, 1: 300, 3: 3000}
_MAX_DEPTH, _BITS = 45, 80


def _range(along: Straight) -> tuple[Fraction, Fraction] | None:
    """Rational bounds on the variable, if it has constant ones."""
    bounds: dict[int, list[Fraction]] = {1: [], -1: []}
    for end in along.ends:
        if not end.free:
            side = along.side(end)
            bounds[side].append(getattr(end, "value", None) or balls.enclose(end, {}, 24)[side < 0])
    return (max(bounds[1]), min(bounds[-1])) if bounds[1] and bounds[-1] else None


def subdivision(problem: Problem) -> Iterator[Move]:
    if not lines(problem):
        return
    f, box = problem.margin, {}
    for along in lines(problem):
        if (bounds := _range(along)) is None:
            return
        if any((along.at(num(end)).signs(f) <= 0).all() for end in bounds):
            return
        box[along.x] = bounds
    if box and len(box) <= 3 and applications(f) and (problem.sample.signs(f) > 0).all():
        if any(along.at(place).vanishes(f) for along in lines(problem) for place in along.landmarks):
            return
        where = conjunction(_sides(box))
        says = ("Ball arithmetic on small pieces of ", where, " shows that the difference is positive.")
        cover = _Cover(problem, box)
        yield from (Move([], partial(cover.prove, limit), says, cost=cost) for cost, limit in _LIMITS.items())


class _Cover:
    """Boxes on each of which the goal's margin is seen to be positive."""

    def __init__(self, problem: Problem, box: Box) -> None:
        self.problem, self.f, self.whole = problem, problem.margin, box
        self.pending: list[tuple[Box, int]] = [(box, 0)]
        self.done: list[tuple[Box, bool]] = []  # each with whether it needs the mean value form
        self.x = next(iter(problem.goal.free)) if len(box) == 1 else None
        self.slope_law = cache(self._slope_law)

    def prove(self, limit: int) -> Theorem:
        while self.pending:
            box, depth = self.pending[-1]
            if depth > _MAX_DEPTH or len(self.done) + len(self.pending) > limit:
                raise Refused("too many boxes")
            self.problem.context.budget.spend(1)
            self.pending.pop()
            if (plain := self._is_positive(box)) or self._rises_above_zero(box):
                self.done.append((box, not plain))
                continue
            x = max(box, key=lambda x: (box[x][1] - box[x][0]) / (self.whole[x][1] - self.whole[x][0] or 1))
            low, high = box[x]
            middle = simplest_between((5 * low + 4 * high) / 9, (4 * low + 5 * high) / 9)
            self.pending += [({**box, x: half}, depth + 1) for half in ((middle, high), (low, middle))]
        sides = [rules.assume(side) for side in _sides(self.whole)]
        return infer(
            [*sides, *(self._on(*entry) for entry in self.done)], self.problem.goal, self.problem.goal
        )

    def _is_positive(self, box: Box) -> bool:
        with suppress(Refused):
            return balls.enclose(self.f, box, _BITS)[0] > 0
        return False

    def _rises_above_zero(self, box: Box) -> bool:
        """By `f(a) + (x - a) min f'`, whose error is quadratic in the width."""
        with suppress(Refused):
            if self.x:
                a, b = box[self.x]
                slope = balls.enclose(derivative(self.f, self.x), box, _BITS)[0]
                return (
                    balls.enclose(substitute(self.f, {self.x: num(a)}), {}, _BITS)[0]
                    + min(slope, Fraction(0)) * (b - a)
                    > 0
                )
        return False

    def _on(self, box: Box, sloped: bool) -> Theorem:
        """|- x in the box => goal."""
        self.problem.context.budget.spend(2)
        claim = implication(_sides(box), self.problem.goal)
        if not sloped or not self.x:
            return infer([rules.ball(self.f, box, _BITS)], claim, self.f)
        slopes = rules.ball(derivative(self.f, self.x), box, _BITS)
        lower, upper = slopes.conclusion.operands[1].operands[1].operands
        names, law = self.slope_law(self.x)
        values = [*map(num, box[self.x]), lower.operands[0], upper.operands[1]]
        law = rules.instantiate(law, dict(zip(names, values, strict=True)))
        start = substitute(self.f, {self.x: values[0]})
        premises = [rules.modus_ponens(law, rules.generalise(self.x, slopes)), rules.ball(start, {}, _BITS)]
        return infer(premises, claim, self.f, start)

    def _slope_law(self, x: Var) -> tuple[list[Var], Theorem]:
        """|- (m <= f' <= M on [a, b]) => a <= x <= b => f(a) - m a <= f(x) - m x,  within the range."""
        a, b, least, most = names = [self.problem.fresh(f"?{name}") for name in "abmM"]
        slope, g = derivative(self.f, x), sub(self.f, mul(least, x))
        inside = [le(a, x), le(x, b)]
        bounded = forall(x, implication(inside, and_(le(least, slope), le(slope, most))))

        def rising(y: Var) -> Theorem:
            here = rules.specialise(rules.assume(bounded), y)
            known = [here, *(rules.assume(substitute(side, {x: y})) for side in inside)]
            claim = le(num(0), substitute(derivative(g, x), {x: y}))
            return infer(known, claim, substitute(slope, {x: y}))

        within = le(num(self.whole[x][0]), a)
        theorem = rise(self.problem, g, x, (a, x), rising, bounded, within, *inside)
        return names, derived.discharge_all([bounded, within, *inside], theorem)


def _sides(box: Box) -> list[Term]:
    return [side for x, (a, b) in box.items() for side in (le(num(a), x), le(x, num(b)))]


def cuts(problem: Problem) -> Iterator[Move]:
    """Cut off an end where balls fail, short enough for one derivative to keep its sign there."""
    if len(problem.goal.free) != 1:
        return
    for along in lines(problem):
        found = sorted(cut for side in (1, -1) for cut in _cuts(along, side))
        places = list(dict.fromkeys(place for _, _, place in found))
        for position, place in enumerate(places[:3]):
            yield problem.cases(le(along.x, num(place)), 1 + position)


def _cuts(along: Straight, side: int) -> Iterator[tuple[tuple[int, ...], int, Fraction]]:
    """Near the lower end if `side` is 1, and the upper if it is -1."""
    sample, points = along.sample, side * along.sample.estimate(along.x)[0]
    ends = [(side * float(sample.estimate(end)[0][0]), end) for end in along.ends if along.side(end) == side]
    start, end = max(ends, key=lambda pair: pair[0], default=(-np.inf, None))
    tight = end is not None and along.is_defined(along.f, end)
    if end is not None and tight and along.at(end).sign(along.f):
        return
    for divisor in along.divisors_at(end, signed=False) if end is not None and tight else along.all_divisors:
        with suppress(Refused):
            near = [
                _first_sign(points, sample.signs(factor.term)) * sample.signs(factor.term)
                for factor in divisor
            ]
            flip = _first_sign(points, sample.signs(multiplied(divisor)))
            trend = sample.signs(along.slope(divisor)) * flip * (side if tight else -side)
            wrong = np.any([signs < 0 for signs in (trend, *near)], axis=0)
            good = points[(trend > 0) & (points < points[wrong].min(initial=np.inf))]
            if wrong.any() and len(good):
                last = Fraction(good.max())
                room = 1 + abs(last) if end is None else (last - Fraction(start)) / 2
                yield (
                    along.weight(along.slope(divisor)),
                    side,
                    side * simplest_between(last - room, last - room / 5),
                )


def _first_sign(points: np.ndarray, signs: np.ndarray) -> int:
    clear = np.flatnonzero(signs)
    return int(signs[clear[points[clear].argmin()]]) if len(clear) else 1
