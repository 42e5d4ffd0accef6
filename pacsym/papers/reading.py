"""A `.tex` file as a module."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from pacsym.errors import InputError, Position
from pacsym.language.modules import Loader, Module
from pacsym.language.statements import Result, Setting, state
from pacsym.language.visibility import Visible
from pacsym.printing.latex_names import check_notation
from pacsym.syntax.trees import Line, Node

from .directives import Directives
from .documents import Formula, Item, Passage, Walker, declarations_in, formulas_in
from .links import LinkReader, variable_constants
from .macros import Expander, Read
from .passages import PassageReader
from .pieces import Piece, pieces_of

_ROOT = re.compile(r"(?im)^%\s*!\s*tex\s+root\s*=\s*(.+?\.tex)\s*$|^\\documentclass\[(.+\.tex)\]\{subfiles")
_TRUE = Node("name", "true")


def _root(path: Path, text: str, read: Read) -> Path:
    """The main file of a part: the one that it names, or one beside or above it that takes it in."""
    named = _ROOT.search(text.replace("\r", "\n").removeprefix("\ufeff"))
    if r"\documentclass" in text and not (named and named[2]):
        return path
    if named:
        root = Path(os.path.normpath(path.parent / (named[1] or named[2])))
        if not path.resolve().is_relative_to(root.resolve().parent):
            raise InputError("the root does not lie beside this file, or above it", Position(str(path)))
        return root
    takes_in = re.compile(rf"(?m)^[^%\n]*\\(input|include)\{{([^}}]*/)?{re.escape(path.stem)}(\.tex)?\}}")
    for other in (*sorted(path.parent.glob("*.tex")), *sorted(path.parent.glob("../*.tex"))):
        with suppress(InputError):
            if r"\documentclass" in (main := read(other)) and takes_in.search(main):
                return Path(os.path.normpath(other))
    return path


def _is_before_links(item: Item) -> bool:
    return isinstance(item, Piece) or (isinstance(item, Formula) and not item.is_display)


def _notation(spellings: dict[str, str]) -> Iterator[tuple[str, str]]:
    for name, text in spellings.items():
        with suppress(InputError):
            check_notation(text)
            yield name, text.replace("{ ", "{")


class _PaperReader:
    def __init__(self, root: Path, loader: Loader) -> None:
        self.root, self.loader = root, loader
        self._opened: dict[tuple[Line, ...], tuple[Module, list[Line]]] = {}

    def result(self, passage: Passage, name: str) -> Result | None:
        """The declarations above its first display are its hypotheses."""
        directives, own = Directives(), [*declarations_in(takewhile(_is_before_links, passage.items))]
        lines = directives.read([*declarations_in([*passage.afar, *passage.near]), *own])
        later = Directives().read([*declarations_in(passage.items, True)][len(own) :])
        uses = tuple(line for line in (*lines, *later) if line.kind == "use")
        if uses not in self._opened:
            self._opened[uses] = self.loader.opened(self.root, uses)
        module, shared = self._opened[uses]
        scope = replace(module.scope, names=module.names.copy())
        lines = [*shared, *(line for line in lines if line.kind != "use")]
        with scope.names.open():
            reader = _opened(passage, Setting(scope).extended(lines), directives)
            steps = tuple(reader.lines([item for item in passage.items if item not in own]))
            if (header := _header(passage, name, steps, reader.needs())) is None:
                return None
            notation = {**dict(_notation(reader.links.spellings)), **module.notation}
            visible, defines = Visible(module.visible, self.loader), tuple(module.defines.values())
            path = Path(header.position.file).resolve()
            result = state(header, scope, lines, path, False, visible, notation, defines)
        return replace(result, root=self.root.resolve())


def _opened(passage: Passage, setting: Setting, directives: Directives) -> PassageReader:
    """One that has heard what stands above the proof. A definition above all `%pac` lines is far."""
    formulas = [formula.parts for formula in formulas_in([*passage.near, *passage.items])]
    links = LinkReader(setting, variable_constants(formulas))
    reader, is_near = PassageReader(links, directives, bool(setting.hypotheses)), False
    for item in passage.afar:
        is_near |= isinstance(item, Piece)
        for formula in formulas_in([item]):
            reader.hear(formula, is_near)
    for formula in formulas_in(passage.near):
        reader.hear(formula)
    return reader


def _header(passage: Passage, name: str, steps: tuple[Line, ...], notes: list[str]) -> Line | None:
    """It lies in the file of its first link. If it has none, it is no result."""
    first = next((line.position for step in steps for line in step.walk() if line.is_link), None)
    if first is None:
        return None
    where = passage.position if passage.position.file == first.file else first._replace(column=0)
    title = " ".join(re.sub(r"\\[A-Za-z]+|[{}~$]", " ", passage.title).split())
    body = (
        *(Line("prose", note, position=where) for note in notes),
        Line("show", nodes=(_TRUE,), position=where),
        Line("proof", body=steps, position=where),
    )
    return Line("proof", name, (Node("string", title),), body=body, position=where)


def read_paper(path: Path, text: str, loader: Loader, read: Read) -> tuple[Module, list[InputError]]:
    """As `Loader.read`. A proof with a faulty `%pac` line is left out."""
    root = _root(path, text, read)

    def own(other: Path) -> str:
        return text if other.resolve() == path.resolve() else read(other)

    walker = Walker(Expander(root.parent, own).expand(pieces_of(own(root), str(root))))
    passages = walker.passages
    if walker.missing:
        passages = [*passages, Passage(walker.missing[0].position, "", "unread", [], [], [*walker.missing])]
    module, errors, reader = Module(path.resolve(), []), list[InputError](), _PaperReader(root, loader)
    for number, passage in enumerate(passages, 1):
        stem = re.sub(r"\W", "_", passage.label, flags=re.A) or f"proof_{number}"
        name = next(x for k in count(1) if (x := stem + f"_{k}" * (k > 1)) not in module.visible)
        try:
            result = reader.result(passage, name)
        except InputError as error:
            errors += [
                InputError(error.cause, error.position or passage.position, error.remedy),
                *error.others,
            ]
            continue
        if result and (root == path or result.path == module.path):
            module.lines.append(result.syntax)
            module.results.append(result)
            module.visible[name] = result
    return module, errors
