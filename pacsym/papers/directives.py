"""`%pac` lines."""

import re
from collections.abc import Sequence

from pacsym.errors import InputError, did_you_mean
from pacsym.syntax.layout import RawLine
from pacsym.syntax.limits import MAX_LINE_CHARACTERS
from pacsym.syntax.lines import STATEMENT, STEPS, TOP, parse_line
from pacsym.syntax.names import DeclaredNames, introduced
from pacsym.syntax.spelling import to_ascii
from pacsym.syntax.tokens import Token
from pacsym.syntax.trees import Line
from pacsym.syntax.words import tokens_of

from .pieces import DIRECTIVE, WORDS, Piece


def raw_directive(piece: Piece) -> RawLine:
    """What follows `%pac`, up to a remark."""
    whole = re.split("[#%]", piece.text.removeprefix(DIRECTIVE))[0].rstrip()
    written = whole.lstrip()
    if len(written) > MAX_LINE_CHARACTERS:
        raise InputError(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters", piece.position)
    start = piece.column + len(whole) - len(written)
    places = [(piece.line, start + offset) for offset in range(len(written) or 1)]
    return RawLine(0, to_ascii(written), places, written)


class Directives:
    """Reads them in order: whether `t(b - a)` is a product depends on those above."""

    def __init__(self) -> None:
        self._texts: list[list[Token]] = []

    def read(self, pieces: Sequence[Piece]) -> list[Line]:
        """A run of them. One goes on in the next as a line of a `.pac` file does."""
        raws: list[RawLine] = []
        for raw in filter(lambda raw: raw.text, map(raw_directive, pieces)):
            if raws and raw.text.split()[0] not in WORDS and raws[-1].wants_more(raw):
                raws[-1].join(raw)
            else:
                raws.append(raw)
        return [*map(self._line, raws)]

    def _line(self, raw: RawLine) -> Line:
        word, where = re.findall(r"^\w*", raw.text)[0], raw.position()
        if word not in WORDS:
            listed = f"It starts with one of: {', '.join(WORDS)}."
            remedy = listed if word in (*TOP, *STATEMENT, *STEPS) else did_you_mean(word, WORDS, listed)
            raise InputError("this is no `%pac` line", where, remedy)
        if word in ("assume", "skip"):
            if raw.text != word:
                remedy = "Put a remark after `#`. For a hypothesis, write `%pac given ...`."
                raise InputError(f"`%pac {word}` stands alone, before a display", where, remedy)
            return Line(word, position=where)
        tokens = tokens_of(raw)
        if word == "by":
            tokens.insert(0, tokens[0]._replace(kind="conclude"))
        self._texts.append(tokens)
        whole = {token.text for text in self._texts if text[0].kind == "given" for token in text}
        whole.update(name for text in self._texts for name in introduced(text))
        return parse_line(raw, tokens, DeclaredNames(self._texts, whole))
