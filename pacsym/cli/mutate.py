"""`pacsym mutate`."""

from typing import Annotated

import typer

from .terminal import Json, finish, progress_bar
from .verify import All, Jobs, NoCache, Targets


def command(
    targets: Targets = None,
    everything: All = False,
    sample: Annotated[int | None, typer.Option(min=1, help="Try only this many, drawn at random.")] = None,
    seed: Annotated[int, typer.Option(help="Of that draw.")] = 0,
    no_cache: NoCache = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Perturb constants, directions and hypotheses, and see which changes the proof survives."""
    from pacsym.checking.options import Options
    from pacsym.checking.sources import Sources, select
    from pacsym.project.mutate import mutate

    options = Options(cache=not no_cache, jobs=jobs)
    sources = Sources(options)
    with progress_bar() as update:
        outcome = mutate(select(targets or (), sources, everything), sources, options, sample, seed, update)
    finish(outcome, as_json, outcome.status)
