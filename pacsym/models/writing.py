"""Values as plain text, close to the syntax of `.pac` files."""

from collections.abc import Iterable
from itertools import product

from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Term, var
from pacsym.language.marks import plain
from pacsym.language.readback import show_term

from .exact import ball
from .numbers import RATIONAL
from .quantifiers import Oracle
from .reading import Reading
from .values import (
    Dist,
    Drawn,
    Patch,
    Symbolic,
    Tally,
    Undefined,
    Unknown,
    Value,
    Window,
    elements,
    is_sample,
)

DIGITS = 4
_LONGEST_FRACTION = 10**6


def _listed(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def term_text(term: Term) -> str:
    return show_term(plain(term))


def number_text(x: Value, digits: int = DIGITS) -> str:
    """A fraction if it is one that can be read, or else a rounded decimal."""
    if type(x) in RATIONAL and max(abs(x.numerator), x.denominator) < _LONGEST_FRACTION:
        return str(x)
    enclosure = ball(x)
    if enclosure.rel_accuracy_bits() > 4 * digits:
        return _decimal(x, digits)
    low, high = (end.str(digits, radius=False) for end in (enclosure.lower(), enclosure.upper()))
    return f"(between {low} and {high})"


def _decimal(x: Value, digits: int) -> str:
    return ball(x).mid().str(digits, radius=False)


def two_numbers(a: Value, b: Value) -> tuple[str, str]:
    """Two numbers, with enough digits to look different if they are."""
    for digits in (DIGITS, 8, 16, 32, 64):
        if number_text(a, digits) != number_text(b, digits) and _decimal(a, digits) != _decimal(b, digits):
            return number_text(a, digits), number_text(b, digits)
    return number_text(a), number_text(b)


def space_name(space: Sort) -> str:
    return space.name if space.name.isidentifier() else "X" + "".join(filter(str.isdigit, space.name))


def value_text(value: Value, sort: Sort, reading: Reading) -> str:
    """A distribution or a function on a space is the tuple of its masses or results."""
    if sort is REAL:
        return str(value) if type(value) in RATIONAL else number_text(value)
    if sort is PROP:
        return str(value).lower()
    if sort.kind == "variable":
        return f"{space_name(sort).lower()}{'_' * space_name(sort)[-1].isdigit()}{value + 1}"
    if isinstance(value, Dist):
        return _dist_text(value, sort.args[0], reading)
    try:
        return _function_text(value, sort, reading)
    except (Unknown, Undefined):
        return "a partial function"


def _dist_text(value: Dist, outcome: Sort, reading: Reading) -> str:
    if outcome.kind != "variable":
        pairs = (f"{number_text(mass)} at {value_text(x, outcome, reading)}" for x, mass in value.support)
        return _listed(pairs)
    masses = [0] * reading.sizes[outcome]
    for x, mass in value.support:
        masses[x] = reading.numbers.add(masses[x], mass)
    return _listed(value_text(mass, REAL, reading) for mass in masses)


def _function_text(value: Value, sort: Sort, reading: Reading) -> str:
    domain, result = sort.args

    def cases(pairs: Iterable[tuple[str, Value]]) -> str:
        return _listed(f"{point} -> {value_text(y, result, reading)}" for point, y in pairs)

    if domain is PROP:
        return cases((str(x).lower(), value.at(x, reading)) for x in (True, False))
    if points := elements(domain, reading.sizes):
        return _listed(value_text(value.at(x, reading), result, reading) for x in points)
    if isinstance(value, Drawn):
        return _listed(value_text(x, result, reading) for x in value.entries)
    if isinstance(value, Tally):
        runs = zip(value.points, value.counts, strict=True)
        return _listed(f"{count} times {value_text(x, result, reading)}" for x, count in runs if count)
    if isinstance(value, Oracle):
        return cases((str(x), value.options[answer]) for x, answer in value.answers.items())
    if isinstance(value, Window) and not value.width:
        return f"always {value_text(value.results[0], result, reading)}"
    if isinstance(value, Window):
        starts = product(
            [value_text(x, domain.args[1], reading) for x in range(value.base)], repeat=value.width
        )
        return cases(zip((_listed([*start, "..."]) for start in starts), value.results, strict=True))
    if isinstance(value, Patch) and is_sample(sort):
        entries = (value.at(i, reading) for i in range(1, max((0, *value.points)) + 3))
        return _listed([*(value_text(x, result, reading) for x in entries), "..."])
    if isinstance(value, Patch):
        points = tuple(value_text(x, domain, reading) for x in value.points)
        if result is PROP and value.results == (*[True] * len(points), False):
            return f"{{{', '.join(points)}}}"
        return cases(zip((*points, "any other" if points else "anything"), value.results, strict=True))
    return _formula_text(value.term) if isinstance(value, Symbolic) else "a function"


def _formula_text(term: Term) -> str:
    if term.sort.args[1].kind != "function":
        x = var("x", term.sort.args[0])
        return f"(x -> {term_text(term(x))})"
    q, p = var("q", term.sort.args[0]), var("p", term.sort.args[1].args[0])
    return f"((q, p) -> {term_text(term(q, p))})"
