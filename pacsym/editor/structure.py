"""The outline of a draft, and the colours of its words."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from lsprotocol import types

from pacsym.errors import InputError, Position
from pacsym.syntax.layout import RawLine, comment_column, logical_lines
from pacsym.syntax.tokens import RELATIONS, Token
from pacsym.syntax.trees import Line
from pacsym.syntax.words import RESULTS, tokens_of

from .buffers import Buffer
from .drafts import Draft, last_line

_Symbol = types.SymbolKind
_SYMBOLS = {
    **dict.fromkeys(RESULTS, _Symbol.Method),
    **dict.fromkeys(("chapter", "section"), _Symbol.Namespace),
    **{"define": _Symbol.Function, "setting": _Symbol.Struct, "have": _Symbol.Field, "let": _Symbol.Variable},
}
#: A result or a label is a `method`.
TOKEN_TYPES = ["keyword", "method", "function", "variable", "number", "string", "comment", "operator"]


def symbols(buffer: Buffer, lines: tuple[Line, ...] | list[Line]) -> Iterator[types.DocumentSymbol]:
    for line in lines:
        inner = [*symbols(buffer, line.body)]
        if line.kind not in _SYMBOLS or not line.label.strip():
            yield from inner
            continue
        header, title = buffer.span(line.position), "".join(node.text for node in line.of_kind("string"))
        whole = types.Range(header.start, buffer.at(last_line(line), 10**9))
        yield types.DocumentSymbol(
            line.label, _SYMBOLS[line.kind], whole, header, title or line.kind, children=inner
        )


def _type(token: Token, is_cited: bool, draft: Draft) -> str:
    if token.kind in ("number", "string"):
        return token.kind
    if token.kind in ("name", "function"):
        is_constant = token.kind == "function" or token.text in draft.module.constants
        return "method" if is_cited else "function" if is_constant else "variable"
    if token.kind.endswith("[") and token.kind[0].isalpha():
        return "function"
    return "keyword" if token.kind[0].isalpha() else "operator" if token.kind in (*RELATIONS, "=>") else ""


def _coloured(raw: RawLine, draft: Draft) -> Iterator[tuple[Position, str]]:
    """After `by` or `on`, the names outside brackets are cited. So is the name of a result, or a label."""
    tokens, depth, is_citing = tokens_of(raw), 0, False
    for place, (token, following) in enumerate(pairwise(tokens)):
        is_label = tokens[0].kind == "result" or (tokens[0].kind == "have" and following.kind == ":")
        yield token.position, _type(token, (is_citing and not depth) or (place == 1 and is_label), draft)
        is_citing = (
            token.kind == "by" or (token.kind == "on" and not place) or (is_citing and token.kind != "fix")
        )
        depth = depth + (token.kind == "(") - (token.kind == ")") if is_citing else 0


def _spans(draft: Draft) -> Iterator[tuple[Position, str]]:
    buffer = draft.buffer
    with suppress(InputError):
        for raw in logical_lines(buffer.text, ""):
            with suppress(InputError):
                yield from () if raw.prose else [*_coloured(raw, draft)]
    for number in range(1, buffer.line_count + 1):
        if column := comment_column(buffer.source(number)):
            yield Position("", number, column), "comment"


def semantic_tokens(draft: Draft) -> list[int]:
    """Five numbers for each token, its place being given from that of the one before."""
    spans = [(draft.buffer.span(where), kind) for where, kind in _spans(draft) if kind]
    data, last = list[int](), types.Position(0, 0)
    for span, kind in sorted(spans, key=lambda pair: pair[0].start):
        start, end = span.start, span.end
        if start.line == end.line and start < end:
            column = start.character - last.character * (start.line == last.line)
            data += [
                start.line - last.line,
                column,
                end.character - start.character,
                TOKEN_TYPES.index(kind),
                0,
            ]
            last = start
    return data
