"""`pacsym sharpen`."""

from typing import Annotated

import typer

from pacsym.inequalities.worker import on_the_clock, start

from .claims import CONTEXT as CONTEXT
from .claims import Assume, Integer, require_claim
from .terminal import Json, finish


def command(
    claim: Annotated[
        str, typer.Argument(help="An inequality, in plain text, Unicode or LaTeX.", callback=require_claim)
    ],
    variable: Annotated[
        str, typer.Option("--for", metavar="VAR", help="The constant, in the claim or an assumption.")
    ],
    assume: Assume = None,
    integer: Integer = None,
    step: Annotated[str, typer.Option(help="How far apart the two ends should be.")] = "0.0001",
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for the whole search.")] = 60.0,
    as_json: Json = False,
) -> None:
    """Bracket the best constant: one end proved, the other refuted."""
    start()
    with on_the_clock():
        from pacsym.inequalities.sharpening import sharpen

        bracket = sharpen(claim, variable, assume or (), integer or (), step, timeout)
    finish(bracket, as_json, bracket.status)
