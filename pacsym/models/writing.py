"""Values and terms as plain text, close to the syntax of `.pac` files."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from pacsym.kernel.formulas import MINUS_ONE, ONE, ZERO
from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Const, Lam, Num, Term, Var, var
from pacsym.logic.notation import WITHIN, fresh_for

from .exact import ball
from .numbers import RATIONAL
from .quantifiers import Oracle
from .reading import Reading
from .values import Dist, Drawn, Patch, Symbolic, Undefined, Unknown, Value, Window, elements, is_sample

DIGITS = 4
_LONGEST_FRACTION = 10**6
#: Each infix operator's sign, and how tightly it binds.
_INFIX = {
    "implies": (" => ", 1), "or": (" or ", 2), "and": (" and ", 3), "eq": (" = ", 4), "le": (" <= ", 4),
    "lt": (" < ", 4), "add": (" + ", 5), "mul": (" * ", 6), "iid": ("^", 8),
}  # fmt: skip


def _listed(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def term_text(term: Term, level: int = 0) -> str:
    """The term, in brackets if it binds less tightly than `level`."""
    text, binds = _written(term)
    return f"({text})" if binds < level else text


def _written(term: Term) -> tuple[str, int]:
    op, operands = term.op, term.operands
    if isinstance(term, Num):
        return str(term.value), 9 if term.value.denominator == 1 and term.value >= 0 else 6
    if isinstance(term, Lam) or (operands and term.sort.kind == "function" and isinstance(term.head, Const)):
        x = fresh_for(term)
        return f"{term_text(x)} -> {term_text(term(x))}", 0
    if op in ("E", "sum", "prod"):
        x = fresh_for(operands[1])
        over = f"{term_text(x)} {'~ ' if op == 'E' else '= 1..'}{term_text(operands[0])}"
        return f"{op}[{over}] {term_text(operands[1](x), 7)}", 5
    if op in ("all", "exists"):
        x = fresh_for(operands[0])
        return f"{'for all' if op == 'all' else op} {term_text(x)}: {term_text(operands[0](x))}", 0
    if op == "sup":
        x = fresh_for(operands[1], operands[0].free)
        return f"sup[{term_text(x)} with {term_text(operands[0](x))}] {term_text(operands[1](x), 7)}", 5
    if op == "if":
        test, then, otherwise = map(term_text, operands)
        return (
            (f"1[{test}]", 9)
            if operands[1:] == (ONE, ZERO)
            else (f"if {test} then {then} else {otherwise}", 0)
        )
    if op == WITHIN.name:
        return _written(operands[1])
    if op in ("pow", "rpow"):
        return f"{term_text(operands[0], 9)}^{term_text(operands[1], 9)}", 8
    if op == "finite_kl":
        return f"finite KL{_listed(map(term_text, operands))}", 4
    if op == "inv":
        return f"1 / {term_text(operands[0], 7)}", 6
    if op in _INFIX:
        return _infix(op, *operands)
    name = term.head.name.replace("#", "") if isinstance(term.head, Var | Const) else ""
    return name + (_listed(map(term_text, operands)) if operands else ""), 9


def _infix(op: str, left: Term, right: Term) -> tuple[str, int]:
    sign, binds = _INFIX[op]
    if op == "mul" and left is right:
        return f"{term_text(left, 9)}^2", 8
    if op == "mul" and left is MINUS_ONE:
        return f"-{term_text(right, 7)}", 6
    if op == "mul" and right.op == "inv":
        sign, right = " / ", right.operands[0]
    if op == "add" and right.op == "mul" and right.operands[0] is MINUS_ONE:
        sign, right = " - ", right.operands[1]
    return term_text(left, binds + (op == "implies")) + sign + term_text(right, binds + (op != "and")), binds


def number_text(x: Value, digits: int = DIGITS) -> str:
    """A fraction if it is one that can be read, or else a rounded decimal."""
    if type(x) in RATIONAL and max(abs(x.numerator), x.denominator) < _LONGEST_FRACTION:
        return str(x)
    enclosure = ball(x)
    if enclosure.rel_accuracy_bits() > 4 * digits:
        return enclosure.mid().str(digits, radius=False)
    low, high = (end.str(digits, radius=False) for end in (enclosure.lower(), enclosure.upper()))
    return f"(between {low} and {high})"


def two_numbers(a: Value, b: Value) -> tuple[str, str]:
    """Two numbers, with enough digits to look different if they are."""
    for digits in (DIGITS, 8, 16, 32, 64):
        if number_text(a, digits) != number_text(b, digits):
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
    if isinstance(value, Oracle):
        return cases((str(x), value.options[answer]) for x, answer in value.answers.items())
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
