"""Compare the two sides part by part, so that no product or power is multiplied out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

import numpy as np

from pacsym.kernel import rules
from pacsym.kernel.formulas import MINUS_ONE, ONE, ZERO, and_, eq, le, lt, mul, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Num, Term
from pacsym.logic import derived
from pacsym.logic.notation import power, product

from ..inference import cite, infer
from ..problems import Move, Problem
from ..shapes import HIGH_DEGREE, INEQUALITIES, degree, distinct, is_bulky, leaves, positive
from ..wording import if_short

#: A part of the smaller side and a part of the larger, with how often they are paired.
Pairs = Counter[tuple[Term, Term]]

_LAWS = {"exp": "exp_mono", "log": "log_mono", "sqrt": "square_root"}
_MAX_SUMMANDS, _LOW_POWER = 40, 4


def by_parts(problem: Problem) -> Iterator[Move]:
    """This comes first for a goal that is too bulky to expand, and is otherwise a second thought."""
    goal = problem.goal
    if goal.op not in INEQUALITIES or not problem.sample.size or (len(goal.free) < 2 and not is_bulky(goal)):
        return
    ways = (_arguments, _summands, _quotients, _factors)
    for way in ways if ZERO not in goal.operands else [_summands] * (degree(goal) > HIGH_DEGREE):
        if move := way(problem, *goal.operands):
            move.cost = int(not is_bulky(goal))
            yield move


def _arguments(problem: Problem, small: Term, large: Term) -> Move | None:
    if small.op != large.op or small.op not in _LAWS:
        return None
    (x,), (y,) = small.operands, large.operands

    def join(theorem: Theorem) -> Theorem:
        places = [{"x": x}, {"x": y}] if small.op == "sqrt" else [{"x": x, "y": y}]
        laws = [cite(problem.lemmas, _LAWS[small.op], **place) for place in places]
        domain = [] if small.op == "exp" else [rules.assume(positive(x, strict=small.op == "log"))]
        return infer([theorem, *laws, *domain], problem.goal, small, large, x, y)

    return Move([problem.asking(problem.goal.head(x, y))], join)


def _matched(problem: Problem, smaller: Sequence[Term], larger: Sequence[Term], unit: Term) -> Pairs | None:
    """Give each small part the least large one that exceeds it. The unit stands in where there is none."""
    sample, left, right = problem.sample, Counter(smaller), Counter(larger)
    pairs = Counter({(part, part): count for part, count in (left & right).items()})
    left, right = left - right, right - left
    heights = {part: np.median(np.nan_to_num(sample.estimate(part)[0])) for part in (*left, *right, unit)}
    for small in sorted(left, key=lambda part: -heights[part]):
        for large in sorted(distinct([*right, unit]), key=lambda part: heights[part]):
            count = left[small] if large is unit else min(left[small], right[large])
            if count and not sample.refutes(le(small, large)):
                pairs[small, large] += count
                left[small] -= count
                right[large] -= count
    pairs.update({(unit, large): count for large, count in (+right).items()})
    return None if +left or any(sample.refutes(le(*pair)) for pair in pairs) else pairs


def _pairwise(problem: Problem, pairs: Pairs, join: Callable[..., Theorem], how: str) -> Move:
    """A goal for each pair. Under a strict goal, that of the pair which looks safest is strict."""
    gaps = {pair: (problem.sample.signs(sub(*pair)) < 0).sum() for pair in pairs}
    widest = max(pairs, key=lambda pair: gaps[pair]) if problem.strict else None
    goals = [(lt if pair == widest else le)(*pair) for pair in pairs]
    listed = [piece for goal in goals if len(set(goal.operands)) > 1 for piece in (", ", goal)][1:]
    says = (f"Compare the sides {how}", *(if_short(": ", *listed) if listed else ()), ".")
    return Move([*map(problem.asking, goals)], join, says, [("To see that ", goal) for goal in goals])


def _copies(term: Term) -> list[Term]:
    """`2 x` as `x` and `x`, where `x` is too bulky to leave to z3."""
    number, rest = term.operands if term.op == "mul" else (ONE, term)
    if isinstance(number, Num) and number.value in (2, 3, 4) and degree(rest) > HIGH_DEGREE:
        return [rest] * int(number.value)
    return [term]


def _summands(problem: Problem, small: Term, large: Term) -> Move | None:
    if "add" not in (small.op, large.op):
        return None
    sides: tuple[list[Term], list[Term]] = [], []
    for side, whole in enumerate((small, large)):
        for part in leaves(whole, "add") if whole is not ZERO else ():
            negated = part.op == "mul" and part.operands[0] is MINUS_ONE
            sides[side != negated].extend(_copies(part.operands[1] if negated else part))
    if sum(map(len, sides)) > _MAX_SUMMANDS or not (pairs := _matched(problem, *sides, ZERO)):
        return None
    hidden = [*sides[0], *sides[1]]
    return _pairwise(problem, pairs, lambda *theorems: infer(theorems, problem.goal, *hidden), "term by term")


def _regrouped(whole: Term, other: Term) -> Theorem:
    """|- whole = other,  for two products of the same factors."""
    return infer([], eq(whole, other), *leaves(whole, "mul"))


def _quotients(problem: Problem, small: Term, large: Term) -> Move | None:
    """Move one positive denominator to the other side."""
    found = [(side, f) for side in (small, large) for f in leaves(side, "mul") if f.op == "inv"]
    if not found or any(problem.sample.sign(f.operands[0]) <= 0 for _, f in found):
        return None
    own, inverse = found[0]
    other, factors = large if own is small else small, leaves(own, "mul")
    factors.remove(inverse)
    (bottom,), top = inverse.operands, product(factors)
    sides = (top, mul(other, bottom))

    def join(theorem: Theorem) -> Theorem:
        known = [cite(problem.lemmas, "inverse", x=bottom), rules.assume(positive(bottom))]
        premises = [theorem, _regrouped(own, mul(top, inverse)), *known]
        return infer(premises, problem.goal, own, other, top, bottom, inverse)

    return Move([problem.asking(problem.goal.head(*(sides if own is small else sides[::-1])))], join)


def _squared(factors: list[Term]) -> list[Term]:
    """The same product, with equal factors taken two at a time."""
    return [part for f, k in Counter(factors).items() for part in [mul(f, f)] * (k // 2) + [f] * (k % 2)]


def _factors(problem: Problem, small: Term, large: Term) -> Move | None:
    sides = [[part for part in leaves(side, "mul") if part is not ONE] for side in (small, large)]
    if any(problem.sample.refutes(positive(part, False)) for side in sides for part in side):
        sides = [_squared(side) for side in sides]
    factors = distinct([*sides[0], *sides[1]])
    if "mul" not in (small.op, large.op) or any(problem.sample.refutes(positive(f, False)) for f in factors):
        return None
    if any(f.op == "inv" for f in factors) or not (pairs := _matched(problem, sides[0], sides[1], ONE)):
        return None

    def join(*theorems: Theorem) -> Theorem:
        links = [_power(_link(problem, t), k) for t, k in zip(theorems, pairs.values(), strict=True)]
        whole = reduce(_times, links)
        a, b = _comparison(whole).operands
        premises = [derived.split(whole)[0], _regrouped(small, a), _regrouped(large, b)]
        return infer(premises, problem.goal, small, large, a, b)

    return _pairwise(problem, pairs, join, "factor by factor")


def _link(problem: Problem, comparison: Theorem) -> Theorem:
    """|- a <= b and 0 <= a and 0 <= b.  Under a strict goal, `b` is positive."""
    a, b = comparison.conclusion.operands
    signs = derived.conjoin(rules.assume(positive(a, False)), rules.assume(problem.likewise(b)))
    return derived.conjoin(comparison, signs)


def _comparison(link: Theorem) -> Term:
    return link.conclusion.operands[0]


def _times(first: Theorem, second: Theorem) -> Theorem:
    """The link between the products."""
    one, other = _comparison(first), _comparison(second)
    a, b = map(mul, one.operands, other.operands)
    sign = first.conclusion.operands[1].operands[1].head
    claim = and_((lt if "lt" in (one.op, other.op) else le)(a, b), and_(le(ZERO, a), sign(ZERO, b)))
    return infer([first, second], claim, *one.operands, *other.operands)


def _power(link: Theorem, exponent: int) -> Theorem:
    if exponent == 1:
        return link
    half = _power(link, exponent // 2)
    return _times(_times(half, half), link) if exponent % 2 else _times(half, half)


def lower_powers(problem: Problem) -> Iterator[Move]:
    """Put a low power for a high one, where that leaves the goal true."""
    goal, sample = problem.goal, problem.sample
    if goal.op not in INEQUALITIES or degree(goal) <= HIGH_DEGREE or not sample.size:
        return
    for place, side in enumerate(goal.operands):
        factors = Counter(leaves(side, "mul"))
        for k in range(1, min(_LOW_POWER + 1, max(factors.values()))):
            low = product(power(factor, min(count, k)) for factor, count in factors.items())
            small, large = goal.operands
            goals = (
                (goal.head(small, low), le(low, large)) if place else (le(small, low), goal.head(low, large))
            )
            if not any(map(sample.refutes, goals)):
                yield Move(
                    [*map(problem.asking, goals)],
                    partial(_through, goal, low),
                    ("Compare both sides with ", low, "."),
                    [("To see that ", step) for step in goals],
                )
                return


def _through(goal: Term, middle: Term, *steps: Theorem) -> Theorem:
    return infer(steps, goal, *goal.operands, middle)


def logarithms(problem: Problem) -> Iterator[Move]:
    """Turn high powers into multiples."""
    goal, sample = problem.goal, problem.sample
    if goal.op not in INEQUALITIES or not sample.size:
        return
    factors = distinct(part for side in goal.operands for part in leaves(side, "mul"))
    high = any(side.op == "mul" and degree(side) > HIGH_DEGREE for side in goal.operands)
    if not high or any(sample.sign(factor) <= 0 for factor in factors):
        return
    if vanishing := [
        f for f in factors if not sample.strict_sign(f) and positive(f) not in problem.hypotheses
    ]:
        yield problem.cases(positive(vanishing[0]))
        return
    (a, left), (b, right) = (problem.expanded.logs(side, set(factors)) for side in goal.operands)

    def join(theorem: Theorem) -> Theorem:
        law = cite(problem.lemmas, "log_mono", x=goal.operands[0], y=goal.operands[1])
        return infer([theorem, law, left(), right()], goal, *goal.operands, a, b)

    yield Move([problem.asking(goal.head(a, b))], join, ("Take logarithms.",))
