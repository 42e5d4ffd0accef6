"""`pacsym prove`."""

from typing import Annotated

import typer

import pacsym
from pacsym.errors import InputError
from pacsym.inequalities.batch import DEFAULT_TIMEOUT, require_timeout
from pacsym.inequalities.worker import on_the_clock, start

from .claims import CONTEXT as CONTEXT
from .claims import Assume, Batch, Integer, Macros, Timeout, answer_each, require_claim
from .terminal import Json, finish, say


def command(
    context: typer.Context,
    claim: Annotated[
        str | None, typer.Argument(help="An inequality, in plain text, Unicode or LaTeX.")
    ] = None,
    assume: Assume = None,
    integer: Integer = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    batch: Batch = None,
    macros: Macros = None,
    latex: Annotated[bool, typer.Option("--latex", help="Print the result as LaTeX.")] = False,
    as_json: Json = False,
) -> None:
    """Settle one real inequality."""
    if latex and (as_json or batch):
        raise InputError("--latex cannot go with --json or --batch", None, "Choose one form of output.")
    start()
    if batch is not None:
        if claim or assume or integer:
            raise InputError(
                "--batch takes its claims and assumptions from the file alone", None, "Move them there."
            )
        require_timeout(timeout)
        raise typer.Exit(
            answer_each(batch, lambda e: pacsym.prove(e.claim, e.assume, e.integer, timeout, macros))
        )
    claim = require_claim(context, claim)
    with on_the_clock():
        decision = pacsym.prove(claim, assume or (), integer or (), timeout, macros)
    if latex:
        say(decision.latex())
        raise typer.Exit(decision.status)
    finish(decision, as_json, decision.status)
