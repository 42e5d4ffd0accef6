"""Syntax trees in the cache, so that only the files that were edited are parsed."""

import os
from typing import Any

from pacsym.errors import InputError, Position
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Line, Node

from .cache import Cache, checker_version
from .options import Options
from .snapshot import digest


class Trees:
    def __init__(self, options: Options) -> None:
        self._cache, self._version = Cache((), options.cache), checker_version()

    def parsed(self, text: str, file: str, errors: list[InputError]) -> list[Line]:
        """The same as `parse`. A file has one entry, for its latest text."""
        key, content = digest(self._version, "syntax", os.path.abspath(file)), digest(text)
        entry = self._cache.get(key)
        if entry and entry["content"] == content:
            return _unpacked(entry["lines"], entry["sources"], file)
        lines = parse(text, file, errors)
        if not errors:
            packed, sources = _packed(lines)
            self._cache.put(key, {"content": content, "lines": packed, "sources": sources})
        return lines


def _packed(lines: list[Line]) -> tuple[list[Any], dict[str, str]]:
    """Nested lists, and the text of each numbered line, which every position on it shares."""
    sources: dict[str, str] = {}

    def place(position: Position) -> tuple[int, ...]:
        sources[str(position.line)] = position.source
        return position.line, position.column, *position.end

    def node(it: Node) -> list[Any]:
        return [it.kind, it.text, [*map(node, it.children)], place(it.position)]

    def line(it: Line) -> list[Any]:
        parts = [*map(node, it.nodes)], [*map(node, it.reasons)], [*map(line, it.body)]
        return [it.kind, it.label, *parts, place(it.position), it.text]

    return [*map(line, lines)], sources


def _unpacked(packed: list[Any], sources: dict[str, str], file: str) -> list[Line]:
    def position(number: int, column: int, last: int, end: int) -> Position:
        return Position(file, number, column, sources[str(number)], (last, end))

    def node(it: list[Any]) -> Node:
        kind, text, children, place = it
        return Node(kind, text, tuple(map(node, children)), position(*place))

    def line(it: list[Any]) -> Line:
        kind, label, nodes, reasons, body, place, text = it
        parts = tuple(map(node, nodes)), tuple(map(node, reasons)), tuple(map(line, body))
        return Line(kind, label, *parts, position(*place), text)

    return [*map(line, packed)]
