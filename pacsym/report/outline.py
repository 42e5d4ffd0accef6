"""Which lines of which files a report shows, and in what order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pacsym.language.modules import AXIOM_FILES, IMPLICIT, Module
from pacsym.language.statements import Result
from pacsym.syntax.trees import Line

from .writer import paragraphs

LEVELS = {"chapter": 1, "section": 2}


@dataclass(frozen=True)
class Item:
    """A top-level line. A heading that the report adds borrows the module of its neighbour."""

    line: Line
    module: Module
    result: Result | None = None


def in_order(modules: Iterable[Module]) -> list[Module]:
    """The modules and all that they use, each after what it uses."""
    seen: dict[Module, None] = {}

    def visit(module: Module) -> None:
        if module not in seen:
            for used in module.uses:
                visit(used)
            seen[module] = None

    for module in modules:
        visit(module)
    return list(seen)


def _rank(module: Module) -> tuple[int, int]:
    """The axioms, the foundations, the library from its simplest files up, and then the user's as given."""
    if not module.in_library:
        return 3, 0
    return (0 if module.path in AXIOM_FILES else 1 if module.path == IMPLICIT else 2), len(module.visible)


def items(module: Module) -> list[Item]:
    results = {id(result.syntax): result for result in module.results}
    lines = [line for line in paragraphs(module.lines) if line.kind not in ("use", "notation")]
    return [Item(line, module, results.get(id(line))) for line in lines]


def with_introduction(item: Item, among: Sequence[Item]) -> list[Item]:
    """The item, after the prose that leads up to it."""
    before = among[: next(place for place, other in enumerate(among) if other is item)]
    return [*reversed(list(takewhile(lambda other: other.line.kind == "prose", reversed(before)))), item]


def _about_settings(result: Result, module: Module) -> Iterator[Item]:
    """The prose that introduces each setting that the result takes a hypothesis from."""
    given = {id(hypothesis.line) for hypothesis in result.hypotheses}
    for among in map(items, in_order([module])):
        for item in among:
            if item.line.kind == "setting" and not given.isdisjoint(map(id, item.line.body)):
                yield from with_introduction(item, among)[:-1]


def in_words(name: str) -> str:
    """The name of a file or a result, as a heading."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def _chapter(module: Module) -> list[Item]:
    """The file's items, under a chapter of its own if it opens none."""
    found = items(module) if module.path != IMPLICIT or module.results else []  # It only gathers others.
    first = next((item for item in found if item.line.kind != "prose"), None)
    if first and first.line.kind == "chapter":
        return [first, *(item for item in found if item is not first)]
    return [Item(Line("chapter", in_words(module.path.stem)), module), *found] if first else []


def _gather_errata(chapters: list[list[Item]]) -> Iterator[Item]:
    """Errata move to a last chapter, each under the title of the one that it came from."""
    errata: list[Item] = []
    for chapter in filter(None, chapters):
        kinds = {item.result.kind for item in chapter if item.result}
        own = [item for item in chapter if item.line.kind == "erratum"]
        moved = (
            chapter[1:] if kinds == {"erratum"} else [i for e in own for i in with_introduction(e, chapter)]
        )
        if moved and chapter[0].line.label != "Errata":
            errata.append(chapter[0])
        errata += moved
        gone = set(map(id, moved))
        yield from (item for item in chapter if id(item) not in gone)
    if errata:
        yield Item(Line("chapter", "Errata"), errata[0].module)
    for item in errata:
        yield Item(Line("section", item.line.label), item.module) if item.line.kind == "chapter" else item


def _tidied(found: Iterable[Item]) -> list[Item]:
    """Without headings that have nothing under them, or that repeat the chapter they are in."""
    kept: list[Item] = []
    pending: list[Item] = []
    chapter = None
    for item in found:
        if level := LEVELS.get(item.line.kind):
            pending = [*(other for other in pending if LEVELS[other.line.kind] < level), item]
            continue
        if pending and pending[0].line.kind == "chapter":
            pending, chapter = pending[pending[0].line == chapter :], pending[0].line
        kept += [*pending, item]
        pending = []
    return kept


def outline(whole: Sequence[Module], results: Sequence[Result], modules: Mapping[Path, Module]) -> list[Item]:
    """The `whole` files, and then each of the `results` that they do not hold."""
    files = [module for module in in_order(sorted(whole, key=_rank)) if module in whole]
    found = list(
        _gather_errata(list(map(_chapter, files))) if len(files) > 1 else [i for m in files for i in items(m)]
    )
    homes = {result: module for module in modules.values() for result in module.results}
    single = [result for result in results if homes[result] not in files]
    if single and any(item.line.kind in LEVELS for item in found):
        found.append(Item(Line("chapter", "Further results"), homes[single[0]]))
    for result in single:
        among = items(homes[result])
        said = {item.line.position for item in found}
        found += [i for i in _about_settings(result, homes[result]) if i.line.position not in said]
        found += with_introduction(next(item for item in among if item.result is result), among)
    return _tidied(found)
