"""From logical lines to the syntax tree."""

import re
import unicodedata
from dataclasses import replace

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import UnexpectedToken

from pacsym.errors import InputError, did_you_mean

from . import grammar
from .habits import remedy_for_habit
from .layout import RawLine, logical_lines
from .limits import MAX_ITEMS, MAX_NESTING
from .reach import require_one_reading
from .spelling import require_one_form
from .trees import Line, Node
from .typography import require_clear_signs

RESULTS = ("axiom", "assume", "theorem", "lemma", "erratum")
STEPS = ("have", "let", "obtain", "fix", "suppose", "case", "on", "induction", "conclude", "prose")
BLOCKS = ("fix", "suppose", "case", "on")
_TOP = (*RESULTS, "use", "chapter", "section", "notation", "setting", "define", "table", "prose")
_STATEMENT = ("given", "let", "show", "model", "prose")
_LABEL = re.compile(r"(?:have|given|case|suppose)\s+(([^\W\d][\w']*)\s*:)(?=\s*[^\s=])")
_DASHES = re.compile(r"(?<=\s)--|--(?=\s)")


def _syntax_error(raw: RawLine, error: UnexpectedInput) -> InputError:
    text, offset = raw.text, error.pos_in_stream or 0
    if not isinstance(error, UnexpectedToken):
        remedy = remedy_for_habit(text, offset) or "Remove or replace it."
        return InputError(f"`{text[offset]}` means nothing here", raw.position(offset), remedy)
    token, first = error.token, text.split()[0]
    if token.type == "$END":
        unclosed = sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
        remedy = "A bracket is not closed." if unclosed else "Finish the formula."
        remedy = "Is a `:` missing?" if "COLON" in error.expected and not unclosed else remedy
        return InputError("the line ends too soon", raw.position(len(text)), remedy)
    remedy = "Look for a missing operand, operator or bracket just before it."
    if token.type in ("NAME", "NUMBER", "_E", "_SUM", "_PR", "_INDICATOR") and "STAR" in error.expected:
        remedy = "Write products with `*`, and arguments in brackets: `2 * n`, `log(x)`."
    elif token.type == "IF":
        remedy = "Put brackets around `if ... then ... else ...`."
    elif token.type != "NAME" and token.isalpha() and "NAME" in error.expected:
        remedy = f"`{token}` is a word of the language, so it cannot be a name."
    if text[:offset].strip() == first and first not in (*_TOP, *_STATEMENT, *STEPS):
        remedy = did_you_mean(first, (*_TOP, *_STATEMENT, *STEPS), remedy)
    return InputError(
        f"did not expect `{token}` here", raw.position(offset), remedy_for_habit(text, offset) or remedy
    )


def _as_binders(node: Node) -> Node:
    """The left side of `->`, which the grammar reads as a term."""
    names = (node,) if node.kind == "name" else node.children
    if node.kind not in ("name", "group", "tuple") or any(name.kind != "name" for name in names):
        raise InputError("the left of `->` must be variables", node.position, "Write `(x, y) -> x + y`.")
    return Node("binders", "", tuple(replace(name, kind="binder") for name in names), node.position)


def _require_latin(name: Token, raw: RawLine) -> None:
    """Greek is spelled out by now. Other alphabets can pass for Latin, and `½` for a number."""
    for offset, character in enumerate(name, name.start_pos or 0):
        if not unicodedata.normalize("NFD", character)[0].isascii():
            cause = f"`{character}` ({unicodedata.name(character, 'unnamed').lower()}) cannot be in a name"
            raise InputError(cause, raw.position(offset), "Use Latin or Greek letters, digits, `_` and `'`.")


def _require_no_remark(difference: Tree, raw: RawLine) -> None:
    """`x > 0 -- small` would subtract `-small`."""
    left, right = (side.meta for side in difference.children if isinstance(side, Tree))
    if dashes := _DASHES.search(raw.text, left.end_pos, right.start_pos + 2):
        remedy = "Start a comment with `#`, or give prose a line of its own. For two signs, write `- -`."
        raise InputError("this `--` may start a remark, or subtract", raw.position(dashes.start()), remedy)


def _node(tree: Tree, raw: RawLine, depth: int = 0) -> Node:
    kind, position = str(tree.data), raw.position(getattr(tree.meta, "start_pos", 0))
    if depth > MAX_NESTING:
        cause = f"the formula is nested more than {MAX_NESTING} deep, or has a list of that length"
        raise InputError(cause, position, "Name its parts with `let`.")
    if kind == "sub":
        _require_no_remark(tree, raw)
    words, children = list[str](), list[Node]()
    for child in tree.children:
        if isinstance(child, Token):
            if child.type == "NAME" and not child.isascii():
                _require_latin(child, raw)
            words.append(str(child))
        elif child.data in ("relator", "closer"):
            words.append(str(child.children[0]).replace("==", "="))
        else:
            children.append(_node(child, raw, depth + max(1, len(children))))
    text = " ".join(words)
    if kind == "string":
        text = text[1:-1]
    elif kind in ("interval", "half_open"):
        kind, text = "interval", "[" + text if text else "(]"
    elif kind == "lambda":
        children[0] = _as_binders(children[0])
    elif kind == "with_probability":
        children[:2] = children[1], children[0]
    elif kind in ("member", "convex", "binder", "product_set"):  # `(a, b)` is an interval here
        first = 0 if kind in ("binder", "product_set") else 1
        children[first:] = [
            replace(c, kind="interval", text="()") if c.kind == "tuple" else c for c in children[first:]
        ]
    if any(node.kind == "interval" and len(node.children) != 2 for node in children):
        raise InputError("an interval has two ends", position, "Write `[0, 1]`.")
    require_one_reading(node := Node(kind, text, tuple(children), position))
    require_clear_signs(node)
    return node


def _group_declarations(items: tuple[Node, ...]) -> tuple[Node, ...]:
    """`a, b : real` declares both names."""
    grouped: list[Node] = []
    for item in items:
        while item.kind == "declaration" and grouped and grouped[-1].kind == "name":
            item = replace(item, children=(grouped.pop(), *item.children))
        grouped.append(item)
    return tuple(grouped)


def _obtain(line: Line) -> Line:
    """The conditions are one formula, and a label before any of them names it."""
    binders, *conditions = line.nodes
    labels = [node.children[0] for node in line.of_kind("labelled")]
    if len(labels) > 1:
        remedy = f"Remove it: `{labels[0].text}` names all the conditions."
        raise InputError("`obtain` takes one label", labels[1].position, remedy)
    *parts, formula = (node.children[1] if node.kind == "labelled" else node for node in conditions)
    for part in reversed(parts):
        formula = Node("and", "", (part, formula), part.position)
    return replace(line, label=labels[0].text if labels else "", nodes=(binders, formula))


def _line(node: Node, label: str, raw: RawLine) -> Line:
    kind, nodes, label = node.kind, node.children, label or node.text
    reasons = nodes[-1].children if nodes and nodes[-1].kind == "reasons" else ()
    nodes = nodes[:-1] if reasons else nodes
    line = Line(kind, label, nodes, reasons, (), raw.position(), " ".join(raw.written.split()))
    if kind in ("header", "heading"):
        kind, label = label.split(" ", 1)
        return replace(line, kind=kind, label=label.strip('"'))
    if kind == "have_block":
        return replace(line, kind="have", nodes=(), body=(_line(nodes[0], "", raw),))
    if kind == "on":
        return replace(line, nodes=tuple(line.of_kind("binders")), reasons=tuple(line.of_kind("citation")))
    if kind == "obtain":
        return _obtain(line)
    return replace(line, nodes=_group_declarations(nodes)) if kind == "given" else line


def _applies_a_name(node: Node) -> bool:
    """To the grammar, `G(g)` is a sort like `dist(Z)`."""
    return any(part.kind == "sort_apply" and part.text not in ("dist", "sample") for part in node.walk())


def _parse_line(raw: RawLine, lark: Lark) -> Line:
    if raw.prose:
        return Line("prose", raw.text, position=raw.position(), text=raw.text)
    readings = [(raw.text, "")]
    if match := _LABEL.match(raw.text):
        labelled = raw.text[: match.start(1)] + " " * len(match[1]) + raw.text[match.end() :], match[2]
        readings = [*readings, labelled] if raw.text.startswith("given") else [labelled]
    lines, errors = [], []
    for text, label in readings:  # `given a: ...` is a declaration if it can be one.
        try:
            lines.append(_line(_node(lark.parse(text), raw), label, raw))
        except UnexpectedInput as error:
            errors.append(error)
        if lines and not (match and any(map(_applies_a_name, lines[0].nodes[:1]))):
            break
    if not lines:
        raise _syntax_error(raw, max(errors, key=lambda error: error.pos_in_stream or 0))
    return lines[-1]


class _Nester:
    """Gives each line the lines that belong to it."""

    def __init__(self, raws: list[RawLine], lark: Lark) -> None:
        self.pending = [(raw.indent, _parse_line(raw, lark)) for raw in raws][::-1]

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
        body = self.statement(indent, _STATEMENT)
        if sum(line.kind == "show" for line in body) != 1:
            raise InputError(
                f"`{header.label}` needs exactly one `show` line", header.position, "Write `show ...`."
            )
        if self.next_is(("proof",)):
            proof = self.pending.pop()[1]
            steps = self.steps(-1)
            if not self.next_is(("qed",)):
                if self.pending and not self.next_is(_TOP):
                    raise self.misplaced()
                raise InputError("this proof does not end", proof.position, "Close it with `qed`.")
            body.append(replace(proof, body=(*steps, self.pending.pop()[1])))
        return replace(header, body=tuple(body))

    def misplaced(self) -> InputError:
        line = self.pending[-1][1]
        if line.kind == "link":
            return InputError("this line continues no chain", line.position, "Give it a left side.")
        remedy = "Statements go under `theorem NAME`, and steps between `proof` and `qed`."
        return InputError("this line is out of place", line.position, did_you_mean(line.text, _TOP, remedy))

    def file(self) -> list[Line]:
        lines = []
        while self.pending:
            if not self.next_is(_TOP):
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


def parse(text: str, file: str, lark: Lark | None = None) -> list[Line]:
    """The declarations of a `.pac` file."""
    raws = logical_lines(text, file)
    require_one_form((raw.written, raw.position()) for raw in raws if not raw.prose)
    return _Nester(raws, lark or grammar.built()).file()
