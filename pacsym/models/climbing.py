"""The search far from small numbers: long sums, large samples, rare points and constants that are just off.

Each climb starts from the best of a few shaken models, and keeps the nudges that bring the claim nearer
to failing. All of this only suggests.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from flint import fmpq

from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term
from pacsym.logic.notation import conjuncts

from .building import Builder, holds
from .distributions import is_event
from .exact import EXACT
from .failures import Occurrence, cases, sides, trail
from .nudging import Nudger, cells
from .numbers import FLOATS, RATIONAL, rationals
from .problems import BITS, MODEL_BUDGET, NO_ANSWER, Conjecture
from .quantifiers import range_of
from .reading import Reading
from .shrinking import shrink
from .values import Env, Model, Undefined, Value, parts

#: The work of one evaluation may not exceed the first; each costs the second at least.
MODEL_WORK, OVERHEAD = 4000, 12
CONFIRMATION_COST, SHRINKING_WORK = 1000, 100_000
STARTS, MENDS = 8, 4
#: A climb ends after so many nudges in a row that did not help, or so much work.
PATIENCE, CLIMB_WORK = 16, 12_000
_SIZES = (2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 6, 8)
_GRID = rationals("1/100 -1/100 1/10 -1/3 3/2 -2 5 -6 12")
Measure = Callable[[float, float], float]


def _by_ratio(small: float, large: float) -> float:
    return (small - large) / (abs(small) + abs(large))


def _by_exponent(small: float, large: float) -> float:
    """Tails and moments are compared by their logarithms. Their ratio tends to 1 wherever both do."""
    return _by_ratio(math.log(small), math.log(large)) if small > 0 and large > 0 else -1


def _by_difference(small: float, large: float) -> float:
    return math.tanh(small - large)


_MEASURES = _by_ratio, _by_ratio, _by_exponent, _by_exponent, _by_difference


class Climber:
    def __init__(self, problem: Conjecture, seed: int) -> None:
        self.problem, self.builder, self.random = problem, Builder(problem), Random(seed)
        self.nudger = Nudger(self.builder, self.random)
        #: The assumptions about every real, and instances at which they failed in models that seemed to do.
        self.universals = [a for a in problem.assumptions if _is_about_every_real(a)]
        self.lessons: list[Value] = []
        self.tables = [
            v for v in problem.variables if v.sort.args and any(v in a.free for a in self.universals)
        ]

    def search(self, work: float) -> Iterator[Model]:
        """Models in which the claim is confirmed to be false: at most one from each climb."""
        while self.builder.work < work:
            measure = self.random.choice(_MEASURES)
            size = 2 if self.builder.work < work / 8 else self.random.choice(_SIZES)
            yield from islice(filter(self._confirms, self._climb(size, measure)), 1)

    def shrunk(self, model: Model) -> Model:
        """Confirming is dear, so machine numbers are trusted on the way if the end bears them out."""
        builder, start, nothing = self.builder, self.builder.work, Model({}, {})

        def refutes(candidate: Model) -> bool:
            is_affordable = builder.work < start + SHRINKING_WORK
            return is_affordable and self._seems_to_refute(candidate) and self._confirms(candidate)

        small = shrink(model, nothing, self._seems_to_refute, self._mended)
        return small if self._confirms(small) else shrink(model, nothing, refutes, self._mended)

    def _seems_to_refute(self, model: Model) -> bool:
        reading = self._reading(model)
        with suppress(Undefined, *NO_ANSWER):
            return self.problem.allows(model, reading) and self._fails(reading.environment(model), reading)
        return False

    def _fails(self, env: Env, reading: Reading) -> bool:
        """Nothing cancels in a probability, so two tiny ones are not taken for a tie."""
        claim = self.problem.claim
        if not reading.value(claim, env):
            return True
        if claim.op != "le" or (tail := claim.operands[0]).op != "E" or not is_event(tail.operands[1]):
            return False
        small, large = (float(reading.value(side, env)) for side in claim.operands)
        return 0 < large * 1.001 < small

    def _confirms(self, model: Model) -> bool:
        """An instance at which an assumption turns out to fail is tried in later models."""
        reading = Reading(model.sizes, EXACT, 2 * MODEL_BUDGET)
        try:
            with precision(BITS):
                env = reading.environment(model)
                for assumption in self.universals:
                    if not reading.value(assumption, env):
                        bound = trail(assumption, env, reading)[-1].env
                        found = [x for v, x in bound.items() if v not in env and v.sort is REAL]
                        self.lessons = [*self.lessons[-5:], *(x for x in found if type(x) in RATIONAL)]
                        return False
        except (Undefined, *NO_ANSWER):
            return False
        finally:
            self.builder.work += CONFIRMATION_COST + reading.budget.spent
        return self.builder.confirmed(model) == "false"

    def _climb(self, size: int, measure: Measure) -> Iterator[Model]:
        """The models on the way that seem to refute the claim."""
        random, builder = self.random, self.builder
        end = builder.work + CLIMB_WORK
        sizes = {space: size if size > 3 else random.randint(2, size) for space in self.problem.spaces}
        builder.work += OVERHEAD
        start = builder.build(random, sizes, random.random() < (0.7 if size > 3 else 0.3))
        if start is None:
            return
        patience = max(PATIENCE, 3 * sum(len([*parts(x, v.sort)]) for v, x in start.values.items()))
        centred = self.tables if random.random() < 0.5 else []
        best, record, nudge, idle = start, -math.inf, None, -STARTS
        while idle < patience and builder.work < end:
            if idle >= 0:
                nudge = nudge or self.nudger.nudge()
            model = self.nudger.nudged(best, nudge) if nudge else self.nudger.shaken(start)
            model = self.nudger.centred(model, centred)
            model, score = self._scored(model, best if nudge else model, measure)
            if score == math.inf:
                yield model
                score = -math.inf
            helped = idle >= 0 and score > record + abs(record) / 50
            idle, nudge = (0, nudge) if helped else (idle + 1, None)
            best, record = (model, score) if score >= record and score > -math.inf else (best, record)

    def _reading(self, model: Model) -> Reading:
        """A tail steps at the values in a table, so a `for all` over reals is tried at and beside them."""
        reading = Reading(model.sizes, FLOATS, MODEL_WORK, wary=True)
        steps = dict.fromkeys(abs(x) for table in self.tables for _, x in cells(model, table))
        reading.probes = [*_GRID, *self.lessons, *steps, *(x * fmpq(999, 1000) for x in steps)]
        return reading

    def _mended(self, model: Model, before: Model) -> Model:
        options = model, self.nudger.centred(model, self.tables)
        return next(filter(None, (self._allowed(m, before, self._reading(m)) for m in options)), model)

    def _allowed(self, model: Model, before: Model, reading: Reading) -> Model | None:
        """The model, with what few more changes make it seem to meet the assumptions."""
        with suppress(Undefined, *NO_ANSWER):
            for _ in range(MENDS):
                reading.spend(OVERHEAD)
                env = _rough(model, reading)
                unmet = next((a for a in self.problem.assumptions if not holds(a, env, reading)), None)
                if unmet is None:
                    return model
                if (mended := self.nudger.mended(model, unmet, before, reading)) is model:
                    break
                before = before if self.random.random() < 0.5 else mended
                model, reading.probes = mended, self._reading(mended).probes
        return None

    def _scored(self, model: Model, before: Model, measure: Measure) -> tuple[Model, float]:
        """The model once mended, and how nearly the claim fails in it: infinite if it seems to."""
        reading, claim, score = self._reading(model), self.problem.claim, -math.inf
        with suppress(Undefined, *NO_ANSWER):
            if allowed := self._allowed(model, before, reading):
                model, env = allowed, _rough(allowed, reading)
                nearness = (_nearness(Occurrence(part, env), reading, measure) for part in conjuncts(claim))
                score = math.inf if self._fails(env, reading) else max(nearness, default=-1)
        self.builder.work += OVERHEAD + min(reading.budget.spent, MODEL_WORK)
        return model, score


def _rough(model: Model, reading: Reading) -> Env:
    """Fractions are slow to remember values by."""
    return {v: float(x) if type(x) is fmpq else x for v, x in reading.environment(model).items()}


def _is_about_every_real(formula: Term) -> bool:
    if formula.op != "all":
        return formula.op in ("and", "implies") and any(map(_is_about_every_real, formula.operands))
    span = range_of(formula.operands[0], True)
    return (span.variable.sort is REAL and not span.integer) or _is_about_every_real(span.body)


def _nearness(claim: Occurrence, reading: Reading, measure: Measure) -> float:
    """From -1 up to 0. Ties are common, and lead nowhere."""
    if claim.term.op in ("all", "almost_surely"):
        return max((_nearness(place, reading, measure) for place in cases(claim, reading)), default=-1)
    if claim.term.op in ("and", "implies"):
        first, second = (Occurrence(part, claim.env) for part in claim.term.operands)
        return _nearness(second, reading, measure) if reading.value(first.term, first.env) else -1
    pair = sides(claim, reading)
    small, large = map(float, pair or (0, 0))
    if large - small <= 1e-9 * abs(large):
        return -1
    return measure(1 - large, 1 - small) if claim.term.op == "with_probability" else measure(small, large)
