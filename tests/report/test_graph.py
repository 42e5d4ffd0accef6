"""The dependency graph, measured as it is drawn."""

import random
import re
from itertools import combinations

import numpy as np
import pytest

from pacsym.report.document import Document, Exhibit
from pacsym.report.rendering import render

_T = np.linspace(0, 1, 40)[:, None]
BEZIER = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def entries(count, roots, rng):
    beneath = {}
    for k in range(count):
        cited = rng.sample(sorted(beneath), rng.randint(1, 3)) if k >= roots else []
        beneath[f"{'r' * rng.randint(1, 45)}{k}"] = set(cited).union(*(beneath[name] for name in cited))
    return tuple(
        Exhibit("Theorem", name, name, (), "proved", (), None, False, rests_on=tuple(sorted(names)))
        for name, names in beneath.items()
    )


def points(path):
    found = np.empty((0, 2))
    for command, text in re.findall("([A-Za-z])([^A-Za-z]*)", path):
        numbers = np.array(text.split(), float)
        if command == "V":
            more = np.linspace(found[-1], (found[-1, 0], *numbers), 10)
        elif command == "C":
            more = BEZIER @ np.vstack([found[-1], numbers.reshape(3, 2)])
        else:
            assert command == "M"
            more = numbers
        found = np.vstack([found, more])
    return found


@pytest.mark.parametrize(("count", "roots"), [(4, 3), (25, 3), (40, 25), (120, 60)])
def test_an_edge_joins_its_two_boxes_and_passes_behind_none(count, roots):
    results = {entry.label: entry for entry in entries(count, roots, random.Random(count))}
    page = render(Document((), "", (), tuple(results.values()), ()), "html")
    size = np.array(re.search(r'viewBox="0 0 (\d+) (\d+)"', page).groups(), float)
    box = r'<a href="#(\w+)" class=(.*?)<rect x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)"'
    drawn = re.findall(box, page[page.index("<svg") : page.index("</svg>")], re.S)
    names, numbers = [name for name, *_ in drawn], np.array([found[2:] for found in drawn], float)
    low, high = numbers[:, :2], numbers[:, :2] + numbers[:, 2:]
    assert len(names) == count and (low >= 0).all() and (high <= size).all()
    assert not any(((low[i] < high[j]) & (low[j] < high[i])).all() for i, j in combinations(range(count), 2))
    for name, text, *_ in drawn:
        touched = []
        for path in re.findall('<path d="([^"]*)"', text):
            edge = points(path)[:, None]
            assert not ((low + 0.01 < edge) & (edge < high - 0.01)).all(2).any()
            near = ((low - 2 < edge) & (edge < high + 2)).all(2)
            start, end = (names[near[place].argmax()] for place in (0, -1))
            assert end == name and near.any(0).sum() == 2
            touched.append(start)
        rests_on = set(results[name].rests_on)
        assert set(touched) == rests_on.difference(*(results[other].rests_on for other in rests_on))
