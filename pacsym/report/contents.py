"""From an outline and its verdicts to a document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from pacsym.checking.checked import NEEDS, Checked
from pacsym.checking.targets import is_paper
from pacsym.checking.verification import Verification
from pacsym.language.modules import Module
from pacsym.language.statements import Result
from pacsym.language.visibility import find
from pacsym.printing.latex_names import placeholders
from pacsym.printing.text import show_node
from pacsym.results import Status
from pacsym.syntax.trees import Line, Node, needed

from . import verdicts
from .document import Block, Clause, Code, Document, Exhibit, Heading, Prose, Text
from .links import link_rows
from .outline import LEVELS, Item, in_order, in_words
from .proofs import fault, proof_rows
from .sequences import sequences
from .statements import definition, nodes_in, shared_lines, statement
from .tables import table
from .writer import KINDS, Writer, listed

#: Definitions that no reader needs to be shown.
_FAMILIAR = ("abs", "min", "max", "cosh", "sinh", "tanh", "floor", "ceil", "pow", "rpow")


def _labels(results: Sequence[Result]) -> dict[Result, str]:
    """`pac:NAME`, which no edit elsewhere changes. A second result of one name gets a number as well."""
    labels: dict[Result, str] = {}
    seen: dict[str, int] = {}
    for result in results:
        name = re.sub(r"[^A-Za-z0-9_]", lambda match: f"-{ord(match[0]):x}-", result.name)
        seen[name] = seen.get(name, 0) + 1
        labels[result] = f"pac:{name}" + (f":{seen[name]}" if seen[name] > 1 else "")
    return labels


def _lines(item: Item) -> list[Line]:
    """The item's line, and what it takes from its settings."""
    return [item.line, *(shared_lines(item.result) if item.result else ())]


def _definitions(shown: Sequence[Item]) -> list[Item]:
    """The definitions that the items need and do not hold."""
    lines = [line for item in shown for line in _lines(item)]
    present, modules = set(map(id, lines)), in_order(item.module for item in shown)
    known = [Item(line, module) for module in modules for line in module.lines if line.kind == "define"]
    wanted = set(map(id, needed([item.line for item in known], nodes_in(lines)))) - present
    return [item for item in known if id(item.line) in wanted and item.line.label not in _FAMILIAR]


def _cited(
    shown: Sequence[Item], checked: Mapping[str, Checked], modules: Mapping[Path, Module]
) -> list[Item]:
    """What the proofs cite by name, and anything beneath them that is not proved."""
    own = [item.result for item in shown if item.result]
    found: dict[Result, None] = {}
    for result in own:
        names = [reason.text for line in result.syntax.walk() for reason in line.reasons]
        if (one := checked.get(result.key)) is not None:
            names += [*one.assumed, *one.unproved, *(name for step in one.steps for name in step.found)]
        found |= dict.fromkeys(filter(None, (find(result.visible, name) for name in names)))
    kept = [
        result for result in found if result not in own and (result.kind == "axiom" or result.key in checked)
    ]
    return [Item(result.syntax, modules[result.path], result) for result in kept]


def _without_proof(item: Item) -> Item:
    return replace(item, line=replace(item.line, body=tuple(x for x in item.line.body if x.kind != "proof")))


def _entry(result: Result, checked: Checked | None, writer: Writer, cited: bool) -> Exhibit:
    entry = Exhibit(
        kind=KINDS[result.kind],
        name=result.name,
        label=writer.labels[result],
        title=writer.prose(result.title) if result.title else (),
        verdict="axiom" if result.kind == "axiom" else "assumed",
        clauses=statement(result, checked.axioms if checked is not None else (), writer),
        checked=checked,
        cited=cited,
    )
    if checked is None or result.kind in ("axiom", "assume") and checked.verdict in ("proved", "conditional"):
        return entry
    beneath = filter(None, (find(result.visible, name) for name in (*checked.uses, *checked.axioms)))
    sentences = [writer.prose(line) for line in checked.message.splitlines()]
    unrefuted = result.kind == "erratum" and checked.status != Status.AS_EXPECTED
    warning = Clause("", (f"Its file expects this claim to be refuted, but it is {checked.verdict}.",))
    remarks = [Clause("", writer.prose(checked.remark))] * bool(checked.remark)
    remarks += [Clause("", (NEEDS,), notes=tuple((Code(x),) for x in checked.needs))] * bool(checked.needs)
    rows = link_rows if result.root else proof_rows
    return replace(
        entry,
        verdict=checked.verdict,
        clauses=(*entry.clauses, *remarks, *[warning] * unrefuted),
        proof=() if result.kind in ("axiom", "assume") else rows(result, checked, writer),
        fault=fault(checked.verdict, sentences, checked.counterexample, writer)
        if checked.verdict != "proved" and (sentences or not result.root)
        else None,
        checks=verdicts.checks(checked, result.path.name, writer),
        rests_on=tuple(writer.labels[other] for other in beneath if other in writer.labels),
    )


def _block(item: Item, checked: Mapping[str, Checked], labels: Mapping[Result, str], cited: bool) -> Block:
    line, place = item.line, item.result or item.module
    notation = item.result.clear_notation if item.result else place.notation
    writer = Writer(notation, place.visible, labels, sequences(_lines(item), notation))
    if item.result:
        return _entry(item.result, checked.get(item.result.key), writer, cited)
    if line.kind in LEVELS:  # A heading holds no link: it is one itself, in the table of contents.
        return Heading(
            LEVELS[line.kind], replace(writer, labels={}).prose(line.label), line.label.replace("`", "")
        )
    if line.kind == "table":
        return table(line, item.module, writer)
    return Prose(writer.prose(line.label)) if line.kind == "prose" else definition(line, item.module, writer)


def _legend(items: Sequence[Item], writer: Writer) -> tuple[Text, ...]:
    """Which name of the files each piece of notation stands for."""
    used: dict[tuple[str, str], None] = {}
    for result in (item.result for item in items if item.result):
        nodes = nodes_in([result.syntax, *shared_lines(result)])
        names = {part.text for node in nodes for part in node.walk()}
        used |= dict.fromkeys(pair for pair in result.clear_notation.items() if pair[0] in names)
    entries = []
    for name, text in used:
        arguments = [Node("name", f"x_{place}") for place in sorted(placeholders(text))]
        node = Node("call", "", (Node("name", name), *arguments)) if arguments else Node("name", name)
        entries.append((replace(writer, notation={name: text}).inline(node), " for ", Code(show_node(node))))
    return (("Notation: ", *listed(entries), "."),) if entries else ()


def _numbered(blocks: Sequence[Block], by_chapter: bool) -> Iterator[Block]:
    """With the numbers that LaTeX would give."""
    chapter = section = count = 0
    for block in blocks:
        if isinstance(block, Heading) and (block.level == 1 or not chapter):
            chapter, section, count = chapter + 1, 0, 0 if by_chapter else count
            block = replace(block, level=1, number=str(chapter))
        elif isinstance(block, Heading):
            section += 1
            block = replace(block, number=f"{chapter}.{section}")
        elif isinstance(block, Exhibit):
            count += 1
            block = replace(block, number=f"{chapter}.{count}" if by_chapter else str(count))
        yield block


def _subject(shown: Sequence[Item]) -> str:
    """A lone result's title, or else that of the file which the others lead up to.

    A title with a year in it cites a source, and does not say what the result is about.
    """
    stated = [item for item in shown if item.result] or shown
    modules = list(dict.fromkeys(item.module for item in stated))
    used = in_order(other for module in modules for other in module.uses)
    main, *others = [module for module in modules if module not in used]
    chapters = [line.label for line in main.lines if line.kind == "chapter"]
    chapter = chapters[0] if len(chapters) == 1 else ""
    if is_paper(main.path):
        return f"The proofs of {main.path.name}"
    if len(stated) == 1 and (result := stated[0].result):
        is_citation = chapter and re.search(r"\b(19|20)\d\d\b", result.title)
        return chapter if is_citation else result.title or chapter or in_words(result.name)
    return (chapter or in_words(main.path.stem)) + (", and other results" if others else "")


def _titled(shown: list[Item], library: bool) -> tuple[Item, list[Item]]:
    """The title as a heading, and the rest. A lone chapter gives its title, and its sections move up."""
    first, chapters = shown[0], [item for item in shown if item.line.kind == "chapter"]
    if len(chapters) == 1 and chapters[0] is first and not library:
        return first, shown[1:]
    return Item(Line("chapter", "The pacsym library" if library else _subject(shown)), first.module), shown


def document(
    shown: list[Item],
    verification: Verification,
    modules: Mapping[Path, Module],
    library: bool,
    fragment: bool,
) -> Document:
    """A fragment leaves out what its proofs cite, so that two fragments never define one label."""
    checked = {one.key: one for one in verification.results}
    title, body = _titled(shown, library)
    chapters = sum(item.line.kind == "chapter" for item in body)
    if not chapters:
        body = [
            replace(i, line=replace(i.line, kind="chapter")) if i.line.kind == "section" else i for i in body
        ]
    cited = [] if fragment else _cited(shown, checked, modules)
    for name, extra in (
        ("Definitions", _definitions([*shown, *map(_without_proof, cited)])),
        ("Results cited", cited),
    ):
        body = [*body, Item(Line("chapter", name), title.module), *extra] if extra else body
    labels = _labels([item.result for item in body if item.result])
    only_cited = {item.result for item in cited}
    long = chapters > 1 and not fragment
    blocks = tuple(
        _numbered([_block(item, checked, labels, item.result in only_cited) for item in body], long)
    )
    entries = [block for block in blocks if isinstance(block, Exhibit)]
    writer = Writer(title.module.notation, {result.name: result for result in labels}, labels)
    return Document(
        title=replace(writer, visible={}, labels={}).prose(title.line.label),
        plain_title=title.line.label.replace("`", ""),
        summary=verdicts.summary(entries),
        blocks=blocks,
        trusted=(
            *verdicts.trusted(entries, writer, sum(r.recorded for r in verification)),
            *_legend(body, writer),
        ),
        long=long,
        fragment=fragment,
        version=version("pacsym"),
    )
