"""`pacsym audit`."""

from pathlib import Path
from typing import Annotated

import typer

import pacsym
from pacsym import files
from pacsym.errors import InputError
from pacsym.inequalities.batch import require_timeout
from pacsym.inequalities.worker import on_the_clock, start

from .claims import CONTEXT as CONTEXT
from .claims import Assume, Batch, Macros, Timeout, answer_each, require_claim
from .terminal import Force, Json, say_result, warn


def command(
    context: typer.Context,
    claim: Annotated[str | None, typer.Argument(help="A bound in R, Rhat, KL, KLrev, n and delta.")] = None,
    assume: Assume = None,
    timeout: Timeout = 50,
    batch: Batch = None,
    macros: Macros = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.pac", help="Write the derivation, if proved."),
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Settle one PAC-Bayes bound.

    It is read as: for 0/1 losses, with probability at least 1 - delta, for all Q.
    """
    require_timeout(timeout)
    start()
    if batch is not None:
        if claim or assume or output:
            raise InputError(
                "--batch goes with no claim, --assume or --output", None, "The file has the claims."
            )
        raise typer.Exit(
            answer_each(batch, lambda e: pacsym.audit(e.claim, e.assume, timeout, e.integer, macros))
        )
    claim = require_claim(context, claim)
    if output:
        files.require_writable(output, force)
    with on_the_clock():
        result = pacsym.audit(claim, assume or (), timeout, macros=macros)
    if output and result.derivation:
        result.write(output, force)
    say_result(result, as_json)
    if output:
        warn(f"Wrote {output}." if result.derivation else f"There is no derivation to write to {output}.")
    elif result.derivation and not as_json:
        warn("To keep the derivation, add -o FILE.pac.")
    raise typer.Exit(result.status)
