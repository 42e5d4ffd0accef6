"""Seeded changes to the numbers of a model, from a few per cent to three powers of ten."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from flint import fmpq

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var

from .building import Builder, tie
from .drawing import Drawer, distribution
from .failures import Occurrence, trail
from .numbers import FLOATS, RATIONAL, rational, rounded
from .reading import Reading
from .values import Dist, Model, Path, Tabulated, Value, parts

LARGEST = 1000  # of the whole numbers, which are lengths of sums and of samples
_FACTORS = (1.02, 1.05, 1.1, 1.2, 1.5, 2, 4)
_Change = Callable[[Value], Model]


def cells(model: Model, variable: Var) -> Iterator[tuple[Path, Value]]:
    """The rational numbers in a variable's value."""
    found = parts(model.values[variable], variable.sort)
    return ((path, x) for path, sort, x in found if sort is REAL and type(x) in RATIONAL)


@dataclass(frozen=True)
class Nudge:
    """Multiplies one part of a model by a factor, or draws it again. One that helped is worth repeating."""

    variable: Var
    place: int
    factor: float
    together: bool  # whether equal entries of a table stay equal


@dataclass
class Nudger:
    builder: Builder
    random: Random

    def shaken(self, model: Model) -> Model:
        """The model with some numbers at another scale, some tables at their bounds, some masses rare."""
        random = self.random
        for variable in self.builder.problem.variables:
            for path, sort, x in list(parts(model.values[variable], variable.sort)):
                if isinstance(x, Dist) and random.random() < 0.6:
                    rare = random.choice((1, 1, 10 ** random.uniform(0, 3)))
                    even = distribution(x.points, [1] * len(x.points))
                    model = model.changed(variable, path, self._reweighted(even, rare) if path == () else x)
                elif sort is REAL and type(x) in RATIONAL and not path and random.random() < 0.7:
                    model = model.changed(variable, path, self._any_size(variable, x, model))
            if variable.sort.kind == "function" and random.random() < 0.6:
                model = self._stretched(variable, model)
        return model

    def _any_size(self, variable: Var, x: Value, model: Model) -> Value:
        random, size = self.random, max(model.sizes.values(), default=1)
        if self.builder.is_whole(variable):
            tried = [rounded(int(LARGEST ** random.random()), 2) for _ in range(3)]
            tried = [size, *tried] if size > 3 and random.random() < 0.7 else tried
        else:
            tried = [rounded(10 ** random.triangular(-3, 2, 0), 2) * (-1 if x < 0 else 1) for _ in range(3)]
        return next((y for y in tried if self.builder.admits(variable, y)), x)

    def _stretched(self, variable: Var, model: Model) -> Model:
        """Each entry goes to the nearer end of the range."""
        palette = self.builder.within_range(variable, model.values, Drawer(self.random, {})).numbers
        found, low, high = list(cells(model, variable)), min(palette), max(palette)
        for path, x in found:
            model = model.changed(variable, path, low if x * len(found) < sum(y for _, y in found) else high)
        return model

    def nudge(self) -> Nudge:
        random = self.random
        factor = random.choice(_FACTORS) ** random.choice((1, -1)) if random.random() < 0.85 else 0
        variable = random.choice(self.builder.problem.variables)
        return Nudge(variable, random.randrange(5040), factor, random.random() < 0.5)

    def nudged(self, model: Model, nudge: Nudge) -> Model:
        variable = nudge.variable
        found = list(parts(model.values[variable], variable.sort))
        leaves = [part for part in found if not hasattr(part[2], "results")]
        path, sort, x = leaves[nudge.place % len(leaves)]
        drawer = self.builder.within_range(variable, model.values, Drawer(self.random, model.sizes))
        if isinstance(x, Dist) and nudge.factor:
            return model.changed(variable, path, self._moved(x, nudge, sort.args[0] is REAL))
        if sort is not REAL or type(x) not in RATIONAL:
            return model.changed(variable, path, drawer.draw(sort))
        new = self._scaled(variable, x, nudge.factor) if nudge.factor else drawer.draw(sort)
        if not self.builder.admits(variable, new):
            new = min(drawer.numbers, key=lambda y: abs(y - new))
        for other, y in list(cells(model, variable)) if nudge.together else [(path, x)]:
            model = model.changed(variable, other, new) if y == x else model
        return model

    def _scaled(self, variable: Var, x: Value, factor: float) -> Value:
        if self.builder.is_whole(variable):
            away = math.ceil if (factor > 1) == (x >= 0) else math.floor
            return max(-LARGEST, min(away(float(x or fmpq(1, 9)) * factor), max(x, LARGEST)))
        return rounded(float(x) * factor if x else math.log(factor), 3)

    def _moved(self, law: Dist, nudge: Nudge, is_real: bool) -> Dist:
        place = nudge.place // 8 % len(law.points)
        if is_real and nudge.together:
            point = rounded(float(law.points[place] or 1) * nudge.factor, 3)
            return replace(law, points=(*law.points[:place], point, *law.points[place + 1 :]))
        return self._reweighted(law, nudge.factor, place)

    def _reweighted(self, law: Dist, factor: float, place: int | None = None) -> Dist:
        """One point weighs so many times more. The largest mass takes up what rounding leaves."""
        place = self.random.randrange(len(law.points)) if place is None else place
        if factor == 1:
            return law
        weights = [float(p) if k != place else float(p or 0.01) * factor for k, p in enumerate(law.masses)]
        masses = [rounded(weight / sum(weights), 3) for weight in weights]
        masses[weights.index(max(weights))] += 1 - sum(masses)
        return Dist(law.points, tuple(map(rational, masses)))

    def centred(self, model: Model, variables: Sequence[Var]) -> Model:
        """Each table gets mean zero, through its likeliest entry. A bound on `E exp(s * f)` for all `s`
        can ask for that without saying so."""
        laws = {v.sort.args[0]: x for v in reversed(variables) if isinstance(x := model.values[v], Dist)}
        for variable in variables:
            for path, sort, table in list(parts(model.values[variable], variable.sort)):
                if isinstance(table, Tabulated) and sort.args[1] is REAL and (law := laws.get(sort.args[0])):
                    point, mass = max(law.support, key=lambda pair: pair[1])
                    rest = sum(p * table.results[x] for x, p in law.support if x != point)
                    model = model.changed(variable, (*path, point), rational(-rest / fmpq(mass)))
        return model

    def mended(self, model: Model, assumption: Term, before: Model, reading: Reading) -> Model:
        """The model with a number or a mass moved to where the assumption, which fails, would just hold.
        What has changed since `before` stays, or the change would only be undone."""
        place = trail(assumption, reading.environment(model), reading)[-1]
        options: list[tuple[Var, Path, Value]] = []
        for variable in (v for v in self.builder.problem.variables if v in assumption.free):
            old = dict(cells(before if before.sizes == model.sizes else model, variable))
            options += [(variable, path, x) for path, x in cells(model, variable) if old.get(path) == x]
            if isinstance(law := model.values[variable], Dist) and law is before.values[variable]:
                options += [(variable, (), law)] * len(law.points)
        for variable, path, x in self.random.sample(options, min(len(options), 4)):
            change = partial(model.changed, variable, path)
            if isinstance(x, Dist):
                new: Value = self._shifted(x, place, change, reading)
            else:
                new = self._solved(variable, x, place, change, reading)
            if new is not None:
                return change(new)
        return model

    def _solved(self, variable: Var, x: Value, place: Occurrence, change: _Change, reading: Reading) -> Value:
        if (root := _root(x, abs(x) * fmpq(1, 16) or fmpq(1, 16), place, change, reading)) is None:
            return None
        whole = int(root.ceil() if root > x else root.floor())
        new = whole if self.builder.is_whole(variable) else rational(root)
        return new if self.builder.admits(variable, new) else None

    def _shifted(self, law: Dist, place: Occurrence, change: _Change, reading: Reading) -> Dist | None:
        """Mass passes between two points."""
        if len(law.points) < 2:
            return None
        i, j = sorted(self.random.sample(range(len(law.points)), 2), key=law.masses.__getitem__)
        both = law.masses[i] + law.masses[j]

        def with_mass(p: Value) -> Dist:
            new = {i: rational(p), j: rational(both - p)}
            return Dist(law.points, tuple(new.get(k, mass) for k, mass in enumerate(law.masses)))

        p = _root(law.masses[i], both * fmpq(1, 4), place, lambda p: change(with_mass(p)), reading)
        return with_mass(p) if p is not None and 0 <= p <= both else None


def _root(x: Value, step: Value, place: Occurrence, change: _Change, reading: Reading) -> fmpq | None:
    """What to put for `x` so that the comparison holds: a little beyond a tie, unless it is an equation."""
    if (moves := tie(place, change(x + step), reading)) is None:
        return None
    root = FLOATS.add(x, FLOATS.mul(step, moves))
    if place.term.op == "eq" and type(root) in RATIONAL:
        return fmpq(root)
    return fmpq(rounded(float(root) + math.copysign(float(root) / 150, float(moves)), 3))
