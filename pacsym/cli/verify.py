"""`pacsym verify`."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from pacsym.checking.layout import counted
from pacsym.checking.options import DEFAULT_DPS, Options, Progress
from pacsym.checking.targets import resolve
from pacsym.checking.verification import Verification
from pacsym.errors import InputError

from .narrator import Narrator
from .terminal import Json, progress_bar, say, say_json, warn

Targets = Annotated[
    list[str] | None,
    typer.Argument(metavar="TARGET...", help="A library theorem or file, a FILE, FILE:NAME, or a folder."),
]
All = Annotated[bool, typer.Option("--all", help="The whole library.")]
Dps = Annotated[int, typer.Option(help="Digits of the numeric check.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", help="Processes to use; by default, one a core.")]
StepTimeout = Annotated[
    float, typer.Option(metavar="S", show_default=False, help="Seconds for each step; by default, no limit.")
]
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
    timeout: StepTimeout = math.inf,
    as_json: Json = False,
) -> None:
    """Check theorems, and what they rest on."""
    from pacsym.checking.runs import run

    chosen, options = resolve(targets or (), everything), Options(dps, quick, not no_cache, jobs, timeout)

    def told(check: Callable[[Progress, Narrator], Verification]) -> Verification:
        narrator = Narrator(steps, is_silent=as_json)
        with progress_bar() as update:

            def progress(done: int, total: int, name: str) -> None:
                narrator.tick()
                update(done, total, name)

            narrator.pause = update.clear
            outcome = check(progress, narrator)
        say_json(outcome.to_json(), one_line=watch) if as_json else narrator.finish(outcome)
        if suggest or fix:
            _cite(outcome, options if fix else None, warn if as_json else say)
        return outcome

    if not watch:
        raise typer.Exit(told(partial(run, chosen, options)).status)

    from pacsym.project.watch import Stale, Watch

    watcher = Watch(targets or (), everything, options)
    while True:
        try:
            told(watcher.check)
            work = f"Checked {counted(len(watcher.checker.examined), 'result')} afresh. "
        except InputError as error:
            warn(str(error))
            work = ""
        except Stale:
            warn(f"\n[{time.strftime('%X')}] A file has changed: starting again.\n")
            continue
        warn(f"\n[{time.strftime('%X')}] {work}Waiting for an edit; Ctrl-C stops.\n")
        watcher.wait()
