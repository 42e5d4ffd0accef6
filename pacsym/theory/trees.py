"""Syntax trees in the cache, so that only the files that were edited are parsed again."""

import os
from typing import Any

from pacsym.errors import Position
from pacsym.language.parser import parse
from pacsym.language.syntax import Line, Node

from .cache import Cache, checker_version
from .snapshot import digest


def parsed(text: str, file: str, cache: Cache) -> list[Line]:
    """The same as `parse`. A file has one entry, for its latest text."""
    key, content = digest(checker_version(), "syntax", os.path.abspath(file)), digest(text)
    entry = cache.get(key)
    if entry and entry["content"] == content:
        return _unpacked(entry["lines"], entry["sources"], file)
    lines = parse(text, file)
    packed, sources = _packed(lines)
    cache.put(key, {"content": content, "lines": packed, "sources": sources})
    return lines


def _packed(lines: list[Line]) -> tuple[list[Any], dict[str, str]]:
    """Nested lists, and the text of each numbered line, which every position on it shares."""
    sources: dict[str, str] = {}

    def place(position: Position) -> tuple[int, int]:
        sources[str(position.line)] = position.source
        return position.line, position.column

    def node(it: Node) -> list[Any]:
        return [it.kind, it.text, [*map(node, it.children)], place(it.position)]

    def line(it: Line) -> list[Any]:
        parts = [*map(node, it.nodes)], [*map(node, it.reasons)], [*map(line, it.body)]
        return [it.kind, it.label, *parts, place(it.position), it.text]

    return [*map(line, lines)], sources


def _unpacked(packed: list[Any], sources: dict[str, str], file: str) -> list[Line]:
    def position(number: int, column: int) -> Position:
        return Position(file, number, column, sources[str(number)])

    def node(it: list[Any]) -> Node:
        kind, text, children, place = it
        return Node(kind, text, tuple(map(node, children)), position(*place))

    def line(it: list[Any]) -> Line:
        kind, label, nodes, reasons, body, place, text = it
        parts = tuple(map(node, nodes)), tuple(map(node, reasons)), tuple(map(line, body))
        return Line(kind, label, *parts, position(*place), text)

    return [*map(line, packed)]
