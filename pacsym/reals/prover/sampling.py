"""Points that satisfy some hypotheses, and terms evaluated there in floating point.

Samples steer the search and prove nothing. Each value carries a bound on its rounding error, so
that noise near a point of equality has no sign. A value that is undefined or overflows is NaN.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from weakref import proxy
from zlib import crc32

import numpy as np

from pacsym.kernel.formulas import is_int
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic.budget import Budget
from pacsym.numbers.evaluation import Evaluation, Operations

from .shapes import is_comparison, line, margin

POINTS = 400
_BRACKETS, _HALVINGS, _ROOT_ERROR = 12, 64, 1e-13
_EPSILON, _TINY = 5e-16, 1e-300

#: Values, and bounds on their errors.
Estimate = tuple[np.ndarray, np.ndarray]


class Sample:
    def __init__(self, values: Mapping[Term, Estimate], size: int, budget: Budget) -> None:
        self.given, self.size, self.budget = values, size, budget
        special = partial(Sample._special, proxy(self))  # With no cycle, its arrays are freed at once.
        self._known = Evaluation({**_OPERATIONS, "numeral": partial(_constant, size)}, values, special)
        self._signs: dict[Term, np.ndarray] = {}

    def moved(self, values: Mapping[Term, Estimate]) -> Sample:
        return Sample({**self.given, **values}, self.size, self.budget)

    def at(self, x: Var, place: Term) -> Sample:
        return self.moved({x: self.estimate(place)})

    def zeros_among(self, term: Term, x: Var, places: Sequence[Term]) -> list[Term]:
        """The places where the term vanishes. A few points of each, tried at once, rule out most."""
        if not places:
            return []
        few = np.arange(min(self.size, 16))
        values, errors = ([self.estimate(place)[i][few] for place in places] for i in (0, 1))
        trial = self.only(np.tile(few, len(places))).moved(
            {x: (np.concatenate(values), np.concatenate(errors))}
        )
        signs, zeros = (found.reshape(len(places), -1) for found in (trial.signs(term), trial.zeros(term)))
        likely = ~signs.any(axis=1) & (4 * zeros.sum(axis=1) >= len(few))
        return [place for place, keep in zip(places, likely, strict=True) if keep]

    def between(self, x: Var, place: Term) -> Sample:
        """The points with `x` moved part of the way to `place`."""
        (start, error), (end, other) = self.estimate(x), self.estimate(place)
        share = np.resize([0.5, 0.99, 0.1, 0.9, 0.3, 0.999, 0.7], self.size)
        return self.moved({x: (start + share * (end - start), error + other)})

    def only(self, chosen: np.ndarray) -> Sample:
        """The points at these indices."""
        return Sample(
            {x: (v[chosen], e[chosen]) for x, (v, e) in self.given.items()}, len(chosen), self.budget
        )

    def estimate(self, term: Term) -> Estimate:
        before, found = len(self._known), self._known[term]
        self.budget.spend(0.012 * (len(self._known) - before))
        return found

    def _special(self, term: Term) -> Estimate:
        if term.op == "if":
            tests = [self.holds(term.operands[0], wanted) for wanted in (True, False)]
            values, errors = zip(*(self._known[branch] for branch in term.operands[1:]), strict=True)
            return np.select(tests, values, np.nan), np.select(tests, errors, np.nan)
        return _constant(self.size, np.pi if term.op == "pi" else np.nan)

    def signs(self, term: Term) -> np.ndarray:
        """1 or -1 at each point where the sign is certain, and 0 elsewhere."""
        if term not in self._signs:
            self._signs[term] = self._find_signs(term)
        return self._signs[term]

    def _find_signs(self, term: Term) -> np.ndarray:
        """The sign of a numeral, a product or an exponential is known even where its value overflows."""
        if isinstance(term, Num):
            return np.full(self.size, (term.value > 0) - (term.value < 0), np.int8)
        if term.op == "mul":
            return self.signs(term.operands[0]) * self.signs(term.operands[1])
        if term.op == "exp":
            return self.defined(term.operands[0]).astype(np.int8)
        value, error = self.estimate(term)
        return (value > error).astype(np.int8) - (value < -error)

    def sign(self, term: Term) -> int:
        """The one sign that the term is seen to take, or else 0."""
        signs = self.signs(term)
        return int((signs > 0).any()) - int((signs < 0).any())

    def strict_sign(self, term: Term) -> int:
        """The same, but 0 if the term is ever seen to be 0."""
        return 0 if self.zeros(term).any() else self.sign(term)

    def defined(self, term: Term) -> np.ndarray:
        return np.isfinite(self.estimate(term)[1])

    def zeros(self, term: Term) -> np.ndarray:
        """Where the term is 0, to good accuracy."""
        return (self.signs(term) == 0) & (self.estimate(term)[1] < 1e-7)

    def vanishes(self, term: Term) -> bool:
        return not self.signs(term).any() and 2 * self.zeros(term).sum() > self.size

    def holds(self, formula: Term, wanted: bool = True, ties: bool = True) -> np.ndarray:
        """Where the formula clearly has the `wanted` truth. With `ties`, near equality is equality."""
        op, operands = formula.op, formula.operands
        if op == "not":
            return self.holds(operands[0], not wanted, ties)
        if op in ("and", "or", "implies"):
            left = self.holds(operands[0], wanted != (op == "implies"), ties)
            right = self.holds(operands[1], wanted, ties)
            return left & right if wanted == (op == "and") else left | right
        if op == "int":
            value, error = self.estimate(operands[0])
            return (abs(value - np.round(value)) <= error) == wanted
        if not is_comparison(formula):
            return np.full(self.size, (op == "true") == wanted if op in ("true", "false") else ties)
        signs, error = self.signs(margin(formula)), self.estimate(margin(formula))[1]
        if op == "eq":
            return (signs == 0) & (error < 1e-9) & ties if wanted else signs != 0
        clear = signs > 0 if wanted else signs < 0
        return clear | (signs == 0) & (error < 1e-12) if ties and wanted == (op == "le") else clear

    def refutes(self, formula: Term) -> bool:
        return bool(self.holds(formula, wanted=False, ties=False).any())


def _rounded(value: np.ndarray, error: np.ndarray | int) -> Estimate:
    return value, error + _EPSILON * abs(value) + _TINY


def _constant(size: int, value: Any) -> Estimate:
    return _rounded(np.full(size, float(value) if abs(value) < 1e300 else np.nan), 0)


def _unary(op: str, x: Estimate) -> Estimate:
    a, error = x
    if op == "exp":
        return _rounded(value := np.exp(a), value * np.expm1(error))
    if op == "sqrt":
        value = np.sqrt(np.where(a >= -error, np.maximum(a, 0), np.nan))
        return _rounded(value, np.minimum(np.sqrt(error), error / value))
    a = np.where(abs(a) > 2 * error, a, np.nan)
    value = np.log(a) if op == "log" else 1 / a
    return _rounded(
        value, np.where(np.isnan(value), np.nan, 2 * error / abs(a) * (1 if op == "log" else abs(value)))
    )


def _power(base: Estimate, exponent: Estimate) -> Estimate:
    (a, error), k = base, exponent[0]
    return _rounded(value := a**k, abs((abs(a) + error) ** k - abs(value)) + _EPSILON * abs(k * value))


_OPERATIONS: Operations = {
    "add": lambda x, y: _rounded(x[0] + y[0], x[1] + y[1]),
    "mul": lambda x, y: _rounded(x[0] * y[0], abs(x[0]) * y[1] + (abs(y[0]) + y[1]) * x[1]),
    "pow": _power,
    **{op: partial(_unary, op) for op in ("exp", "log", "sqrt", "inv")},
}


def draw(hypotheses: Sequence[Term], variables: Sequence[Var], budget: Budget) -> Sample:
    """Points that satisfy the hypotheses: some typical, some extreme, some on the boundary."""
    order = _order(hypotheses, list(variables))
    for size in (POINTS, 12 * POINTS):
        sample = Sample({}, size, budget)
        for x in order:
            sample = sample.moved({x: _solved(x, hypotheses, sample) or _draw_one(x, hypotheses, sample)})
        allowed = np.ones(size, bool)
        for hypothesis in hypotheses:
            allowed &= sample.holds(hypothesis)
        if allowed.sum() >= POINTS // 3:
            break
    return sample.only(np.flatnonzero(allowed)[:POINTS])


def _bound(hypothesis: Term, x: Var) -> tuple[Term, Term] | None:
    return line(margin(hypothesis), x) if is_comparison(hypothesis) else None


def _order(hypotheses: Sequence[Term], variables: list[Var]) -> list[Var]:
    """An order in which most hypotheses are linear in the last of their variables."""
    if not variables:
        return []

    def awkwardness(x: Var) -> tuple[int, int]:
        own = [h for h in hypotheses if x in h.free and len(h.free) > 1]
        equation = any(h.op == "eq" and _bound(h, x) for h in own)
        return -equation, sum(_bound(h, x) is None for h in own)

    last = min(reversed(variables), key=awkwardness)
    rest = [h for h in hypotheses if last not in h.free]
    return [*_order(rest, [x for x in variables if x is not last]), last]


def _solved(x: Var, hypotheses: Sequence[Term], earlier: Sample) -> Estimate | None:
    """A root of an equation that is not linear in `x`, by bisection between values that were drawn."""
    own = [h for h in hypotheses if x in h.free and all(y is x or y in earlier.given for y in h.free)]
    equations = [h for h in own if h.op == "eq" and is_comparison(h)]
    if not equations or is_int(x) in hypotheses or any(_bound(h, x) for h in equations):
        return None
    drawn = earlier.moved({x: _draw_one(x, hypotheses, earlier)})
    if not (equations := [h for h in equations if drawn.holds(h).mean() < 1 / 2]):  # The rest are identities.
        return None

    f, below, above = margin(equations[0]), np.full(earlier.size, np.nan), np.full(earlier.size, np.nan)

    def at(value: np.ndarray) -> Sample:
        return earlier.moved({x: (value, np.zeros(earlier.size))})

    for seed in range(1, _BRACKETS):
        there = at(value := _draw_one(x, hypotheses, earlier, seed)[0]).estimate(f)[0]
        below = np.where(np.isnan(below) & (there <= 0), value, below)
        above = np.where(np.isnan(above) & (there >= 0), value, above)
    for _ in range(_HALVINGS):
        there = at(middle := (below + above) / 2).estimate(f)[0]
        below, above = np.where(there <= 0, middle, below), np.where(there >= 0, middle, above)
    error = _ROOT_ERROR * abs(below)
    crossing = at(below - error).signs(f) * at(below + error).signs(f) < 0  # Near a double root, it is noise.
    return np.where(crossing, below, np.nan), np.where(crossing, error, np.nan)


def _draw_one(x: Var, hypotheses: Sequence[Term], earlier: Sample, seed: int = 0) -> Estimate:
    size, random = earlier.size, np.random.default_rng(crc32(x.name.encode(), seed))
    low, high, errors = np.full(size, -np.inf), np.full(size, np.inf), np.zeros((2, size))
    for h in hypotheses:
        if x in h.free and all(y is x or y in earlier.given for y in h.free) and (found := _bound(h, x)):
            signs, (root, error) = earlier.signs(found[0]), earlier.estimate(found[1])
            if h.op == "eq":
                return root, error
            above, below = (signs > 0) & (root > low), (signs < 0) & (root < high)
            low, high = np.where(above, root, low), np.where(below, root, high)
            errors = np.where([above, below], error, errors)
    kind, uniform, flip = random.random(size), random.random(size), random.random(size) < 0.5
    share = np.select([kind < 0.65, kind < 0.9], [uniform, 10 ** (-1 - 5 * uniform**2)], 0)
    step = np.select([kind < 0.65, kind < 0.92], [10 ** (2.4 * uniform - 1.3), 10 ** (10 * uniform - 5)], 0)
    downward = np.where(np.isfinite(low) == np.isfinite(high), flip, np.isfinite(high))
    start = np.nan_to_num(np.where(downward, high, low), posinf=0, neginf=0)
    step = np.where(
        np.isfinite(high - low), share * (high - low), step * np.where(flip, 1, 1 + abs(start) / 4)
    )
    value = start + np.where(downward, -step, step)
    if is_int(x) in hypotheses:
        return np.round(value), np.zeros(size)
    return value, np.where(downward, errors[1], errors[0]) + _EPSILON * abs(value)
