"""From the text of a file to its declarations. A fault in one does not hide those in the next."""

import re
from contextlib import suppress
from dataclasses import replace

from pacsym.errors import InputError, did_you_mean, raise_all

from .layout import RawLine, logical_lines
from .limits import MAX_ITEMS, MAX_NESTING
from .lines import STATEMENT, STEPS, TOP, parse_line
from .names import DeclaredNames, introduced
from .spelling import require_one_form
from .tokens import Token
from .trees import Line
from .words import RESULTS, tokens_of

BLOCKS = ("fix", "suppose", "case", "on")
_DECLARES = re.compile(rf"({'|'.join(RESULTS)}|use|notation|setting|define)\b(?!['’])")


class _Nester:
    """Gives each line the lines that belong to it."""

    def __init__(self, indented: list[tuple[int, Line]]) -> None:
        self.pending = indented[::-1]

    def next_is(self, kinds: tuple[str, ...], deeper_than: int = -1) -> bool:
        return bool(self.pending) and self.pending[-1][1].kind in kinds and self.pending[-1][0] > deeper_than

    def take(self, kinds: tuple[str, ...], deeper_than: int = -1) -> list[Line]:
        taken = []
        while self.next_is(kinds, deeper_than):
            taken.append(self.pending.pop()[1])
        return taken

    def steps(self, outer: int, depth: int = 0) -> tuple[Line, ...]:
        steps = []
        while self.next_is(STEPS, outer):
            indent, line = self.pending.pop()
            if depth > MAX_NESTING // 3:
                raise InputError(
                    f"blocks are nested more than {MAX_NESTING // 3} deep", line.position, "Use a lemma."
                )
            block = line.body[0] if line.body else line
            if block.kind in BLOCKS:  # With nothing indented under it, `fix x` lasts to the end.
                reach = indent if block.kind == "case" or line.body or self.next_is(STEPS, indent) else outer
                block = replace(block, body=self.steps(reach, depth + 1))
                line = replace(line, body=(block,)) if line.body else block
            elif line.kind == "have":
                links = tuple(self.take(("link",)))
                if len(links) > MAX_ITEMS:
                    cause = f"this chain has more than {MAX_ITEMS} links"
                    raise InputError(cause, line.position, "Split it.")
                line = replace(line, body=links or (() if line.reasons else self.steps(indent, depth + 1)))
            steps.append(line)
        return tuple(steps)

    def statement(self, indent: int, kinds: tuple[str, ...]) -> list[Line]:
        """Prose belongs to a statement only if it is indented under it."""
        lines: list[Line] = []
        while more := self.take(tuple(k for k in kinds if k != "prose")) + self.take(("prose",), indent):
            lines += more
        return lines

    def result(self, indent: int, header: Line) -> Line:
        body = self.statement(indent, STATEMENT)
        if sum(line.kind == "show" for line in body) != 1:
            raise InputError(
                f"`{header.label}` needs exactly one `show` line", header.position, "Write `show ...`."
            )
        if self.next_is(("proof",)):
            proof = self.pending.pop()[1]
            steps = self.steps(-1)
            if not self.next_is(("qed",)):
                if self.pending and not self.next_is(TOP):
                    raise self.misplaced()
                raise InputError("this proof does not end", proof.position, "Close it with `qed`.")
            body.append(replace(proof, body=(*steps, self.pending.pop()[1])))
        return replace(header, body=tuple(body))

    def misplaced(self) -> InputError:
        line = self.pending[-1][1]
        if line.kind == "link":
            return InputError("this line continues no chain", line.position, "Give it a left side.")
        remedy = "Statements go under `theorem NAME`, and steps between `proof` and `qed`."
        return InputError("this line is out of place", line.position, did_you_mean(line.text, TOP, remedy))

    def file(self) -> list[Line]:
        lines = []
        while self.pending:
            if not self.next_is(TOP):
                raise self.misplaced()
            indent, line = self.pending.pop()
            if line.kind in RESULTS:
                line = self.result(indent, line)
            elif line.kind == "setting":
                line = replace(line, body=tuple(self.statement(indent, ("given", "let"))))
            elif line.kind == "table":
                line = replace(line, body=tuple(self.take(("row", "column"))))
            lines.append(line)
        return lines


def _declaration(raws: list[RawLine], scanned: dict[int, list[Token]], whole: set[str]) -> list[Line]:
    """With the prose, the headings and the tables that follow it."""
    tokens = {id(raw): scanned.get(id(raw)) or tokens_of(raw) for raw in raws if not raw.prose}
    names = DeclaredNames(list(tokens.values()), whole)

    def line(raw: RawLine) -> Line:
        if raw.prose:
            return Line("prose", raw.text, position=raw.position(), text=raw.text)
        return parse_line(raw, tokens[id(raw)], names)

    return _Nester([(raw.indent, line(raw)) for raw in raws]).file()


def parse(text: str, file: str, errors: list[InputError] | None = None) -> list[Line]:
    """The declarations of a `.pac` file. Given a list of `errors`, it adds to that and raises none of theirs.

    A result with a fault is then left out. So is all that follows any other declaration with a fault."""
    groups: list[list[RawLine]] = [[]]
    scanned, whole, lines, faults = {}, set[str](), list[Line](), list[InputError]()
    raws = logical_lines(text, file)
    require_one_form((raw.written, raw.position()) for raw in raws if not raw.prose)
    for raw in raws:
        groups += [[]] if not raw.prose and _DECLARES.match(raw.text) else []
        groups[-1].append(raw)
        with suppress(InputError):  # It is raised again in its turn.
            scanned[id(raw)] = tokens = [] if raw.prose else tokens_of(raw)
            whole.update(t.text for t in tokens if tokens[0].kind in ("given", "notation"))
            whole.update(introduced(tokens))
    is_sound = True
    for group in groups:
        try:
            lines += _declaration(group, scanned, whole) * is_sound
        except InputError as error:
            faults.append(error)
            is_sound = is_sound and group[0].text.startswith(RESULTS)
    if errors is None:
        raise_all(faults)
    else:
        errors += faults
    return lines
