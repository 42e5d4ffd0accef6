"""Large samples. What ignores the order of a sample depends only on how often each point was drawn.

So the 2^n outcomes of `D^n` on two points become n + 1 sorted ones, each with the mass of all its orders.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby, pairwise

from pacsym.kernel.formulas import ONE, is_int, le
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import fresh_for

from .numbers import FLOATS
from .values import Dist, Env, Evaluator, Tally, Value

Pairs = list[tuple[Value, Value]]
SMALLEST = 5  # Shorter samples are listed in full.
_GRID = 6


@memo
def ignores_order(function: Term, n: Term) -> bool:
    """Whether, by its form, a function of `n` draws has the same value on each rearrangement of them."""
    sample = fresh_for(function, n.free)
    return _invariant(function(sample), sample, n, ())


def _invariant(term: Term, sample: Var, n: Term, indices: tuple[Var, ...]) -> bool:
    """Whether the term stays the same when one permutation moves both the draws and these indices."""
    if term.free.isdisjoint((sample, *indices)):
        return True
    if any(term in (sample(i), is_int(i), le(ONE, i), le(i, n)) for i in indices):
        return True
    if term.head in (sample, *indices):
        return False
    taken = (sample, *indices, *n.free, *term.free)
    if term.sort.kind == "function":
        return _invariant(term(fresh_for(term, taken)), sample, n, indices)
    is_series = term.op in ("sum", "prod") and term.operands[0] is n
    if is_series or term.op in ("all", "exists", "sup"):
        i, functions = fresh_for(term.operands[-1], taken), term.operands[is_series:]
        if i.sort is REAL and all(_invariant(f(i), sample, n, (*indices, i)) for f in functions):
            return True
    return all(_invariant(operand, sample, n, indices) for operand in term.operands)


@memo
def _sources(function: Term, highs: tuple[Term, ...]) -> list[Term]:
    """What a function of an index applies to it. The index itself, if it has another use than in a guard."""
    i = fresh_for(function, [v for high in highs for v in high.free])
    guards = is_int(i), le(ONE, i), *(le(i, high) for high in highs)

    def uses(term: Term) -> set[Term]:
        if i not in term.free or term in guards:
            return set()
        if term is i or term.operands[:1] == (i,):
            return {term.head if term.operands == (i,) else i}
        if term.sort.kind == "function":
            return uses(term(fresh_for(term, function.free | {i})))
        return set[Term]().union(*map(uses, term.operands))

    found = uses(function(i))
    return list(found) if found <= function.free else []


def runs(function: Term, count: int, env: Env, highs: Sequence[Term] = ()) -> list[tuple[int, int]] | None:
    """If the function reads its index, up to `count`, only in one tally: the first index and the length
    of each run of equal draws. `highs` are terms that are known to be at least `count`."""
    sources = _sources(function, tuple(highs)) if count >= SMALLEST else []
    tally = env.get(sources[0]) if len(sources) == 1 else None
    if not isinstance(tally, Tally) or sum(tally.counts) != count:
        return None
    return [(sum(tally.counts[:k]) + 1, length) for k, length in enumerate(tally.counts) if length]


def _splits(n: int, parts: int) -> Iterator[tuple[int, ...]]:
    if parts == 1:
        yield (n,)
    else:
        yield from ((k, *rest) for k in range(n + 1) for rest in _splits(n - k, parts - 1))


@lru_cache(64)
def _rough_masses(n: int, masses: tuple[float, ...]) -> list[float]:
    logs = [[k * math.log(p) - math.lgamma(k + 1) for k in range(n + 1)] for p in masses]
    top = math.lgamma(n + 1)
    found = [math.exp(top + sum(map(list.__getitem__, logs, counts))) for counts in _splits(n, len(masses))]
    total = sum(found)
    return [mass / total for mass in found]


def outcomes(each: Dist, n: int, event: Callable[[Tally], object] | None, reading: Evaluator) -> Pairs:
    """Each tally with its mass. In the search, those on which an `event` seems to agree count as one."""
    numbers, (points, masses) = reading.numbers, zip(*each.support, strict=True)
    reading.spend(n // 8)
    is_rough = numbers is FLOATS and min(map(float, masses)) > 0
    if is_rough and event and len(points) == 2:
        reading.guess()
        rough = _rough_masses(n, tuple(map(float, masses)))
        return _merged(rough, lambda k: Tally(points, (k, n - k)), event)
    reading.spend(math.comb(n + len(points) - 1, n))
    tallies = [Tally(points, counts) for counts in _splits(n, len(points))]
    if is_rough:
        return list(zip(tallies, _rough_masses(n, tuple(map(float, masses))), strict=True))

    def mass(counts: tuple[int, ...]) -> Value:
        orders = math.prod(math.comb(sum(counts[k:]), count) for k, count in enumerate(counts))
        return reduce(numbers.mul, map(numbers.power, masses, counts), orders)

    return [(tally, mass(tally.counts)) for tally in tallies]


def _merged(masses: list[float], tally: Callable[[int], Tally], event: Callable[[Tally], object]) -> Pairs:
    """The event is tried at a few counts, and by bisection between any two at which it differs."""
    last = len(masses) - 1
    grid = sorted({masses.index(max(masses)), *(last * k // _GRID for k in range(_GRID + 1))})
    seen = {k: event(tally(k)) for k in grid}
    gaps = list(pairwise(grid))
    for low, high in gaps:  # which grows
        if seen[low] != seen[high] and (middle := (low + high) // 2) > low:
            seen[middle] = event(tally(middle))
            gaps += [(low, middle), (middle, high)]
    starts = [next(group) for _, group in groupby(sorted(seen), seen.get)]
    return [(tally(start), sum(masses[start:end])) for start, end in pairwise([*starts, last + 1])]
