"""A formula as a quick program that says how far a point is from satisfying it. This only guides."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from flint import arb

from pacsym.kernel.formulas import and_, not_, or_, sub
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Num, Term, Var
from pacsym.numbers.points import ball_of

from .landmarks import COMPARISONS, expanded

#: The margin where two sides cannot be told apart: below zero if that satisfies the formula.
TIE = 1e-305
Registers = list[Any]
Step = Callable[[Registers], Any]
_ZERO = arb(0)


class NotArithmetic(Exception):
    """The formula has a quantifier, an expectation or an unknown function."""


def _power(base: arb, exponent: arb) -> arb:
    return base ** (exponent.mid() + 0.5).floor()


def _root(value: arb) -> arb:
    return _ZERO if value.is_finite() and value.contains(0) else value.sqrt()


def _floor(value: arb) -> arb:
    return value.upper().floor()


_UNARY: dict[str, Callable[[Any], Any]] = {
    "inv": lambda x: 1 / x, "exp": arb.exp, "log": arb.log, "sqrt": _root, "floor": _floor,
    "not": lambda x: not x, "int": lambda x: x.contains_integer(),
}  # fmt: skip
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "pow": _power, "lt": lambda x, y: x < y, "le": lambda x, y: not x > y, "eq": lambda x, y: x.overlaps(y),
    "and": lambda x, y: x and y, "or": lambda x, y: x or y, "implies": lambda x, y: y or not x,
}  # fmt: skip


def _summands(term: Term, sign: int = 1) -> list[tuple[Term, int]]:
    if term.op == "add" and term.size < 5_000:
        return [summand for operand in term.operands for summand in _summands(operand, sign)]
    if term.op == "mul" and isinstance(term.operands[0], Num) and term.operands[0].value == Fraction(-1):
        return _summands(term.operands[1], -sign)
    return [(term, sign)]


def _excess(registers: Registers, summands: list[tuple[int, int]]) -> float:
    """The log of the ratio of a sum's positive part to its negative part: its sign, on a scale
    that does not vanish where all the summands do. It is 0 for a tie, and NaN for no value."""
    above = below = _ZERO
    for place, sign in summands:
        value = registers[place] if sign > 0 else -registers[place]
        if value < 0:
            below -= value
        else:
            above += value
    difference = above - below
    if not (difference > 0 or difference < 0):
        return 0.0 if difference.rad() < 1e-30 * (1 + below) else math.nan
    smaller = below if difference > 0 else above
    size = max(float((abs(difference) / (smaller if smaller > 0 else 1)).log1p()), 1e-300)
    return size if difference > 0 else -size


class Program:
    """Straight-line code in stages. Stage 0 needs no variable, and stage k the first k of them."""

    def __init__(self, variables: Sequence[Var]) -> None:
        self.places: dict[Term, int] = {variable: place for place, variable in enumerate(variables)}
        self.stages: list[list[tuple[int, Step]]] = [[] for _ in range(len(variables) + 1)]

    def place(self, term: Term) -> int:
        """The register that will hold the term's value."""
        term = expanded(term)
        if term not in self.places:
            step = self._step(term)
            self.places[term] = len(self.places)
            stage = max((self.places[variable] + 1 for variable in term.free), default=0)
            self.stages[stage].append((self.places[term], step))
        return self.places[term]

    def _step(self, term: Term) -> Step:
        if isinstance(term, Num):
            return lambda _: ball_of(term.value)
        if term.op in ("pi", "true", "false"):
            return lambda _: arb.pi() if term.op == "pi" else term.op == "true"
        if term.op not in ("add", "mul", "if", *_UNARY, *_BINARY):
            raise NotArithmetic
        if term.op == "eq" and term.operands[0].sort is not REAL:
            raise NotArithmetic
        a, b, c = [*map(self.place, term.operands), 0, 0][:3]
        if term.op == "add":
            return lambda r: r[a] + r[b]
        if term.op == "mul":
            return lambda r: r[a] * r[b]
        if term.op == "if":
            return lambda r: r[b] if r[a] else r[c]
        if unary := _UNARY.get(term.op):
            return lambda r: unary(r[a])
        binary = _BINARY[term.op]
        return lambda r: binary(r[a], r[b])

    def run(self, stage: int, registers: Registers) -> None:
        for place, step in self.stages[stage]:
            registers[place] = step(registers)

    def margin(self, formula: Term, wanted: bool = True) -> Callable[[Registers], float]:
        """Negative where the formula seems to be as wanted; infinite where it has no value."""
        op, operands = formula.op, formula.operands
        if op == "not":
            return self.margin(operands[0], not wanted)
        if op == "implies":
            return self.margin(or_(not_(operands[0]), operands[1]), wanted)
        if op in ("and", "or"):
            left, right = (self.margin(operand, wanted) for operand in operands)
            combine = max if (op == "and") == wanted else min
            return lambda r: combine(left(r), right(r))
        if op in COMPARISONS and operands[0].sort is REAL:
            return self._comparison(op, sub(*operands), wanted)
        if op == "eq" and operands[0].sort is formula.sort:
            return self.margin(or_(and_(*operands), and_(*map(not_, operands))), wanted)
        if expanded(formula) is not formula:
            return self.margin(expanded(formula), wanted)
        place = self.place(formula)
        return lambda r: -math.inf if r[place] == wanted else math.inf

    def _comparison(self, op: str, difference: Term, wanted: bool) -> Callable[[Registers], float]:
        summands = [(self.place(term), sign) for term, sign in _summands(difference)]

        def margin(registers: Registers) -> float:
            excess = _excess(registers, summands)
            if math.isnan(excess):
                return math.inf
            excess = (abs(excess) if op == "eq" else excess) or (TIE if op == "lt" else -TIE)
            return excess if wanted else -excess

        return margin
