"""Syntax trees and the parser's tables in the cache, so that only the files that were edited are parsed."""

import os
from functools import cached_property
from typing import Any

from lark import Lark

from pacsym.errors import Position
from pacsym.syntax import grammar
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Line, Node

from .cache import Cache, checker_version
from .options import Options
from .snapshot import digest


class Trees:
    def __init__(self, options: Options) -> None:
        self._cache, self._version = Cache((), options.cache), checker_version()

    def parsed(self, text: str, file: str) -> list[Line]:
        """The same as `parse`. A file has one entry, for its latest text."""
        key, content = digest(self._version, "syntax", os.path.abspath(file)), digest(text)
        entry = self._cache.get(key)
        if entry and entry["content"] == content:
            return _unpacked(entry["lines"], entry["sources"], file)
        lines = parse(text, file, self._lark)
        packed, sources = _packed(lines)
        self._cache.put(key, {"content": content, "lines": packed, "sources": sources})
        return lines

    @cached_property
    def _lark(self) -> Lark:
        key = digest(self._version, "grammar")
        if (tables := self._cache.get(key)) and (lark := grammar.loaded(bytes.fromhex(tables))):
            return lark
        self._cache.put(key, grammar.tables().hex())
        return grammar.built()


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
