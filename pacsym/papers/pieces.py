"""A LaTeX source as TeX's tokens, each with its place. Comments end here, but for `%pac` lines."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pacsym.errors import Position
from pacsym.syntax.layout import LINE_BREAK, TAB_WIDTH

PARAGRAPH = r"\par"
#: What the texts of two kinds of piece start with: a `%pac` line, and the reason why some text is missing.
DIRECTIVE, MISSING = "%pac", "%missing"
#: What a `%pac` line may start with.
WORDS = ("use", "given", "let", "by", "assume", "skip")
UNKNOWN = f"{MISSING}it takes TeX to tell"

_PIECE = re.compile(r"(\\verb\*?([^A-Za-z ]).*?\2|\\url\{[^}]*\})|(\\[A-Za-z@]+)\s*|%.*|\\.?|\s+|.")
_NAME = re.compile(r"\\[A-Za-z@]+|.")
_DIRECTIVE = re.compile(rf"%(pac\b| ?pac(?=\s+({'|'.join(WORDS)})\b))")
_VERBATIM = re.compile(r"[^%]*?\\begin\{((?:[Vv]erbatim|lstlisting|minted|comment|filecontents)\*?)\}")


class Piece(NamedTuple):
    """A character, a command, or a whole `\\begin{name}`."""

    text: str
    line: Position
    column: int

    @property
    def position(self) -> Position:
        """Within a macro, that of its name."""
        written = _NAME.match(self.line.source, self.column - 1)
        end = written.end() + 1 if written else self.column
        return self.line._replace(column=self.column, end=(self.line.line, end))

    def saying(self, text: str) -> "Piece":
        return Piece(text, self.line, self.column)


def _of_line(source: str, line: Position) -> Iterator[Piece]:
    for match in _PIECE.finditer(source, len(source) - len(source.lstrip())):
        text = match[3] or match[0]
        if text[0] == "%":
            if start := _DIRECTIVE.match(text):
                yield Piece(DIRECTIVE + text[start.end() :], line, match.start() + start.end() + 1)
            return
        if not match[1]:
            yield Piece(" " if text.isspace() or text == "\\" else text, line, match.start() + 1)
    if not source.strip():
        yield Piece(PARAGRAPH, line, 1)
    elif not match[3]:
        yield Piece(" ", line, len(source) + 1)


def pieces_of(text: str, file: str) -> list[Piece]:
    found, closing = list[Piece](), ""
    for number, written in enumerate(LINE_BREAK.split(text.removeprefix("\ufeff")), 1):
        source = written.expandtabs(TAB_WIDTH).rstrip()
        if not closing and "\\begin" in source and (verbatim := _VERBATIM.match(source)):
            closing = rf"\end{{{verbatim[1]}}}"
        if closing:
            closing *= closing not in source
        else:
            found += _of_line(source, Position(file, number, 0, source))
    return found


def spelled(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces).strip()


class Stream:
    """Pieces that are yet to be read. Whatever is asked for at the end is empty."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pending = pieces[::-1]

    def peek(self) -> str:
        """The next text that is no space."""
        return next((piece.text for piece in reversed(self.pending) if piece.text != " "), "")

    def token(self) -> list[Piece]:
        while self.pending and self.pending[-1].text == " ":
            self.pending.pop()
        return [self.pending.pop()] if self.pending else []

    def take(self, text: str) -> list[Piece]:
        return self.token() if self.peek() == text else []

    def until(self, *closing: str) -> list[Piece]:
        """What comes before these texts, outside braces. They are read too."""
        found, depth = list[Piece](), 0
        while self.pending:
            found.append(piece := self.pending.pop())
            ends = not depth and piece.text == closing[-1]
            if ends and tuple(last.text for last in found[-len(closing) :]) == closing:
                return found[: -len(closing)]
            if (depth := depth + (piece.text == "{") - (piece.text == "}")) < 0:
                break
        raise Unclosed(found)

    def argument(self) -> list[Piece]:
        return self.until("}") if self.take("{") else [] if self.peek() == "}" else self.token()

    def optional(self) -> list[Piece] | None:
        return self.until("]") if self.take("[") else None


class Unclosed(Exception):
    """An argument does not end. It holds the pieces that were read in search of its end."""
