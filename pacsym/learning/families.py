"""Suggests, in floating point, learning problems on which a statement may fail too often."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from pacsym.kernel.terms import Var

from .problems import Independent, Pair, Problem, tunings
from .screening import binary_kl, estimate
from .settings import Setting
from .statements import KL, KLREV, RHAT, N, R, Statement

MAX_N, MAX_TABLE_N, MAX_SINGLE_N, MAX_PAIR_N = 10**10, 1_000_000, 500, 20
_CELLS, _LEVELS = 600_000, 60  # in a table of binomial tails; counts tried for each risk
_MAX_COUNTS = 3_000
_LOG_2 = math.log(2)


class Suggestion(NamedTuple):
    log_chance: float
    problem: Problem
    counts: list[int]


def _fails(statement: Statement, values: Mapping[Var, Any]) -> np.ndarray:
    failed = np.zeros(np.broadcast_shapes(*map(np.shape, values.values())), bool)
    for tuning in tunings(statement):
        point = {**values, **tuning}
        if (false := ~estimate(statement.goal, point)).any():
            failed |= false & estimate(statement.premise, point)
    return failed


@cache
def _risks(n: int) -> list[Fraction]:
    """Symmetric about 1/2, the roundest first. There are fewer for a larger table."""
    rare = [Fraction(f"{scale / n:.2g}") for scale in (3, 10, 30, 1, 100, 5, 0.3, 2, 7, 15, 0.03, 300)]
    steps = [[Fraction(k, parts) for k in range(1, parts // 2 + 1)] for parts in (2, 10, 20, 100)]
    low = [p for p in (*steps[0], *steps[1], *rare[:3], *steps[2], *rare, *steps[3]) if p <= Fraction(1, 2)]
    risks = list(dict.fromkeys(q for p in low for q in (p, 1 - p)))
    return risks[: max(_CELLS // n, 3) | 1] if n <= MAX_TABLE_N else risks


def _log_binomial(n: int, risks: Any) -> np.ndarray:
    """A row for each risk, and a column for each count."""
    k, p = np.arange(n + 1), np.array(risks, float)[:, None]
    ways = np.concatenate([[0], np.cumsum(np.log(k[:0:-1] / k[1:]))])
    return ways + k * np.log(p) + (n - k) * np.log1p(-p)


def _log_far_tail(n: int, p: Any, k: Any) -> np.ndarray:
    """A little less than the log of the chance of at most k, well below the mean, by Stirling's formula."""
    mass = -n * binary_kl(k / n, p) - np.log(np.maximum(2 * np.pi * k * (1 - k / n), 1)) / 2
    return np.fmin(mass - np.log1p(-k * (1 - p) / ((n - k + 1) * p)) - 0.2, 0)


@lru_cache(2)
def _tails(n: int) -> tuple[np.ndarray, np.ndarray]:
    """For each risk, some counts that are ever less likely, and the log of the chance of so few errors."""
    if n > MAX_TABLE_N:
        p = np.array(_risks(n), float)[:, None]
        variance = n * p * (1 - p)
        # So far below the mean, the least count is likely to be one of `_MAX_COUNTS`.
        nearest = np.maximum(5 * np.sqrt(variance), 3 * variance / _MAX_COUNTS)
        counts = np.maximum(n * p - nearest * np.geomspace(1, 30, _LEVELS), 0).astype(int)
        return counts, _log_far_tail(n, p, counts)
    tails = np.minimum(np.logaddexp.accumulate(_log_binomial(n, _risks(n)), axis=1), 0)
    levels = [-np.geomspace(0.01, max(-row[0], 0.02), _LEVELS) for row in tails]
    counts = np.array([np.searchsorted(row, level - 1e-9) for row, level in zip(tails, levels, strict=True)])
    counts = np.tile(np.arange(n + 1), (len(tails), 1)) if n < _LEVELS else np.minimum(counts, n)
    return counts, np.take_along_axis(tails, counts, axis=1)


def _log_rate(tails: Any) -> np.ndarray:
    """log(-log(1 - p)) from log p: of K events of chance p, none happens with chance exp(-K * rate)."""
    return np.where(tails < -30, tails, np.log(-np.log1p(-np.exp(tails))))


def _log_total(logs: np.ndarray, chosen: Any) -> np.ndarray:
    return np.logaddexp.reduce(np.where(chosen, logs, -np.inf), axis=-1)


def _first_best(scores: np.ndarray, enough: float) -> tuple[int, ...]:
    """The first place that does well enough, or else the best."""
    return tuple(map(int, np.unravel_index(np.argmax(np.minimum(scores, enough + 0.02)), scores.shape)))


def single(statement: Statement, setting: Setting, log_allowed: float) -> Iterator[Suggestion]:
    """One hypothesis. Both tails count."""
    n = int(setting[N])
    if n <= MAX_SINGLE_N:
        risks = _risks(n)
        seen = {R: np.array(risks, float)[:, None], RHAT: np.arange(n + 1) / n, KL: 0.0, KLREV: 0.0}
        if (failed := _fails(statement, {**setting, **seen})).any():
            chances = _log_total(_log_binomial(n, risks), failed)
            (row,) = _first_best(chances, log_allowed)
            yield Suggestion(chances[row], Independent(risks[row]), np.flatnonzero(failed[row]).tolist())


def _chosen_fails(
    statement: Statement, setting: Setting, chance: Any, share: Any, log_size: Any, weight: float, worst: bool
) -> np.ndarray:
    """As `Independent.observed`. `chance` and `share` are of errors, or for the worst of successes."""
    rest, small = 1 - weight, np.exp(-log_size)
    if rest:
        log_peak = log_size + np.log(weight + rest * small)
        spread = (1 - small) * math.log(rest)
        divergences = {
            KL: (weight + rest * small) * log_peak + rest * spread,
            KLREV: -small * log_peak - spread,
        }
    else:
        divergences = {KL: log_size, KLREV: np.where(log_size > 0, np.nan, 0)}
    failed = np.ones((), bool)
    far = weight * share + rest
    for end in (far, share, np.clip(chance, share, far)) if rest else (share,):
        seen = {R: 1 - chance, RHAT: 1 - end} if worst else {R: chance, RHAT: end}
        failed = failed & _fails(statement, {**setting, **divergences, **seen})
    return failed


def _least(statement: Statement, setting: Setting, problem: Independent, near: int) -> Suggestion:
    """The likeliest counts that fail. If they are too many to try, those `near` one."""
    n, log_size = int(setting[N]), math.log(problem.size)
    chance = float(1 - problem.risk if problem.worst else problem.risk)
    if n > MAX_TABLE_N:
        counts = np.arange(max(near - _MAX_COUNTS, 0), min(near + _MAX_COUNTS, n))
        tail = _log_far_tail(n, chance, counts)
    else:
        counts, tail = np.arange(n + 1), np.minimum(np.logaddexp.accumulate(_log_binomial(n, [chance])[0]), 0)
    masses = np.diff(-np.expm1(-np.exp(log_size + _log_rate(tail))), prepend=0)
    masses[0] *= counts[0] == 0  # Otherwise it is that of all smaller counts too.
    weight = float(problem.weight)
    failed = np.flatnonzero(
        _chosen_fails(statement, setting, chance, counts / n, log_size, weight, problem.worst)
    )
    failed = np.sort(failed[np.argsort(-masses[failed], kind="stable")[:_MAX_COUNTS]])
    return Suggestion(np.log(masses[failed].sum()), problem, counts[failed].tolist())


def _sizes(log_size: float) -> Iterator[tuple[int, int]]:
    """At least so many hypotheses: as a power of two, and then more closely."""
    yield 1, math.ceil(log_size / _LOG_2)
    doublings = max(int(log_size / _LOG_2) - 10, 0)
    yield math.ceil(math.exp(log_size - doublings * _LOG_2)), doublings


def independent(statement: Statement, setting: Setting, log_allowed: float) -> Iterator[Suggestion]:
    """For each risk and count, just enough hypotheses that one is likely to make so few errors."""
    n = int(setting[N])
    risks, (counts, tails) = _risks(n), _tails(n)
    log_sizes = np.maximum(_log_rate(log_allowed) + 0.003 - _log_rate(tails), 0)
    log_sizes = np.where(log_sizes < 8, np.log(np.ceil(np.exp(np.minimum(log_sizes, 8)))), log_sizes)
    weights = ("0.9", "0.5", "0.999") if KLREV in statement.variables else ("1", "0.5")
    chances = np.array(risks, float)[:, None]
    for weight in map(Fraction, weights):
        for worst in (False, True):
            failed = _chosen_fails(statement, setting, chances, counts / n, log_sizes, float(weight), worst)
            failed &= counts <= n * chances  # The other tail is for the other choice.
            # The roundest risk that fails, and then the fewest hypotheses at any risk.
            orders = log_sizes + 1e9 * np.arange(len(risks))[:, None], log_sizes
            for order in orders if failed.any() else ():
                row, column = _first_best(np.where(failed, -order, -np.inf), math.inf)
                for factor, doublings in _sizes(log_sizes[row, column] - 1e-9 * (log_sizes[row, column] > 0)):
                    share = weight if factor << doublings > 1 else Fraction(1)
                    problem = Independent(
                        1 - risks[row] if worst else risks[row], factor, doublings, share, worst
                    )
                    yield _least(statement, setting, problem, int(counts[row, column]))


_SHARES = [Fraction(k, 20) for k in sorted(range(1, 20), key=lambda k: -math.gcd(k, 20))]
_PRIORS = [*_SHARES, Fraction(1, 100), Fraction(99, 100)]
_POSTERIORS = [Fraction(1), Fraction(0), *_PRIORS, *(Fraction(k, 40) for k in range(1, 40, 2))]


def pairs(statement: Statement, setting: Setting, log_allowed: float) -> Iterator[Suggestion]:
    """Two hypotheses under an uneven prior, with a posterior for each sample."""
    n = int(setting[N])
    if n > MAX_PAIR_N:
        return
    risks = _SHARES if n < 3 else _SHARES[:7]
    p, prior, share, q = np.ix_(
        *(np.array(x, float) for x in (risks, _PRIORS, np.arange(n + 1) / n, _POSTERIORS))
    )
    divergences = {KL: binary_kl(q, prior), KLREV: np.where((q > 0) & (q < 1), binary_kl(prior, q), np.nan)}
    for first, second in ((0, 1), (0, 0), (1, 1))[: 3 if n < 3 else 1]:
        risk, empirical = (q * x + (1 - q) * (x * first + (1 - x) * second) for x in (p, share))
        failed = _fails(statement, {**setting, **divergences, R: risk, RHAT: empirical})
        if failed.any():
            chances = _log_total(_log_binomial(n, risks)[:, None, :], failed.any(axis=-1))
            row, column = _first_best(chances, log_allowed)
            chosen = {k: _POSTERIORS[at.argmax()] for k, at in enumerate(failed[row, column]) if at.any()}
            problem = Pair(risks[row], (first, second), _PRIORS[column], chosen)
            yield Suggestion(chances[row, column], problem, list(chosen))
