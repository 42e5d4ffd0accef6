"""Points in coordinates that suit a claim: each variable lies at an offset from a landmark.

When one variable moves, those placed beside it follow. So a search can walk along the diagonal
`q = p`, or along the boundary `c = kl(q, p)`, and what it finds there is exact.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import arb

from pacsym.kernel.formulas import ZERO, add, conjunction, mul, sub
from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import MAX_NUMERAL_BITS, Num, Term, Var, num, substitute
from pacsym.logic.budget import Budget
from pacsym.logic.notation import subterms
from pacsym.logic.polynomials import polynomial, to_term
from pacsym.numbers.evaluation import Evaluation
from pacsym.numbers.exact import height
from pacsym.numbers.points import Point, ball_of, midpoint

from .landmarks import Axis, Limit, lay_out
from .margins import OPERATIONS, margin_of, parts_of

_CONFIRMATION_COST = 25  # in evaluations


class Place(NamedTuple):
    """`anchor + offset`, or `anchor + offset * (toward - anchor)`."""

    offset: Fraction
    anchor: Term = ZERO
    toward: Term | None = None


class Tried(NamedTuple):
    margin: float
    places: tuple[Place, ...] = ()
    values: tuple[arb, ...] = ()


NOWHERE = Tried(math.inf)


def simplified(term: Term) -> Term:
    """A term without variables, with each rational part of it as a numeral."""
    value = term.value if isinstance(term, Num) else Point({}).rational(term)
    if value is not None and height(value) < MAX_NUMERAL_BITS:
        return num(value)
    if term.op != "if":
        return term.head(*map(simplified, term.operands))
    if (test := Point({}).truth(term.operands[0])) is None:
        raise Refused("the branch is not decided")
    return simplified(term.operands[1 if test else 2])


class Landscape:
    """The search for a point that satisfies all of `conditions`."""

    def __init__(self, conditions: Sequence[Term], variables: Sequence[Var]) -> None:
        self.conditions, self.budget = conditions, Budget.of_work(math.inf)
        self.axes, rest = lay_out(conditions, variables)
        marks = [ZERO, *(mark for axis in self.axes for mark in axis.landmarks)]
        marks += [term for axis in self.axes for limit in axis.limits for term in (limit.root, limit.slope)]
        self._margin = margin_of(conjunction(rest), marks)
        parts = {part for term in marks for part in parts_of(term)}
        numerals = [height(term.value) for term in subterms(*conditions) if isinstance(term, Num)]
        self._bits = 160 + 2 * max(numerals, default=0)
        with precision(self._bits + 2048):
            fixed = Evaluation(OPERATIONS, {})
            self._constants = {part: fixed[part] for part in parts if not part.free}
        self._cost = 1 + len(parts) // 150
        self._confirmed: dict[tuple[Term, ...], bool] = {}

    def at(self, places: Sequence[Place]) -> Tried:
        """The point with these places, or else the nearest ones within the limits."""
        return self.choose(lambda k: [places[k]], max((height(p.offset) for p in places), default=0))

    def choose(self, options: Callable[[int], Iterable[Place]], offset_bits: int) -> Tried:
        """The point at which each axis takes the first of its options that is within its limits."""
        bits = min(self._bits + 3 * offset_bits, 8192)
        self.budget.spend(self._cost * (1 + bits // 700))
        values, places = Evaluation(OPERATIONS, self._constants), []
        with precision(bits):
            for k in range(len(self.axes)):
                place = self._settle(k, options(k), values)
                if place is None:
                    return NOWHERE
                places.append(place)
            return Tried(self._margin(values), tuple(places), tuple(values[a.variable] for a in self.axes))

    def _settle(self, k: int, options: Iterable[Place], values: Evaluation) -> Place | None:
        axis, broken = self.axes[k], None
        for option in options:
            place = self._put(k, option, values)
            if place and not (broken := self._broken(axis, values)):
                return place
        if broken is None:
            return None
        inward = Fraction(-1 if values[broken.slope] > 0 else 1)
        for offset in (Fraction(0), inward) if axis.integer else (Fraction(0),):
            place = self._put(k, Place(offset, broken.root), values)
            if place and not self._broken(axis, values):
                return place
        return None

    def _put(self, k: int, place: Place, values: Evaluation) -> Place | None:
        anchor, step = values[place.anchor], ball_of(place.offset)
        if place.toward is not None:
            step *= values[place.toward] - anchor
        variable = self.axes[k].variable
        values[variable] = anchor + step
        if not self.axes[k].integer:
            return place if values[variable].is_finite() else None
        if (middle := midpoint(values[variable])) is None:
            return None
        values[variable] = arb(round(middle))
        return Place(Fraction(round(middle)))

    def _broken(self, axis: Axis, values: Evaluation) -> Limit | None:
        for limit in axis.limits:
            excess = (values[axis.variable] - values[limit.root]) * values[limit.slope]
            if excess.is_finite() and (
                not excess < 0 if limit.op == "lt" else excess > 0 or (limit.op == "eq" and excess < 0)
            ):
                return limit
        return None

    def exactly(self, trial: Tried) -> dict[Var, Term] | None:
        """The trial's point, as terms without variables."""
        values: dict[Var, Term] = {}
        try:
            for axis, (offset, anchor, toward) in zip(self.axes, trial.places, strict=True):
                step = num(offset) if toward is None else mul(num(offset), sub(toward, anchor))
                value = simplified(substitute(add(anchor, step), values))
                values[axis.variable] = min(value, to_term(polynomial(value)), key=lambda term: term.size)
        except Refused:
            return None
        return values

    def confirms(self, values: dict[Var, Term]) -> bool:
        key = tuple(values[axis.variable] for axis in self.axes)
        if key not in self._confirmed:
            point = Point(values)
            real = all(point.sign(value) is not None for value in key)
            self._confirmed[key] = real and all(point.truth(c) is True for c in reversed(self.conditions))
        return self._confirmed[key]

    def witness(self, trial: Tried) -> dict[Var, Term] | None:
        """The trial's point, if it is confirmed to satisfy the conditions."""
        if not trial.margin < 0:
            return None
        self.budget.spent += _CONFIRMATION_COST * self._cost
        values = self.exactly(trial)
        return values if values is not None and self.confirms(values) else None
