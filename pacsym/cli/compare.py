"""`pacsym compare`."""

from pathlib import Path
from typing import Annotated

import typer

from pacsym.errors import InputError

from .bound import Delta, Digits, Divergence, Risk, Set, Size, assignments
from .terminal import Force, Json, finish


def command(
    names: Annotated[list[str], typer.Argument(help="Proved bounds: library names, or FILE.pac:NAME.")],
    n: Size = None,
    risk: Risk = None,
    kl: Divergence = None,
    delta: Delta = None,
    chosen: Set = None,
    digits: Digits = 6,
    plot: Annotated[Path | None, typer.Option(metavar="OUT.pdf|.png|.svg", help="Draw the bounds.")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="n|risk|kl", help="What varies in the plot; by default n.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds to prove one never worse.")] = 30,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show which bound is tighter, and where.

    Unless they are given, n is 10000, the risk 0.1, KL 100 and delta 0.05.
    """
    from pacsym.bounds.compare.comparing import compare
    from pacsym.bounds.compare.plots import require_plottable

    if against is not None and not plot:
        raise InputError("--against goes with --plot", None, "Add --plot OUT.pdf.")
    against = "n" if against is None else against
    if plot:
        require_plottable(plot, against, force)
    result = compare(
        *names, n=n, risk=risk, kl=kl, delta=delta, set=assignments(chosen), digits=digits, timeout=timeout
    )
    if plot:
        result.plot(plot, against, force)
    finish(result, as_json, result.status)
