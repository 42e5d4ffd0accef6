"""Learning problems with 0/1 losses, and the chance that a statement fails on one, by Arb.

Every `refuted` of a bound rests on this file. In each problem one count k, from 0 to n, decides
all that a statement can see of the sample.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, islice, product
from typing import Any

from flint import arb

from pacsym.kernel.precision import precision
from pacsym.kernel.terms import Var
from pacsym.numbers.points import ball_of

from .decimals import down, plain, up
from .enclosures import Value, balls, enclosure, exactly, hull, truth
from .statements import DELTA, KL, KLREV, RHAT, N, R, Statement

#: The values at which a parameter is tried, if it may be chosen after the sample is seen.
_TUNINGS = [Fraction(m) * Fraction(10) ** e for e in (0, -1, 1, -2) for m in ("1", "1.5", "2", "3", "5", "7")]
_LISTED = 12
_SUMMED = 20_000  # terms of a binomial tail below the counts that matter


def tunings(statement: Statement) -> list[dict[Var, Fraction]]:
    choices = islice(product(_TUNINGS, repeat=len(statement.tuned)), len(_TUNINGS))
    return [dict(zip(statement.tuned, choice, strict=True)) for choice in choices]


def runs(counts: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    groups = [list(group) for _, group in groupby(enumerate(counts), lambda pair: pair[1] - pair[0])]
    return [(group[0][1], group[-1][1]) for group in groups]


def _binomial_cdf(n: int, p: Fraction, first: int, last: int) -> dict[int, arb]:
    """For the counts from `first` to `last`. The terms far below those are under a geometric series."""
    start, odds = max(first - _SUMMED, 0), ball_of(p / (1 - p))
    ways = arb(n + 1).lgamma() - arb(start + 1).lgamma() - arb(n - start + 1).lgamma()
    term, ratio = ways.exp() * odds**start * ball_of(1 - p) ** n, start / (odds * (n - start + 1))
    total, sums = arb(0).union(term * ratio / (1 - ratio) if ratio < 1 else arb(1)), {}
    for k in range(start, last + 1):
        total = sums[k] = total + term
        term = term * odds * (n - k) / (k + 1)
    return sums


def _chance_of_least(n: int, p: Fraction, size: int, counts: Sequence[int]) -> arb:
    """That the least of so many independent binomial counts is one of `counts`."""
    cdf = _binomial_cdf(n, p, counts[0] - 1, counts[-1])

    def at_most(k: int) -> arb:
        if k < 0 or k == n:
            return arb(int(k == n))
        if cdf[k] < 1:
            return -(size * (-cdf[k]).log1p()).expm1()
        return cdf[k].union(arb(1))

    return sum((at_most(last) - at_most(first - 1) for first, last in runs(counts)), arb(0))


@dataclass(frozen=True)
class Independent:
    """`factor * 2^doublings` hypotheses of one risk err independently. k is the least count of errors."""

    risk: Fraction
    factor: int = 1
    doublings: int = 0
    weight: Fraction = Fraction(1)  # of the chosen hypothesis in Q; the prior has the rest
    worst: bool = False  # Q picks the most errors, and k counts the points that it gets right

    @property
    def size(self) -> int:
        return self.factor << self.doublings

    def chance(self, n: int, counts: Sequence[int]) -> arb:
        return _chance_of_least(n, 1 - self.risk if self.worst else self.risk, self.size, counts)

    def observed(self, n: int, k: int) -> dict[Var, Value]:
        chosen, weight, size = Fraction(k, n), self.weight, arb(self.factor) * arb(2) ** self.doublings
        # The other hypotheses matter only through their mean, which is no better than the best.
        ends = [ball_of(1 - x if self.worst else x) for x in (chosen, weight * chosen + 1 - weight)]
        seen: dict[Var, Value] = {R: ball_of(self.risk), RHAT: ends[0], KL: size.log()}
        if weight == 1:
            return seen | ({KLREV: arb(0)} if self.size == 1 else {})
        rest = ball_of(1 - weight)
        peak = ball_of(weight) * size + rest  # the density of Q at the chosen hypothesis
        return seen | {
            RHAT: hull(*ends),
            KL: peak / size * peak.log() + (1 - 1 / size) * rest * rest.log(),
            KLREV: -peak.log() / size - (1 - 1 / size) * rest.log(),
        }

    def _errors(self, n: int, counts: Sequence[int]) -> list[int]:
        return sorted(n - k for k in counts) if self.worst else list(counts)

    def _size(self) -> str:
        if self.size < 10**6:
            return str(self.size)
        return f"{self.factor} * " * (self.factor > 1) + f"2^{self.doublings}"

    def sentences(self, n: int, counts: Sequence[int]) -> Iterator[str]:
        spans = [str(a) if a == b else f"{a} to {b}" for a, b in runs(self._errors(n, counts))]
        errors = " or ".join(spans[:_LISTED]) + " or ..." * (len(spans) > _LISTED)
        if self.size == 1:
            yield f"There is one hypothesis, which errs with probability {plain(self.risk)}. So Q = P."
            yield f"The claim fails if it errs on {errors} of the {n} points."
            return
        yield (
            f"There are {self._size()} hypotheses, and P is uniform. "
            f"Each errs with probability {plain(self.risk)}, independently of the others."
        )
        chosen = f"a hypothesis with the {'most' if self.worst else 'fewest'} errors on the sample"
        if self.weight == 1:
            yield f"Q is the point mass on {chosen}."
        else:
            share, rest = plain(self.weight), plain(1 - self.weight)
            yield f"Q is {share} of the point mass on {chosen}, and {rest} of P."
        yield f"The claim fails if that hypothesis errs on {errors} of the {n} points."

    def described(self, n: int, counts: Sequence[int]) -> dict[str, Any]:
        family = "single" if self.size == 1 else "iid_worst" if self.worst else "iid_erm"
        many = {"K": self._size(), **({"log2K": self.doublings} if self.factor == 1 else {})}
        return {
            "family": family + "_mixed" * (self.weight < 1),
            "p": str(self.risk),
            **(many if self.size > 1 else {}),
            **({"a": str(self.weight)} if self.weight < 1 else {}),
            "violating_k": self._errors(n, counts),
        }


@dataclass(frozen=True)
class Pair:
    """Two hypotheses, and two kinds of point. h1 errs on the first kind alone, and k counts those."""

    risk: Fraction  # of h1, and so the chance of the first kind
    other: tuple[int, int]  # the losses of h2 on the two kinds
    prior: Fraction  # of h1
    posterior: Mapping[int, Fraction]  # of h1, for each k that matters

    def chance(self, n: int, counts: Sequence[int]) -> arb:
        return arb(1) if len(counts) > n else _chance_of_least(n, self.risk, 1, counts)

    def observed(self, n: int, k: int) -> dict[Var, Value]:
        q, (first, second) = self.posterior[k], self.other
        shares = (q, self.prior), (1 - q, 1 - self.prior)

        def risk(chance: Fraction) -> arb:
            return ball_of(q * chance + (1 - q) * (chance * first + (1 - chance) * second))

        def divergence(pairs: Sequence[tuple[Fraction, Fraction]]) -> arb:
            return sum((ball_of(a) * ball_of(a / b).log() for a, b in pairs if a), arb(0))

        seen: dict[Var, Value] = {R: risk(self.risk), RHAT: risk(Fraction(k, n)), KL: divergence(shares)}
        return seen | ({KLREV: divergence([(b, a) for a, b in shares])} if 0 < q < 1 else {})

    def sentences(self, n: int, counts: Sequence[int]) -> Iterator[str]:
        other = {(0, 1): "errs on z2 alone", (0, 0): "never errs", (1, 1): "always errs"}[self.other]
        yield f"A point is z1 with probability {plain(self.risk)}, and else z2."
        yield f"Hypothesis h1 errs on z1 alone, h2 {other}, and P(h1) = {plain(self.prior)}."
        choices = "; ".join(f"k = {k} with Q(h1) = {plain(self.posterior[k])}" for k in counts)
        yield f"If k points of the sample are z1, the claim fails at {choices}."

    def described(self, n: int, counts: Sequence[int]) -> dict[str, Any]:
        def both(share: Fraction) -> list[str]:
            return [str(share), str(1 - share)]

        model = {
            "family": "table",
            "point_probs": both(self.risk),
            "loss": [[1, 0], list(self.other)],
            "prior": both(self.prior),
            "violating_k": list(counts),
            "posterior_by_k": {str(k): both(self.posterior[k]) for k in counts},
        }
        if n == 1:
            model["posterior_by_observed_point"] = [both(self.posterior.get(k, self.prior)) for k in (1, 0)]
        return model


Problem = Independent | Pair


@dataclass(frozen=True)
class Witness:
    """A problem on which a statement fails with at least this probability."""

    values: Mapping[Var, Fraction]  # n, delta and the fixed parameters
    problem: Problem
    failures: Mapping[int, Mapping[Var, Fraction]]  # each k that fails, with the tuned parameters there
    probability: str  # rounded down
    allowed: str  # rounded up
    refutes: bool

    JSON = "n delta=_delta failure_probability=probability model=_model"

    @property
    def n(self) -> int:
        return int(self.values[N])

    def sentences(self) -> list[str]:
        chosen = ", ".join(f"{variable} = {plain(value)}" for variable, value in self.values.items())
        tuned = dict.fromkeys(f"{v} = {plain(x)}" for at in self.failures.values() for v, x in at.items())
        verdict = "more than the" if self.refutes else "within the"
        return [
            f"Take {chosen}.",
            *self.problem.sentences(self.n, list(self.failures)),
            *[f"Once the sample is seen, choose {' or '.join(tuned)}."] * bool(tuned),
            f"That has probability at least {self.probability}, {verdict} {self.allowed} allowed.",
        ]

    def _delta(self) -> Fraction | None:
        return self.values.get(DELTA)

    def _model(self) -> dict[Any, Any]:
        table, description = self.problem.described(self.n, list(self.failures)), self.sentences()[1:-1]
        setting = {str(v): x for v, x in self.values.items() if v is not N}
        return {"n": self.n, **setting, **table, "description": " ".join(description)}


def allows(statement: Statement, values: Mapping[Var, Fraction]) -> bool:
    point = exactly(values)
    return all(point.truth(hypothesis) for hypothesis in statement.hypotheses)


def _fails(statement: Statement, point: Mapping[Var, Value]) -> bool:
    """An infinite divergence is left out of the point."""
    is_finite = statement.variables <= point.keys()
    return is_finite and truth(statement.premise, point) is True and truth(statement.goal, point) is False


def confirm(
    statement: Statement, values: Mapping[Var, Fraction], problem: Problem, counts: Sequence[int]
) -> Witness | None:
    """What is certain of a search's suggestion. A count fails only where the goal has a value."""
    n, failures = int(values[N]), {}
    if not allows(statement, values):
        return None
    with precision(192 + max(value.denominator.bit_length() for value in values.values())):
        setting = balls(values)
        for k, tuning in product(sorted(counts), tunings(statement)):
            point = {**setting, **problem.observed(n, k), **balls(tuning)}
            if k not in failures and _fails(statement, point):
                failures[k] = tuning
        if not failures:
            return None
        chance, allowed = problem.chance(n, list(failures)), enclosure(statement.failure, setting).high
        if not (chance > 0 and allowed.is_finite()):
            return None
        exact = exactly(values).rational(statement.failure)
        limit, refutes = up(allowed if exact is None else exact, 12), bool(chance > allowed)
        shown = (down(chance, digits) for digits in (4, 8, 16, 50))
        probability = next((text for text in shown if not refutes or Fraction(text) > Fraction(limit)), None)
    return Witness(values, problem, failures, probability, limit, refutes) if probability else None
