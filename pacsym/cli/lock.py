"""`pacsym lock`."""

from pathlib import Path
from typing import Annotated

import typer

from pacsym.project.lockfile import NAME

from .terminal import Force, Json, progress_bar, say, say_json
from .verify import All, Jobs, NoCache, Targets

LockFile = Annotated[Path, typer.Option("--lock", "-o", metavar="FILE", help="The file to write.")]


def command(
    targets: Targets = None,
    everything: All = False,
    path: LockFile = Path(NAME),
    force: Force = False,
    no_cache: NoCache = False,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Record statements, hypotheses and axioms, for `pacsym diff` to compare with, and list what changed.

    With no target: those of the present lock file, or else its folder.
    """
    from pacsym.checking.checker import Checker
    from pacsym.checking.layout import counted
    from pacsym.checking.options import Options
    from pacsym.checking.verification import tally
    from pacsym.project.locking import covered, lock
    from pacsym.results import Outcome

    existed, earlier = path.exists(), covered(path) if targets or everything else set()
    with progress_bar() as update:
        state, accepted = lock(
            path, targets or (), everything, force, Checker(Options(cache=not no_cache, jobs=jobs)), update
        )
    if as_json:
        entries, changes = (
            [vars(entry) for entry in state.entries],
            None if accepted is None else accepted.to_json()["changes"],
        )
        say_json({"schema": Outcome.schema, "lock": str(path), "entries": entries, "changes": changes})
    else:
        if accepted is not None and accepted.changes:
            listing = str(accepted).rpartition("\n\n")[0]  # without the advice to run this command
            say(f"{listing}\n\nAccepted {counted(len(accepted.changes), 'change')}.")
        elif accepted is None and existed:
            say(f"What {path} held could not be read, so the changes since then cannot be listed.")
        verdicts = tally(state.verification.requested)
        say(f"Wrote {counted(len(state.entries), 'statement')} to {path} ({verdicts}).")
        if dropped := sorted(earlier - {entry.file for entry in state.entries}):
            say(f"It no longer covers {', '.join(dropped)}: the targets named replace the earlier ones.")
    raise typer.Exit(state.verification.status)
