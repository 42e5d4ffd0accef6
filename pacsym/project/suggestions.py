"""The citations that the search found: shown, or written into the author's file."""

from collections.abc import Iterator
from pathlib import Path

from pacsym import files
from pacsym.checking.checked import Checked, CheckedStep
from pacsym.checking.checker import Checker
from pacsym.checking.layout import counted, short_path
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.checking.verification import Verification
from pacsym.errors import InputError, Position
from pacsym.language.visibility import HIDDEN
from pacsym.resources import DERIVATIONS
from pacsym.syntax.layout import appended
from pacsym.syntax.trees import Line


def _citable(step: CheckedStep) -> list[str]:
    return [name for name in step.found if not name.startswith(HIDDEN)]


def suggestions(verification: Verification) -> Iterator[str]:
    for result in verification.requested:
        for step in result.steps:
            if names := _citable(step):
                place = f"{short_path(step.file or result.file)}:{step.line}"
                yield f"{place}: {'%pac ' * (result.kind == 'proof')}by {', '.join([*step.by, *names])}"


def _takes_reasons(line: Line) -> bool:
    is_claim = line.kind in ("have", "link", "show", "conclude", "obtain") and bool(
        line.nodes or line.reasons
    )
    return is_claim and all(inner.kind == "link" for inner in line.body)


def citation_at_end(line: Line, step: CheckedStep) -> str:
    """What to add to the step's line, if anything."""
    if step.reading or not (_citable(step) and _takes_reasons(line) and line.text == step.text):
        return ""
    return (", " if step.by else "  by ") + ", ".join(_citable(step))


def _verdicts(results: list[Checked]) -> dict[str, list[str]]:
    return {result.name: [result.verdict, *(step.verdict for step in result.steps)] for result in results}


def _fix(path: Path, checked: list[Checked], options: Options) -> int:
    """Nothing is written unless the new text gets the same verdicts, and the file is as it was."""
    saved = path.read_bytes()
    text, names = saved.decode(), {result.name for result in checked}
    lines = {
        line.position.line: line
        for result in Sources(options).load(path, text).results
        for line in result.syntax.walk()
        if _takes_reasons(line)
    }
    endings = {
        step.line: ending
        for result in checked
        for step in result.steps
        if step.line in lines and (ending := citation_at_end(lines[step.line], step))
    }
    if endings:
        text = appended(text, endings)
        again = Checker(options).check(
            [r for r in Sources(options).load(path, text).results if r.name in names]
        )
        if _verdicts(list(again.requested)) != _verdicts(checked) or path.read_bytes() != saved:
            cause = "with the citations written in, the file would not get the same verdicts"
            raise InputError(cause, Position(str(path)), "It is unchanged. `--suggest` prints the citations.")
        files.write(path, text, force=True)
    return len(endings)


def fix(verification: Verification, options: Options) -> Iterator[str]:
    """Write them into the files of the results that were asked for, but never into the library or a paper."""
    for file in dict.fromkeys(result.file for result in verification.requested):
        own = [result for result in verification.requested if result.file == file]
        if own[0].kind == "proof":
            yield f"{short_path(file)}: a paper is never edited. Put a citation above its display."
        elif not Path(file).is_relative_to(DERIVATIONS) and (count := _fix(Path(file), own, options)):
            yield f"{short_path(file)}: wrote the citations of {counted(count, 'step')}."
