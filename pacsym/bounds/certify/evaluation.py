"""From inputs to a number: which inputs a bound needs, whether they meet its hypotheses, and its value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, reduce

import numpy as np
from flint import arb

from pacsym.errors import InputError, did_you_mean
from pacsym.kernel.formulas import conjunction
from pacsym.kernel.memory import memo
from pacsym.kernel.precision import precision
from pacsym.kernel.terms import Term, Var, substitute, var
from pacsym.language.readback import show_term
from pacsym.learning import screening
from pacsym.learning.decimals import Number, as_fraction, bits_for, down, exact, is_writable, plain, up
from pacsym.learning.enclosures import LENT_OPERATIONS, Span, Value, Values, balls, enclosure, exactly, truth
from pacsym.learning.statements import DELTA, KL, KLREV, RHAT, N, R, Statement
from pacsym.logic.notation import conjuncts, heads
from pacsym.resources import library_files
from pacsym.syntax.spelling import to_ascii

from ..catalog import NamedBound, proved_bound
from .solving import about, ceiling, largest_risk

#: The library's bound on a mean, from independent draws.
MONTE_CARLO = "monte_carlo_risk"
#: The inputs that every bound has, by the names that users give them.
INPUTS = {"n": N, "risk": RHAT, "kl": KL, "delta": DELTA}
SAMPLING = ("mc_samples", "mc_delta")
LABELS = {variable: name for name, variable in INPUTS.items()}
_UNIT = Span(arb(0), arb(1))
#: Where a parameter that may be tuned is first looked for.
_SCALES = np.geomspace(1e-6, 1e6, 481)


def listed(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def parameters(statement: Statement) -> dict[str, Var]:
    """What `set` may give."""
    reverse = [KLREV] * (KLREV in statement.variables)
    own = (*statement.fixed, *statement.tuned, *statement.statistics, *reverse)
    return {variable.name: variable for variable in own}


def tunable(statement: Statement, values: Iterable[Var]) -> Var | None:
    """The one parameter that is not given, if the statement holds for all its values at once."""
    free = [variable for variable in statement.tuned if variable not in values]
    return free[0] if len(free) == 1 and free[0] not in statement.bound_up else None


def numbers(given: Mapping[str, Number | None]) -> dict[str, Fraction]:
    return {name: exact(value, name) for name, value in given.items() if value is not None}


def takes(bound: NamedBound, name: str) -> bool:
    """Whether the statement speaks of that input at all."""
    statement = bound.statement
    has_risk = RHAT in statement.variables or (statement.is_gibbs and not statement.statistics)
    spoken = {"kl": statement.has_divergence, "delta": DELTA in statement.variables, "risk": has_risk}
    return spoken.get(name, True)


def require_taken(bound: NamedBound, name: str) -> None:
    if not takes(bound, name):
        why = {
            "kl": "it does not speak of a divergence",
            "delta": f"its chance of failure is {show_term(bound.statement.failure)}",
            "risk": "it has no one empirical mean",
        }[name]
        raise InputError(f"`{bound.name}` would ignore `{name}`: {why}", None, "Leave it out.")


def read_inputs(bound: NamedBound, given: Mapping[str, Fraction]) -> dict[Var, Fraction]:
    """`given` has the keys of `INPUTS` and `SAMPLING`, and the names of parameters."""
    own, values = parameters(bound.statement), {}
    for name in (name for name in given if name not in SAMPLING):
        variable = INPUTS.get(name) or own.get(name) or {bound.statement.own_risk: RHAT}.get(name)
        if variable in values:
            raise InputError(
                f"`{bound.statement.own_risk}` is the risk, and is given twice", None, "Give one."
            )
        if variable is None:
            remedy = did_you_mean(name, own, f"It has: {', '.join(own) or 'none'}.")
            raise InputError(f"`{bound.name}` has no parameter `{name}`", None, remedy)
        require_taken(bound, name)
        values[variable] = given[name]
    _require_inputs(bound, values)
    return values


def _require_inputs(bound: NamedBound, given: Iterable[Var]) -> None:
    statement = bound.statement
    needed = statement.variables | {N, *[RHAT] * takes(bound, "risk")}
    missing = needed - {*statement.unknowns, tunable(statement, given), *given}
    if missing:
        flags = sorted(f"--{LABELS[v]}" if v in LABELS else f"--set {v.name}=VALUE" for v in missing)
        names = ", ".join(sorted(LABELS.get(variable, variable.name) for variable in missing))
        told = (f" {LABELS.get(v, v.name)} is {text}." for v, text in bound.legend.items() if v in missing)
        raise InputError(f"`{bound.name}` needs {names}", None, f"Give {' and '.join(flags)}.{''.join(told)}")


def named(chosen: Mapping[str, Number] | None) -> dict[str, Fraction]:
    """The values of `set`, under the names that `.pac` files use."""
    found: dict[str, Number] = {}
    for written, value in (chosen or {}).items():
        if (name := to_ascii(str(written)).strip()) in found:
            raise InputError(f"`{name}` is set twice", None, "Give each variable once.")
        found[name] = value
    if clashes := [name for name in found if name in (*INPUTS, *SAMPLING)]:
        raise InputError(f"`{clashes[0]}` is not set this way", None, "It has an option of its own.")
    return numbers(found)


@memo
def _requirements(statement: Statement) -> tuple[Term, ...]:
    """All that must hold of the inputs. The conditions that mention R follow from the theorem."""
    parts = conjuncts(conjunction([*statement.hypotheses, statement.premise]))
    return tuple(part for part in parts if part.free.isdisjoint(statement.unknowns))


def _require_hypotheses(
    bound: NamedBound, values: Mapping[Var, Fraction], ranges: Values, names: Mapping
) -> None:
    if RHAT in bound.statement.unit and not 0 <= values.get(RHAT, 0) <= 1:
        remedy = "A risk lies in [0, 1]: write 5% or 0.05, not 5."
        raise InputError(f"`risk` cannot be {plain(values[RHAT])}", None, remedy)
    for variable in (KL, KLREV):
        if values.get(variable, 0) < 0:
            cause = f"`{names.get(variable, variable)}` cannot be {plain(values[variable])}"
            raise InputError(cause, None, "A divergence is never negative.")
    for formula in _requirements(bound.statement):
        holds = truth(formula, ranges)
        if holds is None and not any(isinstance(ranges[variable], Span) for variable in formula.free):
            holds = exactly(values).truth(formula)
        if not holds:
            at = listed({names.get(v, v.name): plain(x) for v, x in values.items() if v in formula.free})
            verb = "fails" if holds is False else "cannot be confirmed"
            shown = substitute(formula, {v: var(names[v], v.sort) for v in formula.free if v in names})
            cause = f"`{bound.name}` needs `{show_term(shown)}`, which {verb}{f' at {at}' * bool(at)}"
            raise InputError(cause, None, f"`pacsym show {bound.name}` lists its hypotheses.")


def _tune(statement: Statement, variable: Var, values: Mapping[Var, Fraction]) -> Fraction:
    """A good value, found in floats. Any value that meets the guards gives a valid bound."""
    trials = np.concatenate([_SCALES, np.arange(2.0, 200), -_SCALES, [0.0]])
    guards = conjunction(formula for formula in _requirements(statement) if variable in formula.free)
    for _ in range(3):
        trials = np.unique([float(f"{trial:.5g}") for trial in trials])
        start = screening.as_float(values.get(RHAT, Fraction(0)))
        point = {**values, variable: trials, R: start}
        point |= {v: screening.largest(about(v, statement.event), R, point, start) for v in statement.through}
        own = [part for part in conjuncts(statement.event) if R in part.free]
        risks = reduce(np.fmin, (screening.largest(part, R, point, start) for part in own))
        scores = np.where(screening.estimate(guards, point), np.fmin(risks, 1e300), np.inf)
        best = int(np.argmin(np.broadcast_to(scores, trials.shape)))
        value, before, after = trials[best], trials[max(best - 1, 0)], trials[min(best + 1, len(trials) - 1)]
        trials = np.append(np.linspace(before, after, 41), value)
    return Fraction(f"{value:.5g}")


def _spent(statement: Statement, values: Mapping[Var, Fraction]) -> Fraction:
    if statement.failure is DELTA:
        return values[DELTA]
    with precision(bits_for(20)):
        if (rational := exactly(values).rational(statement.failure)) is not None:
            return rational
        return Fraction(up(enclosure(statement.failure, balls(values)).high, 20))


def _snapped(statement: Statement, values: Mapping[Var, Fraction], risk: Fraction, digits: int) -> Fraction:
    """No ball shows that a bound is 0.3 exactly, and so it would be rounded up to 0.300001."""
    below = Fraction(Decimal(down(risk, digits)))
    is_plain = not statement.through and heads(statement.event).isdisjoint(LENT_OPERATIONS)
    if is_plain and 0 < (risk - below) * 10 ** (digits + 3) < risk and is_writable(below):
        return below if exactly({**values, R: below}).truth(ceiling(statement.event)) else risk
    return risk


@dataclass(frozen=True)
class Evaluated:
    risk: Fraction  # not below the bound
    values: Mapping[Var, Fraction]  # with what was tuned
    empirical: arb | None = None


def evaluate(
    bound: NamedBound, values: Mapping[Var, Fraction], digits: int, sampling: Sampling | None = None
) -> Evaluated:
    """Raises `InputError` if the inputs are outside the bound's hypotheses."""
    statement, empirical = bound.statement, None
    # The more digits the inputs have, the more of them can cancel.
    spare = max(min(value.denominator.bit_length(), 4000) for value in values.values())
    with precision(bits_for(digits) + spare):
        ranges: dict[Var, Value] = {**dict.fromkeys(statement.unknowns, _UNIT), **balls(values)}
        if sampling:
            if RHAT not in statement.unit or RHAT not in values:
                raise InputError(f"`{bound.name}` has no empirical mean in [0, 1] to estimate by sampling")
            empirical = sampling.empirical(values[RHAT])
            ranges[RHAT] = Span(arb(0), empirical)
        if variable := tunable(statement, values):
            likely = {**values, RHAT: as_fraction(empirical, 1)} if sampling else values
            values = {**values, variable: _tune(statement, variable, likely)}
            ranges |= balls({variable: values[variable]})
        _require_hypotheses(bound, values, ranges, LABELS)
        for unknown in statement.through:
            ranges[unknown] = Span(arb(0), min(largest_risk(about(unknown, statement.goal), ranges), arb(1)))
        ranges[R] = _UNIT if R in statement.unit else Span(arb("-inf"), arb("inf"))
        risk = as_fraction(largest_risk(statement.event, ranges), 1)
        return Evaluated(risk if sampling else _snapped(statement, values, risk, digits), values, empirical)


@dataclass(frozen=True)
class Sampling:
    """The empirical Gibbs risk is known only as the mean over so many draws from the posterior."""

    bound: NamedBound
    values: Mapping[Var, Fraction]

    @classmethod
    def of(cls, given: Mapping[str, Fraction]) -> Sampling | None:
        samples, delta = map(given.get, SAMPLING)
        if samples is None and delta is None:
            return None
        if samples is None or delta is None:
            raise InputError("--mc-samples and --mc-delta go together", None, "Give both, or neither.")
        return cls(_monte_carlo(), {N: samples, DELTA: delta})

    def empirical(self, estimate: Fraction) -> arb:
        values = {**self.values, RHAT: estimate}
        ranges = {R: _UNIT, **balls(values)}
        _require_hypotheses(self.bound, values, ranges, {N: "mc_samples", DELTA: "mc_delta", RHAT: "risk"})
        return min(largest_risk(self.bound.statement.goal, ranges), arb(1))


@cache
def _monte_carlo() -> NamedBound:
    return proved_bound(f"{library_files()['monte_carlo']}:{MONTE_CARLO}")


def spending(
    bound: NamedBound, values: Mapping[Var, Fraction], sampling: Sampling | None
) -> dict[str, Fraction]:
    spent = {bound.name: _spent(bound.statement, values)}
    if sampling:
        name = MONTE_CARLO + "'" * (bound.name == MONTE_CARLO)
        spent[name] = _spent(sampling.bound.statement, sampling.values)
    if sum(spent.values()) > 1:
        raise InputError("the chances of failure add up to more than 1", None, "Give smaller deltas.")
    return spent


def confidence(spent: Mapping[str, Fraction]) -> str:
    return down(1 - sum(spent.values(), Fraction(0)), 30)
