"""`pacsym.report`."""

import html
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pacsym import files
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.checking.targets import resolve
from pacsym.checking.verification import Verification
from pacsym.errors import InputError, Position
from pacsym.results import Outcome, Status, Verdict

from .contents import document
from .document import Document
from .outline import outline
from .pdf import TexFailed, compile_pdf
from .rendering import check_templates, render

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class Report(Outcome):
    text: str  # the LaTeX or the HTML
    path: Path | None  # where it was written
    verification: Verification
    document: Document

    JSON = "*verification *_written"

    @property
    def verdict(self) -> Verdict:
        return self.verification.verdict

    @property
    def status(self) -> Status:
        return self.verification.status

    def _written(self) -> dict[str, object]:
        return {"output": self.path} if self.path else {"text": self.text}

    def _repr_html_(self) -> str:
        """In a frame of its own, so that its styles leave the notebook alone."""
        page = render(replace(self.document, fragment=False), "html")
        return (
            f'<iframe sandbox style="width:100%;height:40em;border:0" srcdoc="{html.escape(page)}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<report on {self.document.plain_title}: {self.verdict}>"

    def __str__(self) -> str:
        if self.path is None:
            return self.text
        return " ".join([f"Wrote {self.path}.", *map(str, self.document.summary)])


def _format(path: Path | None, fragment: bool, force: bool) -> str:
    if path is None:
        return "tex"
    suffix, where = path.suffix.lower().removeprefix("."), Position(str(path))
    if suffix not in ("tex", "pdf", "html"):
        raise InputError("the name does not say what to write", where, "End it in .tex, .pdf or .html.")
    if fragment and suffix != "tex":
        raise InputError(
            "a fragment is LaTeX, for `\\input`", where, "End the name in .tex, or drop --fragment."
        )
    files.require_writable(path, force)
    return suffix


def _pdf(source: str, path: Path) -> bytes:
    """If TeX fails, the source is left beside `path`, over nothing that is there."""
    try:
        return compile_pdf(source).pdf
    except TexFailed as failure:
        cause, remedy = failure.args
    for kept in (path.with_suffix(suffix) for suffix in (".tex", *(f".{n}.tex" for n in range(2, 100)))):
        with suppress(InputError):
            files.write(kept, source)
            remedy += f". The LaTeX is in {kept}"
            break
    raise InputError(cause, Position(str(path)), f"{remedy}. A report in .html needs no TeX.")


def report(
    *targets: PathLike,
    all: bool = False,
    output: PathLike | None = None,
    fragment: bool = False,
    templates: PathLike | None = None,
    force: bool = False,
    dps: int = 50,
    cache: bool = True,
    progress: Callable[[int, int, str], None] | None = None,
) -> Report:
    """Check theorems, and write them up with their proofs and verdicts, failed or not.

    Each target is a library name, a file, `FILE:NAME` or a folder. The suffix of `output` is `.tex`,
    `.pdf` or `.html`; without `output`, nothing is written and `.text` holds the LaTeX.
    """
    path, folder = (None if given is None else Path(given) for given in (output, templates))
    suffix = _format(path, fragment, force)
    if folder:
        check_templates(folder)
    options = Options(dps=dps, cache=cache)
    sources, chosen = Sources(options), resolve(targets, all)
    results = sources.results(chosen)
    whole = [sources.load(target.path) for target in chosen if not target.name]
    shown = outline(whole, results, sources.modules)
    verification = Checker(options).check(results, progress=progress)
    contents = document(shown, verification, sources.modules, all and not targets, fragment)
    text = render(contents, "html" if suffix == "html" else "tex", folder)
    if path:
        files.write(path, _pdf(text, path) if suffix == "pdf" else text, force)
    return Report(text, path, verification, contents)
