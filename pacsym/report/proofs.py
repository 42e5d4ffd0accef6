"""Proofs as rows, each with its reasons and the verdict on it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacsym.checking.checked import Checked, CheckedStep
from pacsym.language.statements import Result
from pacsym.printing.latex import RELATIONS
from pacsym.printing.latex_layout import Break, Math, row
from pacsym.printing.text import SUM
from pacsym.results import Counterexample
from pacsym.syntax.trees import Line, Node

from .document import Fault, Row, Span, Tall, Text
from .writer import Writer, listed, paragraphs


def _in_notation(sentence: str, writer: Writer) -> Iterator[Span]:
    """Each variable that is given a value looks as it does in the statement. A paper's are spelled out."""
    names = {spelling: name for name, spelling in writer.notation.items()}
    named = "|".join([*map(re.escape, names), r"[^\W\d][\w']*"])
    for span in writer.prose(sentence):
        if not isinstance(span, str):
            yield span
            continue
        for place, piece in enumerate(re.split(rf"(?<=[ (])({named}) = ", span)):
            yield row(writer.inline(Node("name", names.get(piece, piece))), "=", "{}") if place % 2 else piece


def fault(verdict: str, sentences: Iterable[Text], example: Counterexample | None, writer: Writer) -> Fault:
    lines = filter(None, map(str.strip, example.text.splitlines() if example else []))
    return Fault(verdict, tuple(sentences), tuple(tuple(_in_notation(line, writer)) for line in lines))


def step_fault(step: CheckedStep, writer: Writer) -> Fault:
    message = f"Line {step.line}: {step.message.rstrip('.') or 'this step was not proved'}."
    sentences = [writer.prose(sentence) for sentence in (message, *step.details)]
    if step.goal and not step.counterexample:
        sentences.append(("Left to prove: ", *writer.quoted(step.goal), "."))
    return fault(step.verdict, sentences, step.counterexample, writer)


def side(node: Node, writer: Writer) -> Math:
    return writer.setter().at(SUM, node)


def link_formula(relations: list[str], sides: tuple[Node, ...], writer: Writer) -> Math:
    """Each side after its relation."""
    shown = [*(side(node, writer) for node in sides[:-1]), writer.setter().last_side(sides[-1])]
    pairs = [row(Break(2), RELATIONS[r], own) for r, own in zip(relations, shown, strict=True)]
    return row("{}", Math(row(*pairs).parts[1:]))


def _indeed(rows: list[Row]) -> list[Row]:
    """The proof of a step, set off from the step itself."""
    if rows and rows[0].text and not rows[0].tag:
        return [replace(rows[0], text=("Indeed. ", *rows[0].text)), *rows[1:]]
    return [Row(rows[0].depth, text=("Indeed:",)), *rows] if rows else []


class _ProofWriter:
    def __init__(self, result: Result, checked: Checked, writer: Writer) -> None:
        self.writer = writer
        self.unshown = {step.line: step for step in checked.steps}
        lines = [*result.syntax.walk(), *(hypothesis.line for hypothesis in result.hypotheses)]
        self.tags = {
            line.label for line in lines if line.kind in ("given", "have", "obtain", "suppose", "case")
        }

    def reasons(self, line: Line) -> Text:
        """The author's, and then those that the search found."""
        step = self.unshown.get(line.position.line)
        names: tuple[str, ...] = step.found if step is not None else ()
        return self.writer.reasons([*line.reasons, *(Node("citation", name) for name in names)], self.tags)

    def judged(self, line: Line, plain: Row) -> Row:
        """The row with the line's reasons and verdict."""
        if line.kind not in ("on", "show", "conclude"):  # Their sentences give the reasons.
            plain = replace(plain, reasons=self.reasons(line))
        if (step := self.unshown.pop(line.position.line, None)) is None:
            return plain
        return replace(
            plain, verdict=step.verdict, fault=step_fault(step, self.writer) if step.failed else None
        )

    def rows(self, lines: Iterable[Line], depth: int = 0) -> Iterator[Row]:
        for line in paragraphs(lines):
            if line.kind == "prose":
                yield Row(depth, text=self.writer.prose(line.label))
            elif line.kind == "have" and not line.nodes:
                first, *rest = self.rows(line.body, depth)
                yield from (replace(first, tag=line.label or first.tag), *rest)
            elif line.kind == "have" and line.body and line.body[0].kind == "link":
                yield self.chain(line, depth)
            elif line.kind == "have":
                yield self.judged(line, Row(depth, line.label, formula=self.writer.display(line.nodes[0])))
                yield from _indeed(list(self.rows(line.body, depth + 1)))
            else:
                tag = line.label if line.kind in ("suppose", "case") else ""
                yield self.judged(line, Row(depth, tag, self.sentence(line)))
                yield from self.rows(line.body, depth + 1)

    def sentence(self, line: Line) -> Text:
        parts = listed((self.writer.inline(node),) for node in line.nodes if line.kind not in ("let", "show"))
        match line.kind:
            case "let":
                return "Let ", Tall(self.writer.equation(line)), "."
            case "obtain":
                tag = f"({line.label}) " if line.label else ""
                return "Take ", parts[0], f" such that {tag}", Tall(self.writer.display(line.nodes[1])), "."
            case "on":
                events = "On the event " if len(line.reasons) == 1 else "On the events "
                fixed = (", fix ", *parts) if parts else ()
                return events, *self.writer.reasons(line.reasons, self.tags), *fixed, ":"
            case "induction":
                general = (", for all ", *parts, " at once") if parts else ()
                return "Use induction on ", self.writer.inline(Node("name", line.label)), *general, "."
            case "fix" | "suppose" | "case":
                last = line.kind == "case" and line.nodes[0] == Node("name", "otherwise")
                start = ("Otherwise",) if last else (f"{line.kind.capitalize()} ", *parts)
                return *start, ":" if line.body else "."
        step, reasons = self.unshown.get(line.position.line), self.reasons(line)
        by = (" by ", *reasons) if reasons else ()
        if step is not None and step.failed:
            return "It remains to derive the claim", *by, "."
        if line.kind == "show":
            return ("By ", *reasons, ".") if reasons else ("Found automatically.",)
        return "The claim follows", *by, "."

    def chain(self, line: Line, depth: int) -> Row:
        first, links = line.nodes[0], [self.link(link, [link.label], link.nodes) for link in line.body]
        if first.kind != "compare":
            return self.judged(
                line, Row(depth, line.label, formula=side(first, self.writer), links=tuple(links))
            )
        links.insert(0, self.link(line, first.text.split(), first.children[1:]))
        return Row(depth, line.label, formula=side(first.children[0], self.writer), links=tuple(links))

    def link(self, line: Line, relations: list[str], sides: tuple[Node, ...]) -> Row:
        return self.judged(line, Row(formula=link_formula(relations, sides, self.writer)))


def proof_rows(result: Result, checked: Checked, writer: Writer) -> tuple[Row, ...]:
    proof = _ProofWriter(result, checked, writer)
    rows = list(proof.rows(result.proof.body if result.proof else [result.show]))
    if len(rows) > 1 and result.proof and result.proof.body[-2].kind == "conclude" and not rows[-1].fault:
        rows.pop()  # `conclude` has said what `qed` would.
    if not result.proof and not result.show.reasons and result.kind == "erratum":
        rows = []  # An erratum needs no proof, so nothing is missing.
    faults = [step_fault(step, writer) for step in proof.unshown.values() if step.failed]
    return (*rows, *(Row(text=("Also:",), verdict=found.verdict, fault=found) for found in faults))
