"""Which results a file states, found without parsing it."""

import re
from pathlib import Path

from pacsym.resources import DERIVATIONS

from .layout import read_text
from .spelling import to_ascii

_HEADER = re.compile(r"^\s*(?:axiom|assume|theorem|lemma|erratum)\s+([^\W\d][\w']*)", re.MULTILINE)


def stated_names(text: str) -> list[str]:
    return [to_ascii(name) for name in _HEADER.findall(text.replace("\r", "\n"))]


def homes() -> dict[str, Path]:
    """The file that states each result of the library. No two have one name."""
    paths = sorted(DERIVATIONS.rglob("*.pac"))
    return {name: path for path in paths for name in stated_names(read_text(path))}
