"""Typeset mathematics that knows where it may be broken.

No bracket uses `\\left`, so a line may end inside any of them. What cannot be broken, such as a
fraction, carries a second form that can. Whoever knows the width of the page chooses.
"""

import re
from dataclasses import dataclass, replace

from .latex_subset import SIZES
from .text import POSTFIX

#: Anything of at most this many signs fits in the narrowest column.
ALWAYS_FITS = 12
#: What it costs to break one bracket deeper.
BRACKET_COST = 4


@dataclass(frozen=True)
class Break:
    cost: int


@dataclass(frozen=True)
class Fit:
    whole: str
    loose: "Math"  # the same thing, for when `whole` is wider than a line


@dataclass(frozen=True)
class Math:
    parts: tuple[str | Break | Fit, ...]
    level: float = POSTFIX  # how tightly it binds
    height: float = 0  # its integer part picks the size of brackets around it

    def __str__(self) -> str:
        """On one line, in plain amsmath."""
        return joined([p.whole if isinstance(p, Fit) else p for p in self.parts if not isinstance(p, Break)])

    def deeper(self) -> "Math":
        return replace(self, parts=tuple(map(_deeper, self.parts)))


def _deeper(part: str | Break | Fit) -> str | Break | Fit:
    if isinstance(part, Fit):
        return Fit(part.whole, part.loose.deeper())
    return Break(part.cost + BRACKET_COST) if isinstance(part, Break) else part


def joined(pieces: list[str]) -> str:
    """Pieces of LaTeX side by side, with a space where a command would run into a letter."""
    text = ""
    for piece in pieces:
        text += " " + piece if piece[:1].isalpha() and re.search(r"\\[A-Za-z]+$", text[-20:]) else piece
    return text


def signs(text: str) -> int:
    """Roughly how many signs the text prints, never far too few."""
    bare = re.sub(r"\\(math[a-z]+|(begin|end)\{cases|text|frac|[bB]igg?[lr]?|hat|bar|,)|[{}_^ ]", "", text)
    return len(re.sub(r"\\[A-Za-z]+", "xx", bare))


def row(*items: str | Break | Math, level: float = POSTFIX) -> Math:
    parts = tuple(part for item in items for part in (item.parts if isinstance(item, Math) else [item]))
    return Math(parts, level, max((item.height for item in items if isinstance(item, Math)), default=0))


def rigid(whole: str, loose: Math, level: float = POSTFIX, height: float = 0) -> Math:
    return Math((Fit(whole, loose) if signs(whole) > ALWAYS_FITS else whole,), level, height)


def separated(items: list[Math], *separator: str | Break) -> Math:
    return row(*[part for item in items for part in (*separator, item)][len(separator) :])


def enclosed(inside: Math) -> Math:
    """What stands between brackets. A break beside one of them is the last resort."""
    edge = [Break(10 * BRACKET_COST)] if signs(str(inside)) > ALWAYS_FITS else []
    return row(*edge, inside.deeper(), *edge)


def fenced(left: str, inside: Math, right: str, sized: bool = True) -> Math:
    size = int(inside.height) if sized else 0
    if size:
        left, right = f"{SIZES[size - 1]}l{left}", f"{SIZES[size - 1]}r{right}"
    result = row(left, enclosed(inside), right)
    return replace(result, height=inside.height + 0.5 if inside.height < 1 else inside.height)
