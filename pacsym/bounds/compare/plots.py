"""Bounds against one input, drawn at the size of a paper's column. Every point is a certified value."""

import io
import math
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from pathlib import Path

import numpy as np

from pacsym import files
from pacsym.errors import InputError, Position
from pacsym.kernel.precision import TURN
from pacsym.kernel.terms import Var
from pacsym.learning.decimals import DEFAULT_DIGITS
from pacsym.learning.screening import as_float
from pacsym.learning.statements import DELTA, KL, RHAT, N

from ..certify.evaluation import INPUTS, evaluate
from .entrants import Entrant

_FORMATS = {".pdf": {"CreationDate": None}, ".png": {}, ".svg": {"Date": None}}  # with repeatable metadata
_AXES = {N: "sample size $n$", RHAT: r"empirical risk $\hat{R}$", KL: r"$\mathrm{KL}(Q\,\|\,P)$, in nats"}
_SYMBOLS = {N: "n", RHAT: r"\hat{R}", KL: r"\mathrm{KL}", DELTA: r"\delta"}
#: Okabe and Ito's colours and as many dashes, so that a curve is known in grey and to the colour-blind.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_DASHES = ((), (4, 1.5), (5, 1.2, 1, 1.2), (1, 1.2), (8, 1.5), (3, 1, 1, 1, 1, 1))
_STYLE = {
    "font.family": "STIXGeneral", "mathtext.fontset": "stix", "font.size": 9, "pdf.fonttype": 42,
    "axes.spines.top": False, "axes.spines.right": False, "axes.linewidth": 0.6, "svg.hashsalt": "pacsym",
}  # fmt: skip
_POINTS = 120


def require_plottable(path: Path, against: str, force: bool) -> Var:
    if INPUTS.get(against.lower()) not in _AXES:
        raise InputError(f"a plot cannot be against `{against}`", None, "Choose n, risk or kl.")
    if path.suffix.lower() not in _FORMATS:
        raise InputError(
            "this is not a kind of plot", Position(str(path)), "End the name in .pdf, .png or .svg."
        )
    files.require_writable(path, force)
    return INPUTS[against.lower()]


def _abscissae(variable: Var, given: Mapping[Var, Fraction]) -> list[float]:
    """A range about the given value."""
    centre = min(float(as_float(given[variable])), 1e200)
    if variable is RHAT:
        return list(min(1.0, max(0.5, 2 * centre)) * np.linspace(0, 1, _POINTS) ** 2)
    if variable is N:
        return list(np.unique(np.geomspace(max(centre / 100, 1), max(centre, 10) * 100, _POINTS).round()))
    return list(np.geomspace(max(centre, 10) / 100, max(centre, 10) * 100, _POINTS))


def _value(entrant: Entrant, variable: Var, x: float) -> float:
    with suppress(InputError):  # The bound does not apply there.
        values = {**entrant.values, variable: Fraction(x)}
        return as_float(evaluate(entrant.bound, values, DEFAULT_DIGITS).risk)
    return math.nan


def _number(value: Fraction) -> str:
    digits, _, exponent = f"{as_float(value):.6g}".partition("e")
    return (rf"{digits} \cdot " * (digits != "1") + f"10^{{{int(exponent)}}}") if exponent else digits


def save(
    entrants: Sequence[Entrant],
    inputs: Mapping[str, str],
    path: str | os.PathLike[str],
    against: str,
    force: bool,
) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    path, given = Path(path), {INPUTS[name]: Fraction(value) for name, value in inputs.items()}
    variable, suffix = require_plottable(path, against, force), path.suffix.lower()
    xs = _abscissae(variable, given)
    curves = np.array([[_value(entrant, variable, x) for x in xs] for entrant in entrants])
    label = "bound on the risk"
    if variable is RHAT:  # The curves would all hug the diagonal.
        curves, label = curves - np.array(xs), r"bound $-\ \hat{R}$"
    with TURN, matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(3.4, 2.45 + 0.17 * math.ceil(len(entrants) / 2)), layout="constrained")
        axes = figure.subplots()
        for entrant, curve, colour, dashes in zip(entrants, curves, cycle(_COLOURS), cycle(_DASHES)):
            axes.plot(
                xs, curve, color=colour, dashes=dashes or (None, None), linewidth=1.2, label=entrant.label
            )
        if variable is not RHAT:
            axes.axhline(float(given[RHAT]), color="0.6", linewidth=0.6, zorder=1.8, label="empirical risk")
        top = min(1.0, 1.05 * float(np.nanmax(np.append(curves, 1e-9))))
        axes.set(xlabel=_AXES[variable], ylabel=label, xlim=(xs[0], xs[-1]), ylim=(0, top))
        axes.set_xscale("linear" if variable is RHAT else "log")
        axes.grid(color="0.92", linewidth=0.5)
        fixed = (f"${_SYMBOLS[v]} = {_number(given[v])}$" for v in _SYMBOLS if v is not variable)
        axes.set_title(",  ".join(fixed), fontsize=9)
        columns = 2 if max(len(entrant.label) for entrant in entrants) < 24 else 1
        legend = figure.legend(loc="outside lower center", ncols=columns, frameon=False, fontsize=8)
        for text in legend.get_texts():
            text.set_parse_math(False)
        output = io.BytesIO()
        figure.savefig(output, format=suffix[1:], dpi=300, metadata=_FORMATS[suffix])
    files.write(path, output.getvalue(), force)
