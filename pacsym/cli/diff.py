"""`pacsym diff`."""

from pathlib import Path
from typing import Annotated

import typer

from pacsym.project.lockfile import NAME

from .terminal import Json, finish, progress_bar
from .verify import All, Jobs, NoCache, Targets


def command(
    targets: Targets = None,
    everything: All = False,
    path: Annotated[Path, typer.Option("--lock", metavar="FILE", help="The lock file.")] = Path(NAME),
    no_cache: NoCache = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Say what has changed since `pacsym lock`, and exit 1 if anything has."""
    from pacsym.checking.checker import Checker
    from pacsym.checking.options import Options
    from pacsym.project.locking import diff

    with progress_bar() as update:
        outcome = diff(
            path, targets or (), everything, Checker(Options(cache=not no_cache, jobs=jobs)), update
        )
    finish(outcome, as_json, outcome.status)
