"""`pacsym derive`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pacsym
from pacsym import files
from pacsym.errors import InputError
from pacsym.inequalities.worker import start

from .claims import Assume
from .terminal import Force, Json, say, say_result, warn

CONTEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _variable(text: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar="VAR", help=text)


def command(
    term: Annotated[
        str | None, typer.Argument(help="A term, an inequality, or the name of a proved bound.")
    ] = None,
    minimise: Annotated[str | None, _variable("Find its least value.", "--minimise", "--minimize")] = None,
    maximise: Annotated[str | None, _variable("Find its greatest value.", "--maximise", "--maximize")] = None,
    solve: Annotated[str | None, _variable("Solve the inequality for this.", "--solve")] = None,
    comparator: Annotated[
        str | None, typer.Option(metavar="MU", help="Make a PAC-Bayes theorem of this term in q and p.")
    ] = None,
    assume: Assume = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.pac", help="Write the proof.")
    ] = None,
    latex: Annotated[bool, typer.Option("--latex", help="Print the result as LaTeX.")] = False,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds, after which nothing more is begun.")
    ] = 120,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find a closed form or a whole theorem, with its proof."""
    if latex and as_json:
        raise InputError("--latex cannot go with --json", None, "Choose one form of output.")
    if output:
        files.require_writable(output, force)
    start()
    found = pacsym.derive(
        term,
        minimise=minimise,
        maximise=maximise,
        solve=solve,
        comparator=comparator,
        assume=assume or (),
        timeout=timeout,
    )
    if output and found.derivation:
        found.write(output, force)
    say(found.latex()) if latex else say_result(found, as_json)
    if output:
        warn(f"Wrote {output}." if found.derivation else f"There is no derivation to write to {output}.")
    raise typer.Exit(found.status)
