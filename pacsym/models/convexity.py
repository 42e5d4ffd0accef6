"""Convexity in the plane: established by the form of a term, or refuted at a midpoint."""

from itertools import combinations, product

from flint import fmpq

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, var
from pacsym.logic.notation import conjuncts, unfolded

from .quantifiers import inlined
from .values import Env, Evaluator, Undefined, Unknown, Value

_PLANE = var("q#", REAL), var("p#", REAL)
_HALF = fmpq(1, 2)
_GRID = [*product((0, 1), repeat=2), *product((fmpq(1, 4), fmpq(3, 4)), repeat=2), (-1, -2), (2, 3)]


def _bends(term: Term, way: int, env: Env, reading: Evaluator) -> bool:
    """Whether the term is, by its form, convex (`way` is 1) or concave (-1) on the whole plane."""

    def affine(part: Term) -> bool:
        return _bends(part, 1, env, reading) and _bends(part, -1, env, reading)

    reading.spend(1)
    op, operands = term.op, term.operands
    if term in _PLANE or term.free.isdisjoint(_PLANE):
        return True
    if op == "add":
        return all(_bends(operand, way, env, reading) for operand in operands)
    if op == "mul":
        for factor, rest in (operands, operands[::-1]):
            if factor.free.isdisjoint(_PLANE):
                sign = reading.numbers.order(reading.value(factor, env), 0)
                return not sign or _bends(rest, way * sign, env, reading)
        return way > 0 and operands[0] is operands[1] and affine(operands[0])
    if op == "abs":
        return way > 0 and affine(operands[0])
    if op == "exp":
        return way > 0 and _bends(operands[0], way, env, reading)
    if op == "if" and operands[0].op in ("le", "lt"):  # a maximum, or a minimum
        low, high = operands[0].operands
        return operands[1:] == (high, low)[::way] and all(_bends(o, way, env, reading) for o in (low, high))
    body = unfolded(term)
    return body is not None and _bends(body, way, env, reading)


def _by_form(term: Term, env: Env, reading: Evaluator) -> bool:
    *function, region = (inlined(operand, env)(*_PLANE) for operand in term.operands)
    return all(
        side.op in ("le", "lt")
        and _bends(side.operands[0], 1, env, reading)
        and _bends(side.operands[1], -1, env, reading)
        for side in conjuncts(region)
    ) and all(_bends(body, 1, env, reading) for body in function)


def convex(term: Term, env: Env, reading: Evaluator) -> bool:
    """`convex(mu, C)` or `convex_set(C)`."""

    def at(function: Value, point: tuple[Value, ...]) -> Value:
        return function.at(point[0], reading).at(point[1], reading)

    *functions, region = (reading.value(operand, env) for operand in term.operands)
    try:
        if _by_form(term, env, reading):
            return True
    except Undefined:
        raise Unknown("a coefficient has no value") from None
    numbers = reading.numbers
    for a, b in combinations([point for point in _GRID if at(region, point)], 2):
        reading.spend(3)
        middle = tuple((x + y) * _HALF for x, y in zip(a, b, strict=True))
        if not at(region, middle):
            return False
        for function in functions:
            chord = numbers.mul(_HALF, numbers.add(at(function, a), at(function, b)))
            if numbers.order(at(function, middle), chord) > 0:
                return False
    reading.guess()
    return True
