"""What `derive` returns."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pacsym import files
from pacsym.checking.notebooks import NOWHERE, verify_text
from pacsym.checking.verification import Verification
from pacsym.errors import InputError
from pacsym.inequalities.decisions import Account
from pacsym.inequalities.telling import math
from pacsym.printing.text import show_node
from pacsym.results import Verdict
from pacsym.sentences import Sentence
from pacsym.syntax.trees import Node

from .worksheets import Worksheet


def say(*pieces: str | Node) -> Sentence:
    return Sentence(tuple(math(piece) if isinstance(piece, Node) else piece for piece in pieces))


@dataclass(frozen=True)
class Derivation(Account):
    """Each of `found` is stated in `derivation`, a `.pac` text that the kernel has checked."""

    verdict: Verdict
    headline: Sentence
    reasons: tuple[Sentence, ...]
    found: Mapping[str, str]  # `at`, `minimum`, `maximum`, `bound` or `sufficient`, in the claim syntax
    derivation: str | None = field(repr=False)
    path: Path = field(default=NOWHERE, repr=False)  # where the text is taken to lie

    JSON = "verdict *found message=_message derivation?"

    @classmethod
    def of(
        cls, sheet: Worksheet, is_whole: bool, headline: Sentence, *reasons: Sentence, **found: Node
    ) -> "Derivation":
        late = [say("The time ran out. Give more with --timeout.")] * (sheet.is_late > is_whole)
        texts = {key: show_node(node) for key, node in found.items()}
        text = sheet.text() if sheet.proved else None
        return cls("proved" if is_whole else "unknown", headline, (*reasons, *late), texts, text, sheet.path)

    def __getattr__(self, name: str) -> str | None:
        if name not in ("at", "minimum", "maximum", "bound", "sufficient"):
            raise AttributeError(name)
        return self.found.get(name)

    def outline(self) -> Sentence:
        return Sentence((f"{self.verdict}: ", *self.headline.pieces), self.reasons)

    def _message(self) -> str:
        return " ".join(sentence.text() for sentence in (self.headline, *self.reasons))

    def _text(self) -> str:
        if self.derivation is None:
            raise InputError("nothing was derived")
        return self.derivation

    def verify(self) -> Verification:
        """The results of the derivation, each with its steps and its `to_sympy`."""
        return verify_text(self._text(), self.path)

    def to_sympy(self) -> Any:
        """The main result: the one called `derived`, or else the last."""
        results = {result.name: result for result in self.verify().requested}
        return results.get("derived", [*results.values()][-1]).to_sympy()

    def write(self, path: str | os.PathLike[str], force: bool = False) -> None:
        files.write(Path(path), self._text(), force)
