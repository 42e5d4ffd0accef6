"""`pacsym.compare`: which bound is tighter, and where."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product, starmap
from typing import Any, Literal, NamedTuple

from pacsym.errors import InputError, did_you_mean
from pacsym.inequalities.batch import require_timeout
from pacsym.kernel.formulas import conjunction, eq
from pacsym.kernel.precision import precision
from pacsym.kernel.terms import Var, num
from pacsym.language.statements import Result
from pacsym.learning.decimals import DEFAULT_DIGITS, Number, exact, plain, require_digits, up
from pacsym.learning.enclosures import balls, truth
from pacsym.learning.statements import DELTA, KL, RHAT, N, R, Statement, is_arithmetic
from pacsym.results import Outcome, Status

from .. import derivations
from ..catalog import NamedBound, proved_bound
from ..certify.certificates import Certificate, certify
from ..certify.evaluation import (
    INPUTS,
    LABELS,
    evaluate,
    listed,
    named,
    parameters,
    read_inputs,
    require_taken,
    takes,
    tunable,
)
from .entrants import Entrant

DEFAULTS: Mapping[str, Number] = {"n": 10_000, "risk": "0.1", "kl": 100, "delta": "0.05"}
DEFAULT_TIMEOUT = 30.0
_GRID = {
    DELTA: ("0.05", "1e-6", "0.5"),
    N: ("10000", "1000", "100", "1000000", "10", "2", "1"),
    RHAT: ("0.1", "0", "0.01", "0.3", "0.5", "0.9"),
    KL: ("10", "0", "100", "1", "1000", "10000"),
}
_MARGIN = Fraction(1, 10_000)  # of the smaller bound, by which a winner must win


class Win(NamedTuple):
    winner: str
    inputs: Mapping[str, str]
    bounds: Mapping[str, str]


@dataclass(frozen=True)
class Comparison(Outcome):
    """`verdict` is for two bounds on the Gibbs risk with no other statistic. A bound above 1 counts as 1."""

    inputs: Mapping[str, str]
    values: Mapping[str, Certificate | str]  # for each label, its bound at the inputs, or why it has none
    verdict: Literal["never worse", "each wins", "unknown"] | None = None
    better: str | None = None  # the one that is proved never worse
    wins: tuple[Win, ...] = ()
    derivation: str | None = field(default=None, repr=False)
    notes: tuple[str, ...] = ()
    entrants: tuple[Entrant, ...] = field(default=(), repr=False, compare=False)

    JSON = "inputs bounds=_rows *_duel notes"

    @property
    def status(self) -> Status:
        return Status.UNSETTLED if self.verdict == "unknown" else Status.AS_EXPECTED

    def plot(self, path: str | os.PathLike[str], against: str = "n", force: bool = False) -> None:
        """Save the bounds against n, risk or kl, as PDF, PNG or SVG."""
        from .plots import save

        save(self.entrants, self.inputs, path, against, force)

    def _table(self) -> Iterator[str]:
        found = {label: c for label, c in self.values.items() if isinstance(c, Certificate)}
        width = max(map(len, self.values))
        for label, certificate in sorted(found.items(), key=lambda item: Decimal(item[1].bound)):
            remarks = ["says nothing"] * certificate.says_nothing
            remarks += [f"at {listed(certificate.tuned)}"] * bool(certificate.tuned)
            if len({other.confidence for other in found.values()}) > 1:
                remarks.append(f"confidence {certificate.confidence}")
            yield f"  {label:<{width}}  {certificate.bound:<9}  {'; '.join(remarks)}".rstrip()
        yield from (
            f"  {label:<{width}}  none: {why}" for label, why in self.values.items() if label not in found
        )

    def _verdict(self) -> Iterator[str]:
        if self.verdict == "never worse":
            other = next(label for label in self.values if label != self.better)
            yield f"proved: {self.better} is never worse than {other}, wherever both apply."
        elif self.verdict == "each wins":
            yield "Neither is always tighter."
        elif self.verdict == "unknown":
            yield "unknown: neither was proved never worse, and no two points were found where each wins."
        for win in self.wins:
            yield f"  {win.winner} wins at {listed(win.inputs)}: {' against '.join(win.bounds.values())}"

    def __str__(self) -> str:
        return "\n".join([f"At {listed(self.inputs)}:", *self._table(), *self.notes, *self._verdict()])

    def _rows(self) -> list[dict[str, object]]:
        return [
            {"label": label, **({"error": value} if isinstance(value, str) else value.to_json())}
            for label, value in self.values.items()
        ]

    def _duel(self) -> dict[str, object]:
        return {
            key: getattr(self, key) for key in ("verdict", "better", "wins", "derivation") if self.verdict
        }


def _allows(entrant: Entrant, values: Mapping[Var, Fraction], risk: Fraction) -> bool:
    statement = entrant.bound.statement
    holds = conjunction([*statement.conditions, statement.event])
    with precision(128):
        return truth(holds, balls({**values, R: risk})) is True


def _win(winner: Entrant, loser: Entrant, point: Mapping[Var, Fraction]) -> Win | None:
    """The winner certifies less than a risk that the loser is seen to allow."""
    with suppress(InputError):
        low, high = (evaluate(e.bound, {**e.values, **point}, DEFAULT_DIGITS) for e in (winner, loser))
        least, most = low.risk, min(high.risk, Fraction(1))
        if least * (1 + _MARGIN) < most and _allows(loser, high.values, (least + most) / 2):
            bounds = {winner.label: up(low.risk), loser.label: up(high.risk)}
            return Win(winner.label, {name: plain(point[v]) for name, v in INPUTS.items()}, bounds)
    return None


def _wins(first: Entrant, second: Entrant, given: Mapping[Var, Fraction]) -> list[Win]:
    """A point for each that wins somewhere, as near to the given inputs as the grid allows."""
    axes = [dict.fromkeys([given[v], *map(Fraction, values)]) for v, values in _GRID.items()]
    points = [dict(zip(_GRID, values, strict=True)) for values in product(*axes)]
    points.sort(key=lambda point: sum((1 + 3 * (v is DELTA)) * (x != given[v]) for v, x in point.items()))

    def nearest(winner: Entrant, loser: Entrant) -> Win | None:
        return next(filter(None, (_win(winner, loser, point) for point in points)), None)

    return [win for win in (nearest(first, second), nearest(second, first)) if win]


def _steps_of(bound: NamedBound) -> list[Result]:
    """The lemmas about real numbers that a bound's own proof cites. It may be a relaxation by them."""
    names = dict.fromkeys(reason.text for line in bound.result.syntax.walk() for reason in line.reasons)
    cited = (bound.result.visible[name] for name in names if name in bound.result.visible)
    return [result for result in cited if result.in_library and is_arithmetic(result.statement)]


def _never_worse(better: Entrant, worse: Entrant, seconds: float) -> str | None:
    """A checked text which shows that every risk that `better` allows, `worse` allows too."""
    ours, theirs = better.bound.statement, worse.bound.statement
    if tunable(ours, better.values) or ours.failure is not theirs.failure:
        return None
    chosen = {v: num(x) for v, x in {**better.values, **worse.values}.items() if v not in LABELS}
    free = [variable for variable in theirs.tuned if variable not in chosen]
    # A guard on the true risk is not known to hold, and so it is part of what a bound allows.
    guards = [guard for guard in (*ours.guards, *theirs.guards) if R not in guard.free]
    hypotheses = [*ours.hypotheses, *theirs.hypotheses, *guards, *starmap(eq, chosen.items())]
    about = Statement.assuming(theirs.event, hypotheses, (*chosen, *free))
    for text in derivations.implications(ours.event, about, _steps_of(worse.bound)):
        if derivations.check(text, seconds / 2, partial(derivations.implies, ours.event, about)).proved:
            return text
    return None


def _duel(first: Entrant, second: Entrant, given: Mapping[Var, Fraction], seconds: float) -> dict[str, Any]:
    wins = _wins(first, second, given)
    if len(wins) == 2:
        return {"verdict": "each wins", "wins": tuple(wins)}
    for better, worse in ((first, second), (second, first)):
        unbeaten = all(win.winner == better.label for win in wins)
        if unbeaten and (text := _never_worse(better, worse, seconds / (2 - len(wins)))):
            return {"verdict": "never worse", "better": better.label, "wins": tuple(wins), "derivation": text}
    return {"verdict": "unknown", "wins": tuple(wins)}


def _settable(bound: NamedBound) -> list[str]:
    """An empirical mean of another kind than the Gibbs risk may be given apart, by its own name."""
    statement = bound.statement
    return [*parameters(statement), *[statement.own_risk] * (bool(statement.own_risk) > statement.is_gibbs)]


def _is_plain(entrant: Entrant) -> bool:
    """Other inputs cannot be varied freely: not every flatness goes with every risk."""
    statement = entrant.bound.statement
    return statement.is_gibbs and not statement.statistics and R in statement.unit


def _entrants(
    bounds: Sequence[NamedBound], inputs: Mapping[str, Fraction], chosen: Mapping[str, Fraction]
) -> list[Entrant]:
    found: list[Entrant] = []
    for bound in bounds:
        own = {name: chosen[name] for name in _settable(bound) if name in chosen}
        label = bound.name + f" ({listed({name: plain(x) for name, x in own.items()})})" * bool(own)
        if any(bound.result.key == other.bound.result.key for other in found):
            raise InputError(f"`{bound.name}` is named twice", None, "Name different bounds.")
        if any(label == other.label for other in found):
            label = f"{bound.result.path.name}:{label}"
        shared = {name: x for name, x in inputs.items() if takes(bound, name)}
        if bound.statement.own_risk in own:
            del shared["risk"]
        values = read_inputs(bound, shared | own)
        found.append(Entrant(bound, values, label))
    return found


def _value(entrant: Entrant, digits: int) -> Certificate | str:
    try:
        return certify(entrant.bound, entrant.values, digits, None)
    except InputError as error:
        return error.cause


def compare(
    *names: str | os.PathLike[str],
    n: Number | None = None,
    risk: Number | None = None,
    kl: Number | None = None,
    delta: Number | None = None,
    set: Mapping[str, Number] | None = None,
    digits: int = DEFAULT_DIGITS,
    timeout: float = DEFAULT_TIMEOUT,
) -> Comparison:
    """Evaluate proved bounds at the same inputs, and for two of them decide whether one is never worse.

    `set` gives a parameter to each bound that has it. One that is not given, and may not be tuned, is 1.
    """
    if len(names) < 2:
        raise InputError("there is nothing to compare", None, "Name two bounds or more.")
    digits, timeout, chosen = require_digits(digits), require_timeout(timeout), named(set)
    given = {"n": n, "risk": risk, "kl": kl, "delta": delta}
    inputs = {name: exact(DEFAULTS[name] if x is None else x, name) for name, x in given.items()}
    bounds = [proved_bound(name) for name in names]
    if (
        kl is not None
    ):  # It says which posterior is meant, and a bound that is not about that one must not win.
        for bound in bounds:
            require_taken(bound, "kl")
    if delta is not None and not any(takes(bound, "delta") for bound in bounds):
        require_taken(bounds[0], "delta")
    known = {name: v for bound in bounds for name, v in parameters(bound.statement).items()}
    for name in chosen.keys() - {name for bound in bounds for name in _settable(bound)}:
        raise InputError(f"none of these bounds has a parameter `{name}`", None, did_you_mean(name, known))
    needed = {
        v for b in bounds for v in parameters(b.statement).values() if v is not tunable(b.statement, ())
    }
    needed -= {statistic for bound in bounds for statistic in bound.statement.statistics}
    unset = [name for name, variable in known.items() if name not in chosen and variable in needed]
    entrants = _entrants(bounds, inputs, {**dict.fromkeys(unset, Fraction(1)), **chosen})
    values = {entrant.label: _value(entrant, digits) for entrant in entrants}
    if all(isinstance(value, str) for value in values.values()):
        raise InputError(str(values[entrants[0].label]))
    point = {INPUTS[name]: value for name, value in inputs.items()}
    is_duel = len(entrants) == 2 and all(map(_is_plain, entrants))
    return Comparison(
        {name: plain(value) for name, value in inputs.items()},
        values,
        notes=(
            *(f"{name} is 1 unless you give --set {name}=VALUE." for name in unset),
            *(f"{e.label} takes no {name}." for e in entrants for name in inputs if not takes(e.bound, name)),
            *(f"For {e.label}, {v} is {text}." for e in entrants for v, text in e.bound.legend.items()),
            *(f"Not checked, for {e.label}: {text}." for e in entrants for text in e.bound.unchecked),
        ),
        entrants=tuple(entrants),
        **(_duel(entrants[0], entrants[1], point, timeout) if is_duel else {}),
    )
