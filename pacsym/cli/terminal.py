"""What every command prints with. Text is shown as it is: no markup, and no control characters."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, NoReturn, TextIO

import typer

from pacsym.results import Outcome, printable

Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]

_COLOURS = {
    "proved": "green",
    **dict.fromkeys(("conditional", "unknown"), "yellow"),
    **dict.fromkeys(("refuted", "undefined", "vacuous"), "red"),
}
# A verdict stands at the start of a line, or after a colon or a gap; elsewhere the word is prose.
_VERDICT = re.compile(rf"(?:^|(?<=: )|(?<=  ))({'|'.join(_COLOURS)})(?=$|[:,]|  | \()", re.MULTILINE)


def say(text: str = "") -> None:
    """Print on standard output; on a terminal, with verdicts in colour."""
    text = printable(text)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        text = _VERDICT.sub(lambda match: typer.style(match[0], fg=_COLOURS[match[0]], bold=True), text)
    typer.echo(text)


def flush(stream: TextIO) -> None:
    """Drop what cannot be written, or Python would try again at exit and change the status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(text: str) -> None:
    """Print on standard error, if that can be done."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr)
    flush(sys.stderr)


def say_json(data: Any, one_line: bool = False) -> None:
    print(json.dumps(data, indent=None if one_line else 2), flush=True)


def say_result(outcome: Outcome, as_json: bool) -> None:
    if as_json:
        say_json(outcome.to_json())
    else:
        say(str(outcome))


def finish(outcome: Outcome, as_json: bool, status: int = 0) -> NoReturn:
    """Print a result, and end the command with `status`."""
    say_result(outcome, as_json)
    raise typer.Exit(int(status))


class ProgressBar:
    """Call it with how much is done, the total and a label. It is drawn only on a terminal."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, done: int, total: int, label: str) -> None:
        if sys.stderr.isatty():
            self._bar = self._bar or _started_bar()
            self._bar.update(0, completed=done, total=total, description=printable(label), refresh=True)

    def clear(self) -> None:
        """Until it is next called, so that something else can be printed."""
        bar, self._bar = self._bar, None
        if bar:
            bar.stop()


def _started_bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

    bar = Progress(
        *(SpinnerColumn(), BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)
    bar.start()
    return bar


@contextmanager
def progress_bar() -> Iterator[ProgressBar]:
    try:
        yield (bar := ProgressBar())
    finally:
        bar.clear()
