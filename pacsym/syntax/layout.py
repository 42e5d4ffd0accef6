"""From a file's bytes to its logical lines."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pacsym.errors import InputError, Position

from .limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS, MAX_LINES
from .spelling import to_ascii

_CODE = re.compile(r'(?:["“][^"”]*["”]|[^#])*')
LINE_BREAK = re.compile("\r\n|[\r\n\v\x85\u2028\u2029]")  # All that some editor shows as one.
TAB_WIDTH = 4
_NOT_TEXT = re.compile(
    "[\x00-\x08\x0e-\x19\x1c-\x1f\udc80-\udcff]"
)  # The last are bytes that did not decode.
_INVISIBLE = "\u200b\ufeff\u2060"
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")
_STRING = re.compile(r'"[^"]*"')
_OPENS_BLOCK = re.compile(r"(have\s+([\w']+\s*:\s*)?)?(fix|suppose|case|on|setting)\b")
_UNFINISHED = re.compile(r"([-+*/^,:=<>~]|\b(and|or|implies|iff|by|with|then|else|in))$")
_CONTINUES = re.compile(r"[+*/^]|-\s|=>|<=>|(and|or|implies|iff|by|then|else|because|defined\s+when)\b")
_NO_CHAIN = re.compile(
    r"(show|given|let|obtain|define)\b|(have\s+([\w']+\s*:\s*)?)?(for\s+all|a\.s\.|with\s+probability|exists\b)"
)
_STRUCTURE = re.compile(r"(theorem|lemma|erratum|given|show|proof|qed|have|let|obtain|conclude)\b")


@dataclass
class RawLine:
    """A logical line, and where each character of it stands in the file."""

    indent: int
    text: str  # in ASCII spelling
    places: list[tuple[Position, int]]  # of `written`
    written: str
    prose: bool = False

    def position(self, offset: int = 0) -> Position:
        line, column = self.places[min(offset, len(self.places) - 1)]
        return Position(line.file, line.line, column + (offset >= len(self.places)), line.source)

    def join(self, following: "RawLine") -> None:
        self.text += " " + following.text
        self.written += " " + following.written
        self.places += [self.places[-1], *following.places]
        _require_short(self.written, self.position())

    def wants_more(self, following: "RawLine") -> bool:
        if self.prose or following.prose or _STRUCTURE.match(following.text):
            return False
        code = _STRING.sub('""', self.text)
        if sum(map(code.count, "([{")) > sum(map(code.count, ")]}")):
            return True
        if code.endswith(":") and _OPENS_BLOCK.match(code):
            return False
        if following.text[0] in "<>=!" and _NO_CHAIN.match(code):
            return True
        return bool(_UNFINISHED.search(code) or _CONTINUES.match(following.text))


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """The text of a user's file, of whatever kind. It is UTF-8, with or without a byte order mark."""
    where = Position(str(path))
    try:
        if path.exists() and not path.is_file():
            raise InputError("this is not a regular file", where, "Give the path of a text file.")
        if path.stat().st_size > max_bytes:
            raise InputError(f"the file is larger than {max_bytes:,} bytes", where, "Split it.")
        text = path.read_text("utf-8-sig", "surrogateescape")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", where, "Check the path.") from None
    return require_text(text, where, max_bytes)


def require_text(text: str, where: Position, max_bytes: int = MAX_FILE_BYTES) -> str:
    if len(text) > max_bytes:
        raise InputError(f"the text is longer than {max_bytes:,} characters", where, "Split it.")
    if fault := _NOT_TEXT.search(text):
        where = where._replace(line=text.count("\n", 0, fault.start()) + 1)
        raise InputError("this is binary, or text that is not UTF-8", where, "Save it as UTF-8 text.")
    return text.removesuffix("\x1a")


def _require_short(code: str, position: Position) -> None:
    if len(code) > MAX_LINE_CHARACTERS:
        cause = f"the line is longer than {MAX_LINE_CHARACTERS:,} characters"
        raise InputError(cause, position, "Name its parts with `let`.")


def _physical_lines(text: str, file: str) -> Iterator[RawLine]:
    for number, source in enumerate(LINE_BREAK.split(text.removeprefix("\ufeff").rstrip()), 1):
        if number > MAX_LINES:
            cause = f"the file has more than {MAX_LINES:,} lines"
            raise InputError(cause, Position(file, number), "Split it, and `use` the parts.")
        source = source.expandtabs(TAB_WIDTH).rstrip()
        where = Position(file, number, 0, source)
        indent = len(source) - len(source.lstrip())
        if source.startswith("--", indent):
            prose = source[indent + 2 :].strip()
            yield RawLine(indent, prose, [(where, indent + 1)], prose, prose=True)
            continue
        if mark := _REORDERING.search(source):
            cause = f"U+{ord(mark[0]):04X} makes an editor show this line in another order"
            raise InputError(cause, Position(file, number, mark.start() + 1), "Remove it.")
        written = _CODE.findall(source[indent : MAX_LINE_CHARACTERS + indent + 1])[0]
        _require_short(written, where)
        columns = [column for column, c in enumerate(written, indent + 1) if c not in _INVISIBLE]
        written = "".join(source[column - 1] for column in columns).rstrip()
        if written:
            places = [(where, column) for column in columns[: len(written)]]
            yield RawLine(indent, to_ascii(written).strip(), places, written)


def comment_column(source: str) -> int:
    """Where a line's comment or prose begins, or 0 if it has none."""
    source = source.expandtabs(TAB_WIDTH)
    start = source.index("--") if source.lstrip().startswith("--") else len(_CODE.findall(source)[0])
    return start + 1 if start < len(source) else 0


def appended(text: str, endings: Mapping[int, str]) -> str:
    """The text with more at the end of the logical lines that start at these places, before any comment."""
    pieces = re.split(f"({LINE_BREAK.pattern})", text)
    for line in logical_lines(text, ""):
        if ending := endings.get(line.position().line):
            last = 2 * (line.places[-1][0].line - 1)
            code = _CODE.findall(pieces[last])[0].rstrip()
            pieces[last] = code + ending + pieces[last][len(code) :]
    return "".join(pieces)


def logical_lines(text: str, file: str) -> list[RawLine]:
    """A line goes on if a bracket is open, it ends in an operator, or the next starts with one."""
    lines: list[RawLine] = []
    for line in _physical_lines(text, file):
        if lines and lines[-1].wants_more(line):
            lines[-1].join(line)
        else:
            lines.append(line)
    return lines
