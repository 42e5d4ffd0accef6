"""`pacsym report`."""

from pathlib import Path
from typing import Annotated

import typer

from pacsym.checking.options import DEFAULT_DPS

from .terminal import Force, Json, finish, progress_bar
from .verify import All, Dps, NoCache, Targets

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="A .tex, .pdf or .html file; by default, LaTeX on standard output."),
]
Fragment = Annotated[
    bool, typer.Option("--fragment", help="LaTeX with no preamble, to \\input into a paper.")
]
Templates = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Templates that replace the shipped ones.")
]


def command(
    targets: Targets = None,
    everything: All = False,
    output: Output = None,
    fragment: Fragment = False,
    templates: Templates = None,
    force: Force = False,
    dps: Dps = DEFAULT_DPS,
    no_cache: NoCache = False,
    as_json: Json = False,
) -> None:
    """Check theorems, and write them up as LaTeX, PDF or HTML."""
    from pacsym.report.api import report

    with progress_bar() as update:
        outcome = report(
            *targets or (),
            all=everything,
            output=output,
            fragment=fragment,
            templates=templates,
            force=force,
            dps=dps,
            cache=not no_cache,
            progress=update,
        )
    finish(outcome, as_json, outcome.status)
