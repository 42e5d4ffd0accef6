"""The layout of the dependency graph: each result below all that it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from statistics import fmean

from .document import Exhibit

WIDTH, BOX_HEIGHT = 900, 22
#: With more results than this, axioms and proved lemmas are left out.
MAX_IN_FULL = 80
_LETTER, _GAP, _LINE, _LAYER, _LONGEST_NAME = 6.7, 8, 28, 24, 40


@dataclass(frozen=True)
class Box:
    entry: Exhibit
    text: str
    x: int  # of its centre
    y: int  # of its top
    width: int
    parents: tuple["Box", ...]


@dataclass(frozen=True)
class Graph:
    boxes: tuple[Box, ...]
    height: int
    abridged: bool
    width: int = WIDTH
    box_height: int = BOX_HEIGHT


def _text(entry: Exhibit) -> str:
    return entry.name if len(entry.name) <= _LONGEST_NAME else entry.name[: _LONGEST_NAME - 1] + "…"


def _width(entry: Exhibit) -> int:
    return round(len(_text(entry)) * _LETTER) + 14


def _lines(layer: list[Exhibit]) -> list[list[Exhibit]]:
    lines: list[list[Exhibit]] = [[]]
    for entry in layer:
        if sum(_width(other) + _GAP for other in (*lines[-1], entry)) > WIDTH:
            lines.append([])
        lines[-1].append(entry)
    return lines


def graph(entries: Sequence[Exhibit]) -> Graph:
    """An edge that others imply is left out."""
    if abridged := len(entries) > MAX_IN_FULL:
        entries = [e for e in entries if e.kind != "Axiom" and (e.kind, e.verdict) != ("Lemma", "proved")]
    shown = {entry.label for entry in entries}
    beneath = {entry.label: shown.intersection(entry.rests_on) for entry in entries}
    parents = {}
    for entry in entries:
        direct = beneath[entry.label].difference(*(beneath[label] for label in beneath[entry.label]))
        parents[entry.label] = [label for label in entry.rests_on if label in direct]

    @cache
    def depth(label: str) -> int:
        return 1 + max(map(depth, parents[label]), default=0)

    boxes: dict[str, Box] = {}
    y = 2
    for entry in sorted(entries, key=lambda entry: len(entry.rests_on)):
        depth(entry.label)  # From the bottom up, so that a long chain needs no deep recursion.
    for _, layer in groupby(sorted(entries, key=lambda e: depth(e.label)), key=lambda e: depth(e.label)):
        for line in _lines(sorted(layer, key=lambda e: fmean([boxes[p].x for p in parents[e.label]] or [0]))):
            gap = (WIDTH - sum(map(_width, line))) / (len(line) + 1)
            x = gap
            for entry in line:
                above = tuple(boxes[label] for label in parents[entry.label])
                boxes[entry.label] = Box(
                    entry, _text(entry), round(x + _width(entry) / 2), y, _width(entry), above
                )
                x += _width(entry) + gap
            y += _LINE
        y += _LAYER
    return Graph(tuple(boxes.values()), max(y - _LAYER, 1), abridged)
