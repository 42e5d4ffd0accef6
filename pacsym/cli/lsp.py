"""`pacsym lsp`."""

import math
from typing import Annotated

import typer

from pacsym.checking.jobs import cores
from pacsym.checking.options import Options
from pacsym.checking.runs import prepare_workers

from .verify import Jobs, NoCache, StepTimeout


def command(
    no_cache: NoCache = False,
    jobs: Jobs = None,
    timeout: StepTimeout = math.inf,
    _: Annotated[bool, typer.Option("--stdio", "--json", help="No effect; some editors pass it.")] = False,
) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    # Only a search in another process can be cancelled at once.
    options = Options(cache=not no_cache, jobs=max(2, cores()) if jobs is None else jobs, timeout=timeout)
    prepare_workers(options, is_own=True)

    from pacsym.editor.server import serve

    serve(options)
