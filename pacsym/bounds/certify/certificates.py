"""`pacsym.bound`: a certified number from a proved statement."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pacsym.errors import InputError
from pacsym.kernel.terms import Var
from pacsym.language.claims import to_sympy
from pacsym.language.readback import read_back, show_term
from pacsym.learning.decimals import DEFAULT_DIGITS, Number, exact, plain, require_digits, up
from pacsym.learning.statements import DELTA, N, R
from pacsym.printing.latex import latex_node
from pacsym.results import Outcome

from ..catalog import NamedBound, proved_bound
from .evaluation import (
    LABELS,
    MONTE_CARLO,
    Sampling,
    confidence,
    evaluate,
    listed,
    named,
    numbers,
    read_inputs,
    spending,
)
from .sizes import least_size

_SOLVE = "Write `--solve n --target 0.03`, and leave out --n."


@dataclass(frozen=True)
class Certificate(Outcome):
    """With probability at least `confidence`, the risk is at most `bound`. Numbers are decimal strings."""

    name: str
    bound: str  # rounded up
    confidence: str  # rounded down
    spent: Mapping[str, str]  # the chance of failure that goes to each theorem
    inputs: Mapping[str, str]
    tuned: Mapping[str, str]  # the parameters that pacsym chose, as the theorem allows
    empirical: str | None  # the bound on the empirical Gibbs risk, if that was estimated by sampling
    source: NamedBound = field(repr=False, compare=False)
    n: int | None = None  # if it was solved for, the least sample size that reaches the target

    JSON = """name n? bound confidence says_nothing spent statement=_statement inputs tuned=_tuned? empirical?
        unchecked? notes"""

    @property
    def says_nothing(self) -> bool:
        return Decimal(self.bound) >= 1 and R in self.source.statement.unit

    @property
    def unchecked(self) -> list[str]:
        """The hypotheses that no number can confirm, but for the range of the loss."""
        return self.source.unchecked

    def notes(self) -> list[str]:
        useless = ["A bound of 1 or more says nothing: no risk exceeds 1."] * self.says_nothing
        return [*useless, *self.source.notes()]

    def to_sympy(self) -> Any:
        return to_sympy(self.source.statement.goal)

    def __float__(self) -> float:
        value = float(self.bound)
        return value if Decimal(value) >= Decimal(self.bound) else math.nextafter(value, math.inf)

    def __str__(self) -> str:
        rows = [("statement", self._statement()), ("inputs", listed(self.inputs))]
        if self.tuned:
            rows.append(("tuned", f"{listed(self.tuned)}; the theorem holds for all values at once"))
        if self.empirical:
            rows.append(("sampling", f"Rhat <= {self.empirical}, by {MONTE_CARLO}"))
        rows.append(("delta spent", " + ".join(f"{value} ({name})" for name, value in self.spent.items())))
        least = f" n = {self.n} is the least that gives" * (self.n is not None)
        headline = f"{self.name}:{least} risk <= {self.bound} with probability at least {self.confidence}"
        return "\n  ".join([headline, *(f"{label:<13}{text}" for label, text in rows), *self.notes()])

    def _repr_latex_(self) -> str:
        goal = latex_node(read_back(self.source.statement.goal, {}), {"Rhat": r"\hat{R}"})
        bound = self.bound.replace("e", r" \cdot 10^{") + "}" * ("e" in self.bound)
        likely = rf"\text{{with probability at least }} {self.confidence}"
        return rf"$${goal} \quad\Longrightarrow\quad R \le {bound} \quad {likely}$$"

    def _statement(self) -> str:
        return show_term(self.source.statement.goal)

    def _tuned(self) -> Mapping[str, str] | None:
        return self.tuned or None


def certify(
    bound: NamedBound, values: Mapping[Var, Fraction], digits: int, sampling: Sampling | None
) -> Certificate:
    found = evaluate(bound, values, digits, sampling)
    spent = spending(bound, found.values, sampling)
    inputs = {LABELS.get(variable, variable.name): plain(value) for variable, value in values.items()}
    if sampling:
        inputs |= {"mc_samples": plain(sampling.values[N]), "mc_delta": plain(sampling.values[DELTA])}
    return Certificate(
        bound.name,
        up(found.risk, digits),
        confidence(spent),
        {name: plain(value) for name, value in spent.items()},
        inputs,
        {variable.name: plain(value) for variable, value in found.values.items() if variable not in values},
        None if found.empirical is None else up(found.empirical, digits),
        bound,
    )


def bound(
    name: str | os.PathLike[str],
    *,
    n: Number | None = None,
    risk: Number | None = None,
    kl: Number | None = None,
    delta: Number | None = None,
    mc_samples: Number | None = None,
    mc_delta: Number | None = None,
    set: Mapping[str, Number] | None = None,
    digits: int = DEFAULT_DIGITS,
    solve: str | None = None,
    target: Number | None = None,
) -> Certificate:
    """Evaluate a proved bound, a library NAME or FILE.pac:NAME, rounding up to `digits` significant digits.

    `risk` is the statement's empirical mean, or with `mc_samples` its mean over so many draws from the
    posterior. `set` gives its other variables and statistics. With `solve="n"`, n is the least that brings
    the bound down to `target`. A float stands for the decimal that it prints as. Raises `InputError` if
    the bound is not proved, or the inputs are outside its hypotheses.
    """
    given = numbers({"n": n, "risk": risk, "kl": kl, "delta": delta}) | named(set)
    given |= numbers({"mc_samples": mc_samples, "mc_delta": mc_delta})
    digits, source, sampling = require_digits(digits), proved_bound(name), Sampling.of(given)
    if solve is None and target is None:
        return certify(source, read_inputs(source, given), digits, sampling)
    if solve != "n" or target is None or n is not None:
        raise InputError("only n can be solved for, and that needs a target", None, _SOLVE)
    values = read_inputs(source, {"n": Fraction(1), **given})
    size = least_size(source, values, exact(target, "target"), sampling)
    return replace(certify(source, {**values, N: Fraction(size)}, digits, sampling), n=size)
