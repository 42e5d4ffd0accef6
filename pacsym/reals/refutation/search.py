"""The order of the search, and what it returns."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from pacsym.kernel.formulas import TRUE, exp, neg, not_
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, num
from pacsym.logic.notation import conjuncts, subterms
from pacsym.numbers.evaluation import NotArithmetic
from pacsym.numbers.points import Point

from .algebraic import proposal
from .landscape import Landscape, Place, Tried
from .margins import TIE
from .sampling import descend, rank, sample
from .shrinking import shrink

#: Budgets, in evaluations of a formula of ordinary size.
QUICK, THOROUGH = 400, 16_000
_ROUND = 4_000


def _proposed(landscape: Landscape) -> Iterator[Tried]:
    """z3's point, with its digits read as fractions or as landmarks where they may be either."""
    model = proposal(landscape.conditions)
    if model is None:
        return
    values = [model.get(axis.variable, Fraction(0)) for axis in landscape.axes]
    places = [Place(value.limit_denominator(10**55)) for value in values]
    yield landscape.at(places)
    yield landscape.at([*map(Place, values)])
    for k, axis in enumerate(landscape.axes):
        for mark in axis.landmarks:
            yield landscape.at([*places[:k], Place(Fraction(0), mark), *places[k + 1 :]])


def _snapped(landscape: Landscape, trial: Tried) -> Iterator[Tried]:
    """A near miss may be a tie at simple numbers close by."""
    for size in (10**2, 10**4, 10**8):
        yield landscape.at([p._replace(offset=p.offset.limit_denominator(size)) for p in trial.places])


def _trials(landscape: Landscape, random: Random, work: int) -> Iterator[Tried]:
    samples = []
    while landscape.budget.spent < work * (0.6 if work <= QUICK else 0.3):
        samples.append(sample(landscape, random))
        yield samples[-1]
    starts = sorted((trial for trial in samples if 0 < rank(trial) < math.inf), key=rank)
    starts += [trial for trial in samples if trial.margin == TIE][:10]
    while starts:
        best = starts.pop(int(len(starts) * random.random() ** 3))
        for trial in descend(landscape, best, random):
            yield trial
            best = trial if 0 < rank(trial) < best.margin else best
        yield from _snapped(landscape, best)


def _first_witness(
    landscape: Landscape, trials: Iterator[Tried], work: int, simplest: bool
) -> dict[Var, Term] | None:
    for trial in trials:
        if (point := landscape.witness(trial)) is not None:
            return shrink(landscape, trial, point) if simplest else point
        if landscape.budget.spent > work:
            break
    return None


def _beyond_numerals(landscape: Landscape, random: Random) -> dict[Var, Term] | None:
    """Points with one value too large or too small to write in digits."""
    trials = (sample(landscape, random) for _ in range(20))
    base = next(filter(None, (landscape.exactly(trial) for trial in trials if trial.places)), {})
    for exponent in (10**4, 10**6, 10**12, 10**30):
        for variable in [*base][:6]:
            for value in (exp(num(exponent)), exp(num(-exponent)), neg(exp(num(exponent)))):
                if landscape.confirms(point := {**base, variable: value}):
                    return point
    return None


def _search(
    conditions: list[Term], variables: list[Var], work: int, simplest: bool
) -> dict[Var, Term] | None:
    if not variables:
        return {} if all(Point({}).truth(condition) for condition in conditions) else None
    random, order = Random(work), variables
    for turn in range(math.ceil(work / _ROUND)):
        landscape, share = Landscape(conditions, order), min(work, _ROUND)
        point = _first_witness(landscape, _trials(landscape, random, share), share, simplest)
        if point is None and turn == 0 and work > QUICK:
            point = _first_witness(landscape, _proposed(landscape), 2 * share, simplest)
        if point is not None:
            return point
        order = random.sample(variables, len(variables)) if turn % 2 else order[::-1]
    return _beyond_numerals(landscape, random) if work > QUICK else None


def _find(assumptions: Sequence[Term], last: Term, work: int, simplest: bool) -> dict[Var, Term] | None:
    conditions = [*(part for assumption in assumptions for part in conjuncts(assumption)), last]
    variables = [term for term in subterms(*conditions) if isinstance(term, Var)]
    if any(variable.sort is not REAL for c in conditions for variable in c.free):
        return None
    try:
        point = _search(conditions, variables, work, simplest)
    except NotArithmetic:
        return None
    return None if point is None else {variable: point[variable] for variable in variables}


def satisfy(formulas: Sequence[Term], work: int = QUICK) -> dict[Var, Term] | None:
    """A point at which all the formulas hold."""
    return _find(formulas, TRUE, work, simplest=False)


def refute(
    assumptions: Sequence[Term], goal: Term, work: int = THOROUGH, simplest: bool = True
) -> Point | None:
    """A point at which the assumptions hold and the goal is false. It is shrunk, if `simplest`."""
    values = _find(assumptions, not_(goal), work, simplest)
    return None if values is None else Point(values)
