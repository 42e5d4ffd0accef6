"""`for all`, `exists` and `sup`.

One instance refutes a `for all` or witnesses an `exists`. The opposite verdict needs every instance,
and so a range that is finite: by its sort, by its guards, or because only finitely much of it is read.
The real line is decided in finitely many pieces.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from flint import fmpq

from pacsym.kernel.formulas import ZERO, if_
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam, substitute, var
from pacsym.logic.naming import memo_with_names
from pacsym.logic.notation import conjuncts, fresh_for, ordered

from . import inverses, sweeping, tallies
from .distributions import ratio
from .drawing import examples
from .exact import EXACT
from .numbers import RATIONAL
from .values import Env, Evaluator, Patch, Symbolic, Undefined, Unknown, Value, elements

#: How many instances are sampled, by the number of sampled quantifiers further out.
WIDTHS = (9, 5, 3, 2)
MAX_RANGE = 2000
LARGE = 10**4


@dataclass(frozen=True)
class Range:
    """A bound variable, and what its guards say. Instances outside the guards do not matter."""

    variable: Var
    body: Term
    integer: bool
    lows: list[Term]
    highs: list[Term]
    choices: list[Term]  # if there are any, the variable is one of them
    classes: list[Term]  # predicates that it satisfies
    hints: list[Term]  # instances worth a try


def _guards(formula: Term, universal: bool) -> list[Term]:
    """Formulas without which a universal's body is true, or an existential's is false."""
    if formula.op == ("all" if universal else "exists"):
        inner = var(f"#{formula.size}", formula.operands[0].sort.args[0])
        return [g for g in _guards(formula.operands[0](inner), universal) if inner not in g.free]
    if formula.op == "and":
        left, right = (_guards(side, universal) for side in formula.operands)
        return [guard for guard in left if guard in right] if universal else left + right
    if not universal:
        return [formula]
    if formula.op == "implies":
        return [*conjuncts(formula.operands[0]), *_guards(formula.operands[1], universal)]
    return []


def _choices(guard: Term, x: Var) -> list[Term]:
    if guard.op == "or":
        left, right = (_choices(side, x) for side in guard.operands)
        return left + right if left and right else []
    sides = guard.operands if guard.op == "eq" else ()
    return [side for side in sides if x not in side.free] if x in sides else []


@memo_with_names
def range_of(function: Term, universal: bool) -> Range:
    x = fresh_for(function)
    guards = [guard for guard in _guards(function(x), universal) if x in guard.free]
    bounds = [guard.operands for guard in guards if guard.op in ("le", "lt")]
    ending = [g for g in guards if g.operands[-1:] == (x,) and all(x not in o.free for o in g.operands[:-1])]
    return Range(
        x,
        function(x),
        integer=any(guard.op == "int" for guard in ending),
        lows=[low for low, high in bounds if high is x and x not in low.free],
        highs=[high for low, high in bounds if low is x and x not in high.free],
        choices=next(filter(None, (_choices(guard, x) for guard in guards)), []),
        classes=[g.head(*g.operands[:-1]) for g in ending if isinstance(g.head, Var) and g.head is not x],
        hints=[ratio(*guard.operands[:2]) for guard in ending if guard.op == "density"],
    )


@dataclass(eq=False)
class Oracle:
    """A function into a finite set, whose results are chosen as they are asked for. It stands for
    every function that agrees with it on what was asked."""

    options: Sequence[Value]
    script: list[int]
    answers: dict[Value, int] = field(default_factory=dict)

    def at(self, x: Value, reading: Evaluator) -> Value:
        if x not in self.answers:
            if type(x) not in RATIONAL and type(x) is not bool:
                raise Unknown("a sequence is read at an inexact place")
            asked = len(self.answers)
            self.answers[x] = self.script[asked] if asked < len(self.script) else 0
        return self.options[self.answers[x]]


def _oracles(options: Sequence[Value]) -> Iterator[Oracle]:
    """Oracles that between them stand for every function. Each must be used before the next is drawn."""
    script: list[int] = []
    while True:
        oracle = Oracle(options, script)
        yield oracle
        script = [*oracle.answers.values(), *script[len(oracle.answers) :]]
        while script and script[-1] == len(options) - 1:
            script.pop()
        if not script:
            return
        script[-1] += 1


def _values(terms: Iterable[Term], env: Env, reading: Evaluator) -> list[Value]:
    """The values of those terms that have one."""
    found = []
    for term in terms:
        with suppress(Unknown, Undefined):
            found.append(reading.value(term, env))
    return found


def _every_instance(span: Range, env: Env, reading: Evaluator) -> Iterable[Value] | None:
    sort, sizes = span.variable.sort, reading.sizes
    if finite := elements(sort, sizes):
        return finite
    if span.choices and len(choices := _values(span.choices, env, reading)) == len(span.choices):
        return choices
    for members in _values(span.classes, env, reading):
        if isinstance(members, Patch) and not members.results[-1]:
            return members.points
    if sort.kind == "dist" and len(elements(sort.args[0], sizes)) == 1:
        return examples(sort, sizes)[:1]
    if sort.kind == "function" and (options := elements(sort.args[1], sizes)):
        return _oracles(options) if sort.args[0] is REAL or elements(sort.args[0], sizes) else None
    if span.integer:
        lows, highs = (_values(side, env, reading) for side in (span.lows, span.highs))
        with suppress(Unknown):
            if lows and highs:
                low, high = max(map(reading.numbers.floor, lows)), min(map(reading.numbers.floor, highs))
                return range(low, high + 1) if high - low < MAX_RANGE else None
    return None


def _some_numbers(span: Range, env: Env, reading: Evaluator, nearby: list[Value]) -> list[Value]:
    numbers = reading.numbers
    lows, highs = _values(span.lows, env, reading), _values(span.highs, env, reading)
    if span.integer:
        above = [numbers.floor(low) + step for low in lows for step in (0, 1, 2, 3)]
        below = [numbers.floor(high) - step for high in highs for step in (0, 1, 2)]
        return above + below or [1, 0, 2, -1, 3, *nearby]
    if lows and highs:
        width = numbers.sub(highs[0], lows[0])
        shares = (fmpq(1, 2), 0, 1, fmpq(1, 4), fmpq(3, 4), fmpq(1, 20), fmpq(19, 20))
        return [numbers.add(lows[0], numbers.mul(share, width)) for share in shares]
    steps = (fmpq(1, 2), 0, 1, fmpq(1, 100), 3)
    above = [numbers.add(low, step) for low in lows for step in steps]
    below = [numbers.sub(high, step) for high in highs for step in steps]
    return [*(above + below or [fmpq(1, 2), 1, 0, -1, fmpq(1, 4), 2]), *nearby]


def instances(function: Term, universal: bool, env: Env, reading: Evaluator) -> tuple[Iterable[Value], bool]:
    """What to put for a bound variable, and whether that covers its range."""
    span = range_of(function, universal)
    if (every := _every_instance(span, env, reading)) is not None:
        return every, True
    sort, width = span.variable.sort, WIDTHS[min(reading.depth, len(WIDTHS) - 1)]
    nearby = [env[v] for v in _variables(function) if v.sort is sort]
    if sort is REAL:
        some = _some_numbers(span, env, reading, nearby)[:width]
        some += () if span.integer or reading.depth else reading.probes
        return (some if universal or span.integer else [LARGE, -LARGE, *some, *nearby]), False
    some = [*_values(span.hints, env, reading), *nearby, *examples(sort, reading.sizes)]
    return (some if sort.kind == "dist" else some[: 1 + width // 2]), False


@memo
def _variables(term: Term) -> list:
    return ordered(term.free)


def _distinct(values: Iterable[Value], function: Term, span: Range, env: Env) -> Iterable[Value]:
    """Of the indices of a tally, one for each point that was drawn, if the function sees no more."""
    if not isinstance(values, range) or values.start != 1:
        return values
    runs = tallies.runs(function, len(values), env, span.highs)
    return [first for first, _ in runs] if runs else values


@memo
def _both(term: Term) -> Term:
    """A function that reads all that a supremum's two operands do."""
    x = fresh_for(term.operands[0], term.free)
    return lam(x, if_(term.operands[0](x), term.operands[1](x), ZERO))


def decisive(term: Term, env: Env, reading: Evaluator) -> Env | None:
    """Where a `for all` fails or an `exists` holds, or None if there is no such place."""
    universal, function = term.op == "all", term.operands[0]
    span = range_of(function, universal)
    body, doubt = reading.code(span.body), None
    values, complete = instances(function, universal, env, reading)
    values = _distinct(values, function, span, env)
    reading.depth += not complete
    try:
        for x in values:
            reading.spend(1)
            inner = {**env, span.variable: x}
            try:
                if body(inner, reading) != universal:
                    return inner
            except Unknown as unknown:
                doubt = unknown
            except Undefined:
                if universal:
                    raise
                doubt = Unknown("an instance has no value")
    finally:
        reading.depth -= not complete
    if doubt:
        raise doubt
    if complete:
        return None
    if reading.numbers.rigorous and span.variable.sort is REAL:
        return None if _same_for_every_real(term, env, reading) else _swept(term, env, reading)
    reading.guess()
    return None


def _swept(term: Term, env: Env, reading: Evaluator) -> Env | None:
    universal = term.op == "all"
    span = range_of(term.operands[0], universal)
    if reading.depth:
        raise Unknown("an infinite range can only be sampled")
    reading.depth += 1
    try:
        x = sweeping.exception(
            lambda x: reading.value(span.body, {**env, span.variable: x}) == universal, reading
        )
    except Undefined:
        raise Unknown("an instance has no value") from None
    finally:
        reading.depth -= 1
    return None if x is None else {**env, span.variable: x}


def quantified(term: Term, env: Env, reading: Evaluator) -> bool:
    return (decisive(term, env, reading) is None) == (term.op == "all")


def inlined(term: Term, env: Env) -> Term:
    """The term with each function that the model gives by a formula written out."""
    return substitute(term, {v: env[v].term for v in term.free if isinstance(env[v], Symbolic)})


def _same_for_every_real(term: Term, env: Env, reading: Evaluator) -> bool:
    """Evaluate once at an unknown real, and then at each real that a table singled out on the way."""
    universal = term.op == "all"
    span = range_of(inlined(term.operands[0], env), universal)
    low, high = (next(iter(_values(side, env, reading)), None) for side in (span.lows, span.highs))
    points = [EXACT.anything(low, high)]
    reading.exceptions[points[0]] = points
    try:  # The list grows while its first point is in use.
        return all(reading.value(span.body, {**env, span.variable: x}) == universal for x in points)
    except (Undefined, Unknown):
        return False


def supremum(term: Term, env: Env, reading: Evaluator) -> Value:
    if (end := inverses.end_of_level_set(term, env, reading)) is not None:
        return end
    values, complete = instances(term.operands[0], False, env, reading)
    if not complete:
        if reading.wary:
            raise Unknown("a supremum can only be sampled")
        reading.guess()
    inside, function = (reading.value(operand, env) for operand in term.operands)
    best = None
    for x in _distinct(values, _both(term), range_of(term.operands[0], False), env):
        reading.spend(1)
        if inside.at(x, reading):
            value = function.at(x, reading)
            best = value if best is None or reading.numbers.order(value, best) > 0 else best
    if best is None:
        raise Undefined(term, env) if complete else Unknown("no member of a class was found")
    return best
