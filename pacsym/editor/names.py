"""What a name at some line stands for, and which names could stand there."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from pacsym.checking.catalogue import listings
from pacsym.checking.checked import statement
from pacsym.errors import Position
from pacsym.language.presentation import listing
from pacsym.language.scope import BUILT_IN
from pacsym.proofs.citations import WORDS
from pacsym.resources import library_files
from pacsym.results import Listing
from pacsym.syntax.lines import STATEMENT, STEPS, TOP
from pacsym.syntax.trees import Line, names_in

from .drafts import Draft

_Kind = types.CompletionItemKind
_CITING = re.compile(r"(\bby|^\s*on)\s[^()]*(\([^()]*\)[^()]*)*$")
_NAMING = ("let", "have", "given", "obtain", "case", "suppose")


def local(draft: Draft, number: int, name: str) -> Line | None:
    """The latest line above that gives a label or a variable this name."""
    if (result := draft.result_at(number)) is None:
        return None
    lines = [*(hypothesis.line for hypothesis in result.hypotheses), *result.lets, *result.syntax.walk()]
    above = [
        line for line in lines if line.position.line <= number or line.position.file != str(draft.buffer.path)
    ]
    named = [line for line in above if line.label == name and line.kind in _NAMING]
    bound = [line for line in above if line.kind in ("fix", "obtain", "on") and name in _bound(line)]
    is_variable = name in result.scope.locals
    given = [line for line in above if is_variable and line.kind == "given" and name in names_in(line.nodes)]
    return next(iter([*named[::-1], *bound[::-1], *given]), None)


def _bound(line: Line) -> set[str]:
    return {binder.text for node in line.nodes[:1] for binder in node.children}


def declaration(draft: Draft, name: str) -> Line | None:
    """A definition or a setting that the file sees."""
    modules = (draft.module, *draft.sources.modules.values())
    lines = (line for module in modules for line in module.lines if line.kind in ("define", "setting"))
    return next((line for line in lines if line.label == name), None)


def result_named(draft: Draft, name: str) -> Listing | None:
    if name in draft.module.visible:
        return listing(draft.module.visible[name])
    return next((result for result in listings() if result.name == name), None)


def home(draft: Draft, number: int, before: str, name: str) -> Position | None:
    """Where the name is introduced."""
    if not draft.is_ours(number):
        return None
    before = before.rpartition("%pac")[2]
    if before.lstrip().startswith("use"):
        beside = draft.buffer.path.with_name(f"{name}.pac")
        if name not in draft.module.settings and (
            path := beside if beside.is_file() else library_files().get(name)
        ):
            return Position(str(path), 1)
    if line := local(draft, number, name) or declaration(draft, name):
        return line.position
    result = result_named(draft, name)
    return Position(result.file, result.line) if result else None


def as_code(text: str) -> types.MarkupContent:
    """Whatever it holds, it stays text."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return types.MarkupContent(types.MarkupKind.Markdown, f"{fence}pac\n{text}\n{fence}")


def completions(draft: Draft, number: int, before: str) -> Iterator[types.CompletionItem]:
    """The line in hand seldom parses, so what stands above it is taken from the text."""
    if not draft.is_ours(number):
        return
    before = before.rpartition("%pac")[2]
    above = "\n".join(map(draft.buffer.source, range(1, number)))
    own = re.split(r"(?m)^\s*(?:theorem|lemma|erratum)\b", above)[-1]
    if before.lstrip().startswith("use"):
        beside = {path.stem for path in draft.buffer.path.parent.glob("*.pac") if path != draft.buffer.path}
        yield from _items(_Kind.Module, *beside, *library_files(), *draft.module.settings)
    elif _CITING.search(before):
        yield from _items(_Kind.Reference, *re.findall(rf"(?m)^\s*(?:{'|'.join(_NAMING)})\s+([\w']+):", own))
        yield from _items(_Kind.Keyword, *WORDS)
        yield from map(_result_item, _citable(draft, number))
    else:
        yield from _items(_Kind.Variable, *re.findall(r"(?m)^\s*let\s+([\w']+)", own))
        yield from _items(_Kind.Function, *BUILT_IN, *draft.module.constants)
        yield from _items(
            _Kind.Keyword, *{*TOP, *STATEMENT, *STEPS, "proof", "qed", "by"} - {"prose", "axiom"}
        )


def _citable(draft: Draft, number: int) -> list[Listing]:
    around, path = draft.result_at(number), draft.buffer.path
    results = [r for r in draft.module.visible.values() if not r.in_library and r is not around]
    earlier = [listing(r) for r in results if r.path != path or r.syntax.position.line < number]
    named = {result.name: result for result in (*listings(), *earlier)}
    return [result for result in named.values() if result.kind != "erratum"]


def _items(kind: _Kind, *names: str) -> list[types.CompletionItem]:
    return [types.CompletionItem(name, kind=kind) for name in sorted(set(names))]


def _result_item(result: Listing) -> types.CompletionItem:
    return types.CompletionItem(
        result.name,
        kind=_Kind.Method,
        detail=result.title or f"{result.kind} in {Path(result.file).name}",
        documentation=as_code("\n".join(statement(result))),
    )
