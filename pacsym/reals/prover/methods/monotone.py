"""Differentiate the transcendental away: `f` is least at an anchor, where the goal is easier."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from pacsym.kernel import rules
from pacsym.kernel.calculus import continuity, derivative, smoothness
from pacsym.kernel.formulas import ONE, ZERO, eq, le, lt, ne, neg, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var, substitute
from pacsym.logic import derived
from pacsym.sentences import Pieces

from ..algebra.ratios import multiplied
from ..inference import cite, infer
from ..problems import Move, Problem, sequent
from ..shapes import INEQUALITIES, applications, fresh, line, margin, positive, transcendentals
from ..wording import factored, if_short
from .lines import Divisor, Straight, lines

_MAX_LANDMARK = 40  # A range is not cut at a larger term.

#: For a point `y`, a theorem that `0 <= g'(y)`, or <, whose hypotheses hold between the ends.
Slope = Callable[[Var], Theorem]


def renamed(theorem: Theorem, x: Var) -> Slope:
    return lambda y: rules.instantiate(theorem, {x: y})


def rise(problem: Problem, g: Term, x: Var, ends: tuple[Term, Term], slope: Slope, *more: Term) -> Theorem:
    """|- g(a) <= g(b), or <, under the problem's hypotheses and more, by the mean value theorem."""
    problem.context.budget.spend(2 + g.size / 50)
    (a, b), y = ends, fresh("y", *problem.formulas, *ends, *more, g)
    strict = (increasing := slope(y)).conclusion.op == "lt"
    h, closed, inside = substitute(g, {x: y}), (le(a, y), le(y, b)), (lt(a, y), lt(y, b))
    continuous, smooth = (_assumed(condition(h, y)) for condition in (continuity, smoothness))
    continuous = problem.settle(continuous, *more, *closed)
    rising = derived.conjoin(derived.cut(smooth, derived.split(continuous)), increasing)
    rising = problem.settle(rising, *more, *inside)
    return derived.apply_rule(
        rules.mean_value(h, y, a, b, strict),
        rules.assume((lt if strict else le)(a, b)),
        rules.generalise(y, derived.discharge_all(closed, continuous)),
        rules.generalise(y, derived.discharge_all(inside, rising)),
    )


def _assumed(conjunction: Term) -> Theorem:
    return derived.assemble(conjunction, rules.assume) or derived.truth()


def on_the_way(along: Straight, place: Term, side: int) -> list[Term]:
    """What holds strictly between the place and the variable, when that is on this side of it."""
    x, sample = along.x, along.sample
    beyond = sample.signs(sub(x, place)) == side
    path, found = sample.between(x, place), [lt(place, x) if side > 0 else lt(x, place)]
    for h in along.problem.hypotheses:
        if x not in h.free:
            found.append(h)
        elif h.op in INEQUALITIES and not any(x in atom.free for atom in transcendentals(h)):
            bound = line(margin(h), x)
            if bound and bound[1] is place or (path.holds(h, wanted=False, ties=False) & beyond).any():
                continue
            receding = bound and (sample.signs(bound[0]) == -side).all()
            found.append(lt(*h.operands) if receding else h)
    return found


def undivided(problem: Problem, theorem: Theorem, d: Term) -> Theorem:
    """0 <= f / d  gives the goal 0 <= f."""
    if d is ONE:
        return theorem
    premises = [theorem, cite(problem.lemmas, "inverse", x=d), rules.assume(positive(d))]
    return infer(premises, problem.goal, problem.margin, d)


def _from_anchor(along: Straight, place: Term, divisor: Divisor, sides: Sequence[int], steep: bool) -> Move:
    """With `steep`, a strict goal gets its strictness from the slope and not from the anchor."""
    problem, x, g = along.problem, along.x, along.divided(divisor)
    start = substitute(g, {x: place})
    signed = [g if side > 0 else neg(g) for side in sides]
    slopes = [
        sequent(on_the_way(along, place, side), positive(derivative(h, x), steep))
        for side, h in zip(sides, signed, strict=True)
    ]

    def join(at_anchor: Theorem, *theorems: Theorem) -> Theorem:
        premises, below = [at_anchor], lt if steep else le
        for side, h, slope in zip(sides, signed, theorems, strict=True):
            ends = (place, x) if side > 0 else (x, place)
            step = rise(problem, h, x, ends, renamed(slope, x))
            premises.append(rules.discharge(below(*ends), step) if len(sides) > 1 else step)
        if len(sides) > 1 and steep:
            premises.append(rules.assume(ne(x, place)))
        return undivided(
            problem, infer(premises, problem.likewise(g), g, start, x, place), multiplied(divisor)
        )

    anchor = problem.asking(positive(start, problem.strict and not steep))
    return Move([anchor, *slopes], join, *_story(along, place, divisor, sides, steep))


def subject(divisor: Divisor) -> Pieces:
    return ("difference", *((", divided by ", multiplied(divisor), ",") if divisor else ()))


def _story(
    along: Straight, place: Term, divisor: Divisor, sides: Sequence[int], steep: bool
) -> tuple[Pieces, list[Pieces | None]]:
    x, slope = along.x, factored(along.algebra, along.slope(divisor))
    tight = along.is_exact_zero(place)
    value = "0" if tight else "nonnegative" if steep or not along.problem.strict else "positive"
    trend: Pieces = (" has the sign of ", x if place is ZERO else sub(x, place))
    if len(sides) == 1:
        words = ("positive", "negative") if steep else ("nonnegative", "nonpositive")
        trend = (f" is {words[sides[0] < 0]} for ", lt(place, x) if sides[0] > 0 else lt(x, place))
    start = ("The ", *subject(divisor), f" is {value} at ", eq(x, place))
    says = (*start, ", and its derivative in ", x, *if_short(", which is ", slope, ","), *trend, ".")
    cases = [("The derivative's sign for ", lt(place, x) if side > 0 else lt(x, place)) for side in sides]
    return says, [None if tight else ("At ", eq(x, place)), *cases]


class _Option(NamedTuple):
    """An anchor and a divisor that the sample supports. The first fields rank it."""

    idle: bool  # the slope is no simpler than the function
    at_edge: bool  # the divisor vanishes on the boundary of a hypothesis
    tied: bool  # the variable stays in a hypothesis with exp or log, which the anchor makes no use of
    slack: bool  # the function is not 0 at the anchor
    weight: tuple[int, ...]
    along: Straight
    place: Term
    divisor: Divisor
    sides: list[int]


def _options(along: Straight, places: Sequence[Term]) -> Iterator[_Option]:
    sample, weight = along.sample, along.weight(along.f)
    hard = [h for h in along.problem.hypotheses if h.op in INEQUALITIES and transcendentals(h)]
    ties = [h for h in hard if along.x in h.free and len(h.free) > 1]
    for place in places:
        there, offsets = along.at(place), sample.signs(sub(along.x, place))
        if not along.is_defined(along.f, place) or (there.signs(along.f) < 0).any():
            continue
        sides = [side for side in (1, -1) if (offsets == side).any()]
        path = sample.between(along.x, place)
        for divisor in along.divisors_at(place):
            with suppress(Refused):
                slope = along.slope(divisor)
                if sides and not any((points.signs(slope) * offsets < 0).any() for points in (sample, path)):
                    after, at_edge = along.weight(slope), edge(along, divisor, place) is not None
                    idle, size = after >= weight and after[0] > 0, slope.size + place.size
                    yield _Option(
                        idle,
                        at_edge,
                        any(not there.vanishes(margin(h)) for h in ties),
                        not there.vanishes(along.f),
                        (*after, size),
                        along,
                        place,
                        divisor,
                        sides,
                    )


def edge(along: Straight, divisor: Divisor, place: Term) -> Term | None:
    """The strict form of a hypothesis on whose boundary the divisor vanishes or the place is lost."""
    sample, d, hypotheses = along.sample, multiplied(divisor), along.problem.hypotheses
    troubles = [~sample.defined(place), sample.signs(d) == 0, along.at(place).signs(d) == 0]
    troubles.append(~along.at(place).defined(along.f) & sample.defined(along.f))
    for h in hypotheses:
        if h.op == "le" and (on := sample.zeros(margin(h))).any() and any(t[on].all() for t in troubles):
            return lt(*h.operands)
    return None


def _moves(problem: Problem, option: _Option, cost: int) -> Iterator[Move]:
    along, place = option.along, option.place
    if boundary := edge(along, option.divisor, place):
        yield problem.cases(boundary, cost)
        return
    touches = bool(along.at(place).zeros(along.f).any())
    for extra, steep in enumerate((touches, not touches) if problem.strict else (False,)):
        move = _from_anchor(along, place, option.divisor, option.sides, steep)
        move.cost = cost + 2 * extra
        yield move


def _ranked(problem: Problem, places: Callable[[Straight], Sequence[Term]]) -> list[_Option]:
    options = [option for along in lines(problem) for option in _options(along, places(along))]
    return sorted(options, key=lambda option: option[:5])


def anchors(problem: Problem) -> Iterator[Move]:
    """Start from a plain zero of `f` if that makes progress, and only otherwise look further."""
    best = _ranked(problem, lambda along: along.plain_zeros)[:1] if transcendentals(problem.goal) else []
    if best and not best[0].idle:
        yield from _moves(problem, best[0], 0)
    elif applications(problem.goal) or len(problem.variables) != 1:
        options = _ranked(problem, lambda along: [*along.ends, *along.landmarks])
        if all(option.idle for option in options):
            charted = (along for along in lines(problem) if _is_charted(along))
            yield from (_cut(along, _inner(along)[0], 0) for along in islice(charted, 1))
        for position, option in enumerate(options[:5]):
            yield from _moves(problem, option, min(position, 2) + 2 * option.idle)


def _inner(along: Straight) -> list[Term]:
    inside = [place for place in along.landmarks if place.size <= _MAX_LANDMARK and not along.side(place)]
    return [place for place in inside if along.is_defined(along.f, place)]


def _is_charted(along: Straight) -> bool:
    """Whether a slope that is simpler than `f` keeps its sign between the landmarks."""
    offsets = np.array([along.sample.signs(sub(along.x, place)) for place in _inner(along)[:4]])
    if not len(offsets):
        return False
    clear, cells = offsets.all(axis=0), 3 ** np.arange(len(offsets)) @ offsets
    for slope in along.slopes:
        rising, falling = (set(cells[clear & (along.sample.signs(slope) == sign)]) for sign in (1, -1))
        if not rising & falling and along.weight(slope) < along.weight(along.f):
            return True
    return False


def _cut(along: Straight, place: Term, cost: int) -> Move:
    return along.problem.cases(edge(along, (), place) or le(along.x, place), cost)


def splits(problem: Problem) -> Iterator[Move]:
    """Cut the range at a place where `f` or its slope is 0."""
    for along in lines(problem):
        for position, place in enumerate(_inner(along)[:2]):
            promising = along.at(place).vanishes(along.f) or _is_charted(along)
            yield _cut(along, place, position + (1 if promising else 2))
