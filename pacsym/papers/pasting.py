"""One relation, as it is pasted from a paper."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pacsym.errors import InputError, Position
from pacsym.syntax.layout import read_text
from pacsym.syntax.limits import MAX_LINE_CHARACTERS

from . import commands
from .macros import TAKING_IN, Expander
from .parts import latex, parts_of
from .pieces import pieces_of
from .scanning import missing

_DECORATIONS = {*commands.WRAPPERS, *commands.UNSEEN, *commands.STACKS, *commands.INFIXES, r"\nicefrac"}
_DECORATIONS -= {r"\nonumber", r"\displaystyle", r"\textstyle"}  # The scanner passes over those itself.

#: A preamble, a package or a whole paper.
MacroFile = str | os.PathLike[str] | None


def _expanded(claim: str, expander: Expander) -> str:
    used = set(re.findall(r"\\[A-Za-z@]+", claim))
    if used.isdisjoint(_DECORATIONS) and used.isdisjoint(expander.meanings):
        return claim
    if not used.isdisjoint(TAKING_IN):
        raise InputError("a claim takes in no file", None, "Give it with --macros.")
    if re.search(r"(?<!\\)%", claim):
        raise InputError("`%` may start a comment, or mean per cent", Position("claim"), "Leave it out.")
    parts = parts_of(expander.expand(pieces_of(claim, "claim")))
    for reason in missing(parts):
        raise InputError(reason, Position("claim"), "Write it out.")
    return latex(parts).removesuffix(r"\\")


def expanded(claims: Iterable[Any], macros: MacroFile = None) -> list[Any]:
    """Each text with no macro, label or decoration. Anything else, and text that has none, as it is."""
    expander = Expander(Path(macros or "").parent, read_text)
    if macros is not None:
        text = read_text(Path(macros)).partition(r"\end{document}")[0]
        expander.expand(pieces_of(text, os.fspath(macros)))
    return [
        _expanded(claim, expander) if isinstance(claim, str) and len(claim) <= MAX_LINE_CHARACTERS else claim
        for claim in claims
    ]
