"""A formula as it is printed: arguments are attached, and what only decorates it is gone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.syntax.cursor import too_deep
from pacsym.syntax.layout import RawLine
from pacsym.syntax.limits import MAX_ITEMS, MAX_LINE_CHARACTERS, MAX_NESTING
from pacsym.syntax.tokens import FUNCTIONS

from . import commands
from .commands import ARROWS, RELATIONS, SIZES, TEXTS
from .pieces import Piece, Stream, Unclosed, spelled

SCRIPTS = ("_", "^")
_MEANS_DEFINITION = re.compile(r"(?i)\W*(\\\w+\W*)*(def|defn|delta|triangle|vartriangle)\W*")
_PAIRS = {(":", "="): ":=", ("=", ":"): "=:", (r"\not", "="): r"\ne", (r"\mid", r"\mid"): r"\|"}


class Part(NamedTuple):
    """A relation's one argument, if it has any, is what stands over it."""

    piece: Piece
    arguments: tuple[tuple["Part", ...], ...] = ()

    @property
    def text(self) -> str:
        return self.piece.text


def _written(parts: Iterable[Part]) -> Iterator[Piece]:
    for piece, arguments in parts:
        yield from [piece] * (piece.text != "{")
        is_root = piece.text == r"\sqrt" and len(arguments) == 2
        for place, argument in enumerate(() if piece.text in (*RELATIONS, *ARROWS) else arguments):
            opening, closing = map(piece.saying, "[]" if is_root and not place else "{}")
            yield from (opening, *_written(argument), closing)


def raw_line(parts: Iterable[Part]) -> RawLine:
    """As LaTeX in one form: every argument has braces."""
    text, places, last = [], [], ""
    for piece in _written(parts):
        own = " " * (last[1:].isalpha() and piece.text[0].isalpha()) + piece.text
        text.append(own)
        places += [(piece.line, piece.column)] * len(own)
        last = piece.text
    return RawLine(0, written := "".join(text), places, written)


def latex(parts: Iterable[Part]) -> str:
    return " ".join(raw_line(parts).text.split())


def shown(parts: Iterable[Part]) -> tuple[Part, ...]:
    return tuple(part for part in parts if part.text != " ")


def _has_one_base(parts: Sequence[Part]) -> bool:
    return bool(parts) and all(part.text in (*SCRIPTS, "'") for part in parts[1:])


class _PartReader(Stream):
    def __init__(self, pieces: list[Piece], depth: int) -> None:
        super().__init__(pieces)
        self.depth, self.found = depth, list[Part]()
        if depth > MAX_NESTING and pieces:
            raise too_deep(pieces[0].position)

    def inner(self, pieces: list[Piece]) -> tuple[Part, ...]:
        return _PartReader(pieces, self.depth + 1).parts()

    def parts(self) -> tuple[Part, ...]:
        while self.pending:
            piece = self.pending.pop()
            if piece.text in commands.INFIXES:
                below = self.inner(self.pending[::-1])
                return (Part(piece.saying(commands.INFIXES[piece.text]), (tuple(self.found), below)),)
            for part in self.part(piece):
                self.add(part)
        return tuple(self.found)

    def add(self, part: Part) -> None:
        """A subscript goes before a superscript, and two signs may be one."""
        if part.text in (*SCRIPTS, "'", "=", ":"):
            while self.found and self.found[-1].text == " ":
                self.found.pop()
        last = self.found[-1] if self.found else part._replace(piece=part.piece.saying(""))
        if sign := _PAIRS.get((last.text, part.text)):
            self.found[-1] = Part(last.piece.saying(sign))
        elif last.text in SIZES and part.text == ".":
            self.found.pop()
        else:
            self.found.insert(len(self.found) - ((last.text, part.text) == ("^", "_")), part)

    def part(self, piece: Piece) -> Sequence[Part]:
        piece = piece.saying(text := commands.SYNONYMS.get(piece.text, piece.text))
        if text == "{":
            return self.group(piece, self.inner(self.until("}")))
        if text in SCRIPTS:
            start = self.token()
            script = self.inner(self.until("}")) if spelled(start) == "{" else self.nested(start)
            is_primes = text == "^" and {part.text for part in shown(script)} == {"'"}
            return shown(script) if is_primes else [Part(piece, (tuple(script),))] * bool(shown(script))
        if text in commands.SWITCHES:
            rest, self.pending = self.pending[::-1], []
            return self.marked(piece.saying(commands.SWITCHES[text]), self.inner(rest))
        if text.startswith((r"\begin{", r"\end{")):
            return self.environment(piece)
        if text == r"\\" and self.pending and self.pending[-1].text in ("[", "*"):
            self.take("*")
            self.optional()
        index = self.optional() if text in (r"\sqrt", r"\MoveEqLeft") else None
        pieces = [
            *([index] if index else []),
            *(self.argument() for _ in range(commands.ARITIES.get(text, 0))),
        ]
        if text in commands.UNSEEN:
            return [Part(piece.saying(r"\\" if text.endswith("intertext") else " "))]
        return self.command(piece, tuple(map(self.inner, pieces)))

    def nested(self, start: list[Piece]) -> Sequence[Part]:
        if (depth := self.depth) > MAX_NESTING and start:
            raise too_deep(start[0].position)
        self.depth += 1
        found, self.depth = [part for piece in start for part in self.part(piece)], depth
        return found

    def command(self, piece: Piece, arguments: tuple[tuple[Part, ...], ...]) -> Sequence[Part]:
        if piece.text in commands.BRACES and self.peek() in SCRIPTS:
            self.part(self.token()[0])
        if piece.text in commands.WRAPPERS:
            return self.group(piece.saying("{"), arguments[-1])
        if piece.text in commands.STACKS:
            note, base = arguments[0], shown(arguments[1])
            if len(base) != 1 or base[0].text not in (*RELATIONS, *ARROWS):
                return [*base, Part(piece.saying(commands.STACKS[piece.text]), (note,))]
            is_definition = base[0].text == "=" and _MEANS_DEFINITION.fullmatch(latex(note))
            return [Part(base[0].piece.saying(":=") if is_definition else base[0].piece, (note,))]
        if piece.text in TEXTS and len(own := shown(arguments[0])) == 1 and own[0].text in commands.MARKS:
            is_words = " " in latex(own[0].arguments[0]) or own[0].text in (r"\mathit", r"\mathrm")
            return [Part(piece, own[0].arguments)] if is_words else own
        return self.marked(piece, *arguments) if piece.text in commands.MARKS else [Part(piece, arguments)]

    def marked(self, piece: Piece, inside: tuple[Part, ...]) -> Sequence[Part]:
        """`\\hat{R_S}` is `\\hat{R}_S`, and `\\operatorname{\\mathbb{E}}` is `\\mathbb{E}`."""
        own = shown(inside)
        if not _has_one_base(own):
            return [Part(piece, (inside,))]
        is_idle = piece.text in (r"\operatorname", r"\mathrm", r"\mathit", r"\mathsf") and own[0].text[1:]
        return own if is_idle else [Part(piece, (own[:1],)), *own[1:]]

    def group(self, brace: Piece, inside: tuple[Part, ...]) -> Sequence[Part]:
        """Braces do not show. They stay where the author may rely on them, for the grammar to judge."""
        before = next((part.text for part in reversed(self.found) if part.text not in (" ", *SCRIPTS)), "")
        is_relied_on = before == "/" or before[1:] in FUNCTIONS or self.peek() in SCRIPTS
        if not is_relied_on or len(shown(inside)) < 2 or _has_one_base(shown(inside)):
            return inside
        return [Part(brace, (inside,))]

    def environment(self, piece: Piece) -> Sequence[Part]:
        name = piece.text.strip().partition("{")[2][:-1]
        if piece.text.startswith(r"\end"):
            return []
        if name.rstrip("*") in commands.WITH_COLUMNS:
            self.argument()
        if name in commands.LAYOUTS and spelled(self.pending[:-4:-1]) in ("[t]", "[b]", "[c]"):
            self.optional()
        if name in (*commands.LAYOUTS, *commands.DISPLAYS):
            return []
        return [Part(piece, (self.inner(self.until(rf"\end{{{name}}} ")),))]


def parts_of(pieces: list[Piece]) -> tuple[Part, ...]:
    texts = [piece.text for piece in pieces if piece.text != " "]
    if len(texts) > MAX_LINE_CHARACTERS or sum(text in (r"\\", ",") for text in texts) > 2 * MAX_ITEMS:
        cause = f"it has over {MAX_LINE_CHARACTERS:,} signs, or over {2 * MAX_ITEMS} rows and commas"
        raise InputError(cause, pieces[0].position)
    try:
        return _PartReader(pieces, 0).parts()
    except Unclosed:
        raise InputError("a brace or an environment is not closed", pieces[0].position) from None


def words_of(part: Part) -> str:
    """What a `\\text` says, or nothing for any other part."""
    is_text = part.text in (*TEXTS, r"\mathrm")
    return raw_line(part.arguments[0]).text if is_text else ""
