"""The layout of the dependency graph: each result below all that it rests on.

Boxes stand in rows. An edge bends only between rows, and crosses a row in a lane that is kept free for the
edges of its upper end. So no edge passes behind a box, and edges that share a lane come from one result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby
from statistics import fmean

from .document import Exhibit

WIDTH, BOX_HEIGHT = 900, 22
#: With more results than this, axioms and proved lemmas are left out.
MAX_IN_FULL = 80
_LETTER, _GAP, _LANE, _LONGEST_NAME = 6.7, 12, 6, 40
#: The space between two rows, and how much of the widest sideways move in it is added to that.
_BETWEEN, _SLOPE = 26, 0.06

Point = tuple[int, int]


@dataclass(frozen=True)
class Box:
    entry: Exhibit
    text: str
    x: int  # of its centre
    y: int  # of its top
    width: int
    parents: tuple["Box", ...]
    routes: tuple[tuple[Point, ...], ...]  # for each parent, where its edge enters each row on the way here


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


def _packed(wishes: Mapping[str, float], widths: Mapping[str, int]) -> dict[str, int]:
    """Centres in the order of the wishes, and as near to them as they can be with no overlap."""
    order = sorted(wishes, key=wishes.__getitem__)
    ends = list(accumulate(widths[label] for label in order))
    tight = [end - widths[label] / 2 for label, end in zip(order, ends, strict=True)]
    pools: list[list[float]] = []  # Neighbours that press on each other move as one, by their mean wish.
    for label, x in zip(order, tight, strict=True):
        pools.append([wishes[label] - x])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    shifts = [max(0, min(fmean(pool), WIDTH - ends[-1])) for pool in pools for _ in pool]
    return {label: round(x + shift) for label, x, shift in zip(order, tight, shifts, strict=True)}


class _Rows:
    """The rows so far, from the top."""

    def __init__(self, parents: Mapping[str, list[str]]) -> None:
        self.waiting = dict(parents)  # of the results that have no box yet
        self.boxes: dict[str, Box] = {}
        self.lanes: dict[str, list[Point]] = {}  # from each box that an edge has yet to leave
        self.bottom, self.width = 0, WIDTH

    def _x(self, label: str) -> int:
        return self.lanes[label][-1][0] if self.lanes[label] else self.boxes[label].x

    def _wish(self, entry: Exhibit) -> float:
        return fmean([self._x(parent) for parent in self.waiting[entry.label]] or [0])

    def add_layer(self, layer: list[Exhibit]) -> None:
        """Results that do not rest on each other, in as many rows as they need."""
        while layer:
            room = max(WIDTH - _LANE * len(self.lanes), WIDTH // 2)
            count = sum(end <= room for end in accumulate(_width(entry) + _GAP for entry in layer))
            self._add_row(layer[:count])
            layer = layer[count:]

    def _add_row(self, row: list[Exhibit]) -> None:
        wishes = {e.label: self._wish(e) or WIDTH * (i + 0.5) / len(row) for i, e in enumerate(row)}
        above = {entry.label: self.waiting.pop(entry.label) for entry in row}
        wanted = set().union(*self.waiting.values())
        passing = {label: self._x(label) for label in self.lanes if label in wanted}
        widths = dict.fromkeys(passing, _LANE) | {entry.label: _width(entry) + _GAP for entry in row}
        x = _packed(wishes | passing, widths)
        moves = [abs(x[label] - self._x(p)) for label in x for p in above.get(label, [label])]
        y = self.bottom + (_BETWEEN + round(_SLOPE * max(moves, default=0)) if self.boxes else 2)
        for entry in row:
            parents = tuple(self.boxes[label] for label in above[entry.label])
            routes = tuple((*self.lanes[label], (x[entry.label], y)) for label in above[entry.label])
            self.boxes[entry.label] = Box(
                entry, _text(entry), x[entry.label], y, _width(entry), parents, routes
            )
        self.lanes = {label: [*self.lanes[label], (x[label], y)] for label in passing}
        self.lanes |= {label: [] for label in above if label in wanted}
        self.bottom, self.width = y + BOX_HEIGHT, max(self.width, sum(widths.values()))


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

    rows = _Rows(parents)
    for entry in sorted(entries, key=lambda entry: len(entry.rests_on)):
        depth(entry.label)  # From the bottom up, so that a long chain needs no deep recursion.
    for _, layer in groupby(sorted(entries, key=lambda e: depth(e.label)), key=lambda e: depth(e.label)):
        rows.add_layer(list(layer))
    return Graph(tuple(rows.boxes.values()), rows.bottom + 2, abridged, rows.width)
