"""What `prove`, `sharpen` and `audit` share: their options, and `--batch`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from pacsym.errors import InputError
from pacsym.inequalities.batch import BatchLine, read_batch
from pacsym.results import Status, worst

from .terminal import say, say_json, warn

# A claim may begin with a minus sign, and must not then be searched for short options.
CONTEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
Assume = Annotated[list[str] | None, typer.Option("--assume", help="An assumption; give it once for each.")]
Integer = Annotated[
    list[str] | None, typer.Option("--integer", metavar="VAR", help="A variable that is an integer.")
]
Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds for each claim.")]
Macros = Annotated[Path | None, typer.Option(metavar="FILE", help="A LaTeX file that defines your commands.")]
Batch = Annotated[Path | None, typer.Option(metavar="FILE.jsonl", help="Settle each line; print JSON lines.")]


def require_claim(context: typer.Context, claim: str | None) -> str:
    """What was taken for the claim may be an option that does not exist."""
    if claim == "-h":
        say(context.get_help())
        raise typer.Exit
    if claim is None or (claim.startswith("--") and claim[2:].replace("-", "").isalpha()):
        cause = "there is no claim" if claim is None else f"there is no option `{claim}`"
        raise InputError(cause, None, 'Give one claim in quotes, such as "exp(x) >= 1 + x"; see --help.')
    return claim


def _answer(entry: BatchLine, settle: Callable[[BatchLine], Any]) -> Status:
    try:
        if entry.error:
            raise entry.error
        result = settle(entry)
    except InputError as error:
        warn(str(error) if entry.error else f"{entry.position}: {error}")
        say_json({"id": entry.id, "verdict": "error", "error": str(error)}, one_line=True)
        return Status.BAD_INPUT
    say_json({"id": entry.id, **result.to_json()}, one_line=True)
    return result.status


def answer_each(path: Path, settle: Callable[[BatchLine], Any]) -> Status:
    """Print one JSON object for each line. A line that cannot be read does not cost the others."""
    return worst([_answer(entry, settle) for entry in read_batch(path)])
