"""The part of a model that a file gives in its `model` lines."""

from collections.abc import Mapping
from typing import TypeAlias

from pacsym.errors import InputError
from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Term, Var

from .exact import EXACT
from .numbers import RATIONAL, rational
from .problems import MODEL_BUDGET, NO_ANSWER
from .reading import Reading
from .values import Dist, Model, Patch, Symbolic, Tabulated, Undefined, Value, Window, is_sample

#: A closed term, or a tuple with an entry for each point of a space or each place in a sequence.
Supplied: TypeAlias = "Term | tuple[Supplied, ...]"
MAX_POINTS = 1000


def read_model(supplied: Mapping[Var, Supplied]) -> Model:
    sizes: dict[Sort, int] = {}
    values, points = {}, []
    for variable, given in sorted(supplied.items(), key=lambda item: item[0].sort.kind != "dist"):
        reader = _ModelReader(variable.name, sizes)
        values[variable] = reader.whole(given, variable.sort)
        points += [(reader, *point) for point in reader.points]
    for space in dict.fromkeys(space for _, space, _ in points):
        sizes.setdefault(space, max(number for _, other, number in points if other is space))
    for reader, space, number in points:
        if number > sizes[space]:
            raise reader.error(f"names point {number} of {space}, which has {sizes[space]}", "Count from 1.")
    return Model(sizes, values)


class _ModelReader:
    def __init__(self, name: str, sizes: dict[Sort, int]) -> None:
        self.name, self.sizes = name, sizes
        self.points: list[tuple[Sort, int]] = []

    def error(self, cause: str, remedy: str) -> InputError:
        return InputError(f"the model of `{self.name}` {cause}", None, remedy)

    def whole(self, given: Supplied, sort: Sort) -> Value:
        if isinstance(given, Term) and given.sort is sort and not given.free and sort.kind != "function":
            value = self._evaluated(given) if sort is REAL else None
            return rational(value) if type(value) in RATIONAL else Symbolic(given)
        return self._part(given, sort)

    def _evaluated(self, term: Term) -> Value:
        try:
            return Reading(dict.fromkeys(term.sort_variables, 1), EXACT, MODEL_BUDGET).value(term, {})
        except (Undefined, *NO_ANSWER):
            raise self.error("has an entry with no value", "Write a number, such as 1/2.") from None

    def _scalar(self, given: Supplied, sort: Sort) -> Value:
        if isinstance(given, Term) and given.sort is sort and not given.sort_variables:
            value = self._evaluated(given)
            if sort is PROP or type(value) in RATIONAL:
                return value if sort is PROP else rational(value)
        wanted = "`true` or `false`" if sort is PROP else "a rational number"
        raise self.error(f"needs {wanted} in each place", "Check its brackets and its entries.")

    def _size(self, space: Sort, count: int) -> None:
        size = 2 if space is PROP else self.sizes.setdefault(space, count)
        if size != count:
            raise self.error(f"has {count} entries, but {space} has {size} points", "Give one entry a point.")

    def _part(self, given: Supplied, sort: Sort) -> Value:
        if isinstance(given, Term) and given.free:
            raise self.error("mentions a variable", "Write numbers only.")
        if sort is REAL or sort is PROP:
            return self._scalar(given, sort)
        if sort.kind == "variable":
            number = self._scalar(given, REAL)
            if type(number) is not int or not 1 <= number <= MAX_POINTS:
                raise self.error(f"needs a point of {sort}", "A point is its number: 1, 2, ...")
            self.points.append((sort, number))
            return number - 1
        if isinstance(given, Term) and given.sort is sort and sort.kind == "function":
            return Symbolic(given)
        entries = given if isinstance(given, tuple) else (given,)
        return self._dist(entries, sort.args[0]) if sort.kind == "dist" else self._function(entries, sort)

    def _dist(self, entries: tuple[Supplied, ...], outcome: Sort) -> Dist:
        if outcome.kind != "variable":
            raise self.error(
                f"is a distribution on {outcome}", "Write a term, such as `coin(1/2)` or `point(0)`."
            )
        self._size(outcome, len(entries))
        masses = tuple(self._scalar(entry, REAL) for entry in entries)
        if sum(masses) != 1 or min(masses) < 0:
            raise self.error("is not a distribution", "Its masses must be at least 0, and add up to 1.")
        return Dist(tuple(range(len(masses))), masses)

    def _function(self, entries: tuple[Supplied, ...], sort: Sort) -> Value:
        domain, result = sort.args
        flat = all(isinstance(entry, Term) and entry.sort in (REAL, PROP) for entry in entries)
        if domain.kind == "variable" and result.args and flat and self.sizes.get(domain, 1) == 1:
            entries = (entries,)  # The one row of a table: a tuple of one entry cannot be written.
        results = tuple(self._part(entry, result) for entry in entries)
        if domain is REAL:
            return Patch((*results, results[-1]), tuple(range(1, len(results) + 1)), REAL)
        if is_sample(domain):
            self._size(domain.args[1], len(results))
            return Window(results, 1, len(results))
        if domain.kind != "variable":
            raise self.error(f"is a function on {domain}", "Write it as `x -> ...`.")
        self._size(domain, len(results))
        return Tabulated(results)
