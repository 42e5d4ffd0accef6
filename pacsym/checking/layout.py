"""Text for the terminal: wrapped, labelled and counted."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from pacsym.resources import DERIVATIONS

WIDTH = 110
MAX_UNBROKEN = 45
_UNBROKEN = re.compile(r"\bby |(?<=, )[\w']+ = ")


def short_path(file: str | Path) -> str:
    path = Path(file)
    if path.is_relative_to(os.getcwd()):
        return str(path.relative_to(os.getcwd()))
    return str(path.relative_to(DERIVATIONS.parent) if path.is_relative_to(DERIVATIONS) else path)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def labelled(label: str, texts: Iterable[str], width: int = 11) -> Iterator[str]:
    """Each text on lines of its own, beside one label."""
    for place, text in enumerate(texts):
        start = f"  {'' if place else label:<{width}}"
        yield from wrapped(text, start, " " * (len(start) + 2))


def wrapped(text: str, start: str, indent: str) -> list[str]:
    """Lines of at most `WIDTH`, broken neither inside a short bracket nor after `by` or `x =`."""
    characters, opened = list(_UNBROKEN.sub(lambda match: match[0].replace(" ", "\0"), text)), []
    for place, character in enumerate(characters):
        if character in "([":
            opened.append(place)
        elif character in ")]" and opened and place - (begin := opened.pop()) <= MAX_UNBROKEN:
            characters[begin:place] = "".join(characters[begin:place]).replace(" ", "\0")
    wrapper = textwrap.TextWrapper(WIDTH, start, indent, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in wrapper.wrap("".join(characters))]


def sentences(*texts: str) -> Iterator[str]:
    for line in "\n".join(texts).splitlines():
        indent = " " * (6 + len(line) - len(line.lstrip()))
        yield from wrapped(line.strip(), indent, indent)
