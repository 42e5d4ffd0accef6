"""`pacsym verify`."""

import time
from collections.abc import Callable
from typing import Annotated

import typer

from pacsym.checking.layout import counted
from pacsym.checking.options import DEFAULT_DPS, Options
from pacsym.checking.verification import Verification, overview
from pacsym.errors import InputError

from .terminal import Json, progress_bar, say, say_json, warn

Targets = Annotated[
    list[str] | None,
    typer.Argument(metavar="TARGET...", help="A library theorem or file, a FILE, FILE:NAME, or a folder."),
]
All = Annotated[bool, typer.Option("--all", help="The whole library.")]
Dps = Annotated[int, typer.Option(help="Digits of the numeric check.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", help="Processes to use; by default, one a core.")]
_QUICK = "Skip what the targets rest on, and the numeric check. No verdict is then better than conditional."


def _cite(outcome: Verification, fixing: Options | None, tell: Callable[[str], None]) -> None:
    from pacsym.project import suggestions

    tell("\n" + ("\n".join(suggestions.suggestions(outcome)) or "There is no citation to add."))
    for report in suggestions.fix(outcome, fixing) if fixing else ():
        tell(report)


def command(
    targets: Targets = None,
    everything: All = False,
    dps: Dps = DEFAULT_DPS,
    no_cache: NoCache = False,
    quick: Annotated[bool, typer.Option("--quick", help=_QUICK)] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again after each edit, until Ctrl-C.")
    ] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Show every target in full, however many.")] = False,
    suggest: Annotated[bool, typer.Option("--suggest", help="Print the citations that were found.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Write those citations into the file.")] = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Check theorems, and what they rest on."""
    from pacsym.checking.runs import verify

    def tell(outcome: Verification) -> None:
        if as_json:
            say_json(outcome.to_json(), one_line=watch)
        else:
            say(overview(outcome, steps))
        if suggest or fix:
            _cite(outcome, Options(dps, quick, not no_cache, jobs) if fix else None, warn if as_json else say)

    if not watch:
        with progress_bar() as update:
            outcome = verify(
                *targets or (),
                all=everything,
                dps=dps,
                cache=not no_cache,
                quick=quick,
                jobs=jobs,
                progress=update,
            )
        tell(outcome)
        raise typer.Exit(outcome.status)

    from pacsym.project.watch import Watch

    watcher = Watch(targets or (), everything, Options(dps, quick, not no_cache, jobs))
    while True:
        try:
            with progress_bar() as update:
                outcome = watcher.check(update)
            tell(outcome)
            work = f"Checked {counted(len(watcher.checker.examined), 'result')} afresh. "
        except InputError as error:
            warn(str(error))
            work = ""
        warn(f"\n[{time.strftime('%X')}] {work}Waiting for an edit; Ctrl-C stops.\n")
        watcher.wait()
