"""Distributions of finite support. Points of mass zero are never looked at."""

from collections.abc import Callable
from contextlib import suppress

from pacsym.kernel.formulas import ZERO, div, eq, forall, if_, le
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, Sort
from pacsym.kernel.terms import Term, lam, var
from pacsym.language.shapes import event_of
from pacsym.logic.notation import BIND, IID, PROCESS, call, fresh_for, indicator

from . import tallies
from .tallies import Pairs
from .values import Dist, Drawn, Env, Evaluator, Undefined, Unknown, Value


def _operands(term: Term, env: Env, reading: Evaluator) -> list[Value]:
    return [reading.value(operand, env) for operand in term.operands]


def _dist(pairs: Pairs, reading: Evaluator) -> Dist:
    kept = [(x, mass) for x, mass in pairs if reading.numbers.order(mass, 0)]
    return Dist(tuple(x for x, _ in kept), tuple(mass for _, mass in kept))


def outcomes(term: Term, env: Env, reading: Evaluator) -> Pairs:
    """What an `E`, an `a.s.` or a `with probability` runs over, with the masses."""
    over, function = term.operands[0], term.operands[-1]
    if over.op == "iid" and tallies.ignores_order(function, over.operands[1]):
        each, length = _operands(over, env, reading)
        if (count := reading.numbers.integer(length) or 0) >= tallies.SMALLEST:
            event = reading.value(function, env)

            def happens(tally: Value) -> Value:
                reading.spend(1)
                with suppress(Unknown, Undefined):
                    return event.at(tally, reading)

            return tallies.outcomes(each, count, happens if is_event(function) else None, reading)
    return reading.value(over, env).support


@memo
def is_event(function: Term) -> bool:
    body = function(fresh_for(function))
    return body.sort is PROP or event_of(body) is not None


def _expectation(term: Term, env: Env, reading: Evaluator) -> Value:
    support, function = outcomes(term, env, reading), reading.value(term.operands[1], env)
    reading.spend(len(support))
    add, mul, total = reading.numbers.add, reading.numbers.mul, 0
    for x, mass in support:
        total = add(total, mul(mass, function.at(x, reading)))
    return total


def chances(term: Term, env: Env, reading: Evaluator) -> tuple[Value, Value]:
    """Lower and upper bounds on the probability of the event of an `a.s.` or a `with probability`."""
    support, event = outcomes(term, env, reading), reading.value(term.operands[-1], env)
    reading.spend(len(support))
    numbers, low, high = reading.numbers, 0, 1
    for x, mass in support:
        try:
            if event.at(x, reading):
                low = numbers.add(low, mass)
            else:
                high = numbers.sub(high, mass)
        except (Unknown, Undefined):  # An event states its own definedness: what is left is junk.
            continue
    return low, high


def _likely(term: Term, env: Env, reading: Evaluator) -> bool:
    level = reading.value(term.operands[1], env) if term.op == "with_probability" else 1
    low, high = chances(term, env, reading)
    if reading.numbers.order(high, level) < 0:
        return False
    if reading.numbers.order(low, level) < 0:
        raise Unknown("an event cannot be decided")
    return True


def _coin(term: Term, env: Env, reading: Evaluator) -> Dist:
    (p,) = _operands(term, env, reading)
    if reading.numbers.order(p, 0) < 0 or reading.numbers.order(p, 1) > 0:
        raise Undefined(term, env)
    return _dist([(False, reading.numbers.sub(1, p)), (True, p)], reading)


def _join(term: Term, env: Env, reading: Evaluator) -> Dist:
    first, second, combine = _operands(term, env, reading)
    reading.spend(len(first.support) * len(second.support))
    pairs = [
        (combine.at(x, reading).at(y, reading), reading.numbers.mul(p, q))
        for x, p in first.support
        for y, q in second.support
    ]
    return _dist(pairs, reading)


def _bind(term: Term, env: Env, reading: Evaluator) -> Dist:
    first, kernel = _operands(term, env, reading)
    pairs: Pairs = []
    for x, p in first.support:
        reading.spend(len(second := kernel.at(x, reading).support))
        pairs += [(y, reading.numbers.mul(p, q)) for y, q in second]
    return _dist(pairs, reading)


def _samples(term: Term, env: Env, reading: Evaluator) -> Dist:
    """`D^n`, or `process(K, n)`."""
    each, length = _operands(term, env, reading)
    count, outcome = reading.numbers.integer(length), term.sort.args[0].args[1]
    if count is None or count < 0:
        raise Undefined(term, env)
    pairs: Pairs = [((), 1)]
    for t in range(1, count + 1):
        shorter, pairs = pairs, []
        for s, p in shorter:
            law = each if term.op == IID.name else each.at(t, reading).at(Drawn(s, outcome), reading)
            reading.spend(len(law.support))
            pairs += [((*s, x), reading.numbers.mul(p, q)) for x, q in law.support]
    return Dist(tuple(Drawn(s, outcome) for s, _ in pairs), tuple(mass for _, mass in pairs))


def _weighted(base: Dist, weight: Value, reading: Evaluator) -> Dist:
    return _dist([(x, reading.numbers.mul(p, weight.at(x, reading))) for x, p in base.support], reading)


@memo
def _nonnegative(function: Term) -> Term:
    x = var("x#", function.sort.args[0])
    return forall(x, le(ZERO, function(x)))


def _tilt(term: Term, env: Env, reading: Evaluator) -> Dist:
    if not reading.value(_nonnegative(term.operands[1]), env):
        raise Undefined(term, env)
    if reading.numbers.order(_expectation(term, env, reading), 1):
        raise Undefined(term, env)
    base, weight = _operands(term, env, reading)
    return _weighted(base, weight, reading)


def _side_by_side(first: Dist, second: Dist, sort: Sort, reading: Evaluator) -> list[list[Value]]:
    """For each point that either distribution charges, its two masses."""
    points: list[Value] = []
    masses: list[list[Value]] = []
    for side, distribution in enumerate((first, second)):
        for x, mass in distribution.support:
            reading.spend(1 + len(points) // 4)
            place = next((i for i, y in enumerate(points) if reading.equal(x, y, sort)), len(points))
            if place == len(points):
                points.append(x)
                masses.append([0, 0])
            masses[place][side] = reading.numbers.add(masses[place][side], mass)
    return masses


def same(first: Dist, second: Dist, sort: Sort, reading: Evaluator) -> bool:
    return all(reading.numbers.order(p, q) == 0 for p, q in _side_by_side(first, second, sort, reading))


def _divergence(term: Term, env: Env, reading: Evaluator) -> Value:
    """`KL(Q, P)`, or whether it is finite."""
    numbers, (posterior, prior) = reading.numbers, _operands(term, env, reading)
    masses = _side_by_side(posterior, prior, term.operands[0].sort.args[0], reading)
    finite = all(p != 0 for _, p in masses)
    if term.op == "finite_kl":
        return finite
    if not finite:
        raise Undefined(term, env)
    total = 0
    for q, p in masses:
        if q != 0:
            total = numbers.add(total, numbers.mul(q, numbers.function("log", numbers.div(q, p))))
    return total


def _density(term: Term, env: Env, reading: Evaluator) -> bool:
    """The definition speaks of all integrands. The indicators of points are enough."""
    target, base, weight = _operands(term, env, reading)
    sort = term.operands[0].sort.args[0]
    return reading.value(_nonnegative(term.operands[2]), env) and same(
        target, _weighted(base, weight, reading), sort, reading
    )


@memo
def ratio(target: Term, base: Term) -> Term:
    """A term for the density of one distribution of finite support against another, if it has one."""
    x, y = (var(name, base.sort.args[0]) for name in ("x#", "y#"))
    above, below = (call("E", over, lam(y, indicator(eq(y, x)))) for over in (target, base))
    return lam(x, if_(eq(below, ZERO), ZERO, div(above, below)))


def _normal(term: Term, env: Env, reading: Evaluator) -> Dist:
    raise Unknown("`normal` has no finite model")


MEANINGS: dict[str, Callable[[Term, Env, Evaluator], Value]] = {
    "E": _expectation,
    "almost_surely": _likely,
    "with_probability": _likely,
    "point": lambda term, env, reading: Dist(tuple(_operands(term, env, reading)), (1,)),
    "coin": _coin,
    "join": _join,
    BIND.name: _bind,
    IID.name: _samples,
    PROCESS.name: _samples,
    "tilt": _tilt,
    "KL": _divergence,
    "finite_kl": _divergence,
    "density": _density,
    "normal": _normal,
}
