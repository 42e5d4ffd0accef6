"""The proofs of a document, each with the declarations that reach it and the formulas in it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pacsym.errors import InputError, Position

from .chains import Parts, Sides, chains_of
from .commands import DEFINING, DISPLAYS, SYNONYMS
from .parts import parts_of
from .pieces import DIRECTIVE, MISSING, PARAGRAPH, UNKNOWN, Piece, Stream, Unclosed, spelled

_THEOREMS = re.compile(r"(?i)(theorem|thm|lem(ma)?|prop(osition)?|cor(ollary)?|claim|fact|restatable)\*?")
_ASIDES = re.compile(r"(?i)rem|rmk|note|example|comment")
_DEFINITIONS = re.compile(r"(?i)def|notation")
_PROOFS = re.compile(r"(?i).*proof.*|pr?f\*?")
_DECLARES_THEOREM = (
    r"\newtheorem",
    r"\declaretheorem",
    r"\spnewtheorem",
    r"\newtcbtheorem",
    r"\newmdtheoremenv",
)
_CLOSERS = {r"\[": r"\]", r"\(": r"\)", **{rf"\begin{{{name}}}": rf"\end{{{name}}} " for name in DISPLAYS}}
_DEFINES = frozenset({":", r"\overset", r"\stackrel", *(x for x in SYNONYMS if SYNONYMS[x][0] in ":=")})
_FOR_A_DISPLAY = re.compile(rf"{DIRECTIVE}\s*(by|assume|skip)\b")


@dataclass(eq=False)
class Formula:
    pieces: list[Piece]
    is_display: bool
    is_one_line: bool  # whether its rows are, as in `multline`

    @property
    def printed(self) -> list[Piece]:
        return [piece for piece in self.pieces if not is_directive(piece)]

    @cached_property
    def parts(self) -> Parts:
        """None, if it cannot be read."""
        with suppress(InputError):
            return parts_of(self.printed)
        return ()

    @cached_property
    def definitions(self) -> list[Sides]:
        may_define = not _DEFINES.isdisjoint(piece.text for piece in self.pieces)
        chains = chains_of(self.parts) if may_define else []
        return [link for chain in chains for link in chain.links() if link.sign.text in DEFINING]


class Section(NamedTuple):
    """An environment within a proof, at whose end its declarations lapse."""

    items: list["Item"]


#: A piece is a `%pac` line, or says what is missing.
Item = Piece | Formula | Section


@dataclass
class Passage:
    """A proof."""

    position: Position
    title: str
    label: str  # of its theorem
    afar: list[Item]  # the declarations and definitions of the environments around it
    near: list[Item]  # all that its theorem holds
    items: list[Item] = field(default_factory=list)


@dataclass
class _Frame:
    name: str
    items: list[Item] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    passage: Passage | None = None


def is_directive(item: Item) -> bool:
    return isinstance(item, Piece) and item.text.startswith(DIRECTIVE)


def declarations_in(items: Iterable[Item], deeply: bool = False) -> Iterator[Piece]:
    """The `%pac` lines that are not for one display."""
    for item in items:
        if isinstance(item, Piece):
            yield from [item] * (is_directive(item) and not _FOR_A_DISPLAY.match(item.text))
        elif deeply:
            yield from declarations_in(item.items if isinstance(item, Section) else item.pieces, True)


def formulas_in(items: Iterable[Item]) -> Iterator[Formula]:
    for item in items:
        if not isinstance(item, Piece):
            yield from formulas_in(item.items) if isinstance(item, Section) else [item]


def _lasting(items: list[Item]) -> list[Item]:
    """The declarations and the definitions among them."""
    return [x for x in items if (x.definitions if isinstance(x, Formula) else any(declarations_in([x])))]


class Walker(Stream):
    """If a document has no `proof`, its whole text is one."""

    def __init__(self, pieces: list[Piece]) -> None:
        super().__init__(pieces)
        self.passages, self.missing = list[Passage](), list[Piece]()
        self._frames, self._theorems = [_Frame("")], set[str]()
        self._stated: dict[str, _Frame] = {}  # by their labels, and the commands that restate them
        self._last: _Frame | None = None  # the theorem that awaits its proof
        self._in_body = not any(piece.text == r"\begin{document}" for piece in pieces)
        while self.pending and (piece := self.pending.pop()).text != r"\end{document} ":
            try:
                if piece.text[0] in "\\$%":
                    self._read(piece)
            except Unclosed as unclosed:
                self.pending += reversed(unclosed.args[0])
        if not self.passages and pieces:
            items = [item for frame in self._frames for item in frame.items]
            self.passages = [Passage(pieces[0].position, "", "", [], [], items)]

    def _read(self, piece: Piece) -> None:
        text = piece.text
        if text.startswith(UNKNOWN):  # In prose, a macro that cannot be read hides no link.
            return
        if text.startswith(MISSING) and not any(frame.passage for frame in self._frames):
            self.missing += [piece] * self._in_body
        elif text.startswith((DIRECTIVE, MISSING)):
            self._frames[-1].items.append(piece)
        elif text in _DECLARES_THEOREM:
            self.take("*")
            self.optional()
            self._theorems.add(spelled(self.argument()))
        elif text == r"\begin{document}":
            self._in_body = True
        elif not self._in_body:
            return
        elif text == "$" or text in _CLOSERS:
            self._formula(piece)
        elif text.startswith(r"\begin{"):
            self._begin(text[7:-1], piece)
        elif text.startswith(r"\end{"):
            while any(frame.name == text[5:-2] for frame in self._frames[1:]) and self._end() != text[5:-2]:
                pass
        elif text == r"\label":
            self._frames[-1].labels.append(spelled(self.argument()))
        elif text in self._stated:
            self._last = self._stated[text]

    def _formula(self, opening: Piece) -> None:
        """One that is not closed ends with its paragraph or its proof."""
        is_double = opening.text == "$" and bool(self.pending) and self.pending[-1].text == "$"
        del self.pending[len(self.pending) - is_double :]
        pieces, depth, closer = [opening], 0, _CLOSERS.get(opening.text, "$")
        ends = {rf"\end{{{frame.name}}} " for frame in self._frames} | {r"\end{document} "}
        ends |= {PARAGRAPH} if closer in ("$", r"\)") else set()
        while self.pending and self.pending[-1].text not in ends:
            if (piece := self.pending.pop()).text == closer and (depth <= 0 or closer != "$"):
                if is_double:
                    self.take("$")
                break
            depth += (piece.text == "{") - (piece.text == "}")
            pieces.append(piece)
        else:
            pieces.append(opening.saying(f"{MISSING}this formula is not closed"))
        is_display = is_double or opening.text not in ("$", r"\(")
        inside = pieces[not opening.text.startswith(r"\begin") :]
        self._frames[-1].items.append(Formula(inside, is_display, "multline" in opening.text))

    def _is_theorem(self, name: str) -> bool:
        return name in self._theorems or bool(_THEOREMS.fullmatch(name))

    def _begin(self, name: str, piece: Piece) -> None:
        frame = _Frame(name)
        if name == "restatable":
            _, _, command = self.optional(), self.argument(), spelled(self.argument())
            self._stated[f"\\{command}"] = frame
        outer = self._frames[-1]
        if _PROOFS.fullmatch(name):
            title = spelled(self.optional() or [])
            named = [
                self._stated[label] for label in re.findall(r"ref\{(.*?)\}", title) if label in self._stated
            ]
            is_same = outer.passage and not outer.items  # An environment of the author's is made of `proof`.
            theorem = named[0] if named else self._last or _Frame("")
            afar = [item for around in self._frames for item in _lasting(around.items)]
            frame.passage = Passage(piece.position, title, "".join(theorem.labels[:1]), afar, theorem.items)
            if outer.passage and is_same and not named:
                frame.passage.near, frame.passage.label = outer.passage.near, outer.passage.label
            frame.items, self._last = frame.passage.items, None
            self.passages.append(frame.passage)
        self._frames.append(frame)

    def _end(self) -> str:
        frame, outer = self._frames.pop(), self._frames[-1]
        if _DEFINITIONS.match(frame.name):
            outer.items += [replace(x, is_display=False) for x in formulas_in(frame.items) if x.definitions]
        elif self._is_theorem(frame.name) and not frame.passage:
            self._stated |= dict.fromkeys(frame.labels, frame)
            self._last = self._last if _ASIDES.match(frame.name) else frame
        elif not frame.passage:
            outer.items += [Section(frame.items)] if any(declarations_in(frame.items)) else frame.items
            outer.labels += frame.labels
        return frame.name
