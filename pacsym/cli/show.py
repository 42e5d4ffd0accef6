"""`pacsym show`."""

from typing import Annotated

import typer

from .terminal import Json, progress_bar, say, say_json
from .verify import Jobs, NoCache


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A library theorem, or FILE:NAME.")],
    no_cache: NoCache = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Show a statement in full, with its hypotheses and all that it rests on."""
    from pacsym import verify
    from pacsym.checking.checked import faults, foundations, links, statement
    from pacsym.checking.verification import Verification

    with progress_bar() as update:
        outcome = verify(name, cache=not no_cache, jobs=jobs, progress=update)
    if as_json:
        say_json(Verification(outcome.requested).to_json())
    else:
        sections = (statement, links, foundations, faults)
        parts = (section(result) for result in outcome.requested for section in sections)
        say("\n\n".join(text for part in parts if (text := "\n".join(part))))
    raise typer.Exit(outcome.status)
