"""What `prove` returns, and how it reads in a terminal, in LaTeX and in a notebook."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pacsym.kernel.formulas import conjunction, implies
from pacsym.language.claims import Claim, to_sympy
from pacsym.printing.latex import latex_node
from pacsym.results import Outcome, Status, Verdict, status_of
from pacsym.syntax.trees import Node

_TEX_SIGNS = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "<": "$<$", ">": "$>$", "|": "$|$"}
_MAX_INDENT = 8


class Mention(NamedTuple):
    """A formula. It is typeset only if that is asked for."""

    text: str
    node: Node


@dataclass(frozen=True)
class Sentence:
    """Words and formulas, joined as they stand. `depth` is its level in an outline."""

    pieces: tuple[str | Mention, ...]
    depth: int = 0

    def __str__(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.pieces)

    def typeset(self, escape: Callable[[str], str]) -> str:
        return "".join(escape(p) if isinstance(p, str) else f"${latex_node(p.node)}$" for p in self.pieces)


def _tex(words: str) -> str:
    return re.sub(r"[\\^~<>|#$%&_{}]", lambda m: _TEX_SIGNS.get(m[0], "\\" + m[0]), words.replace("`", ""))


def _markdown(words: str) -> str:
    return re.sub(r"[\\*_$<>\[\]#&]", r"\\\g<0>", words.replace("`", ""))


class Account(Outcome):
    """A result that is told as an outline."""

    def outline(self) -> Iterable[Sentence]:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join("  " * line.depth + str(line) for line in self.outline())

    def latex(self) -> str:
        """Paragraphs for a document that loads amsmath and amssymb."""
        return "\n".join(
            rf"{{\leftskip={min(line.depth, _MAX_INDENT)}em\noindent {line.typeset(_tex)}\par}}"
            for line in self.outline()
        )

    def _repr_markdown_(self) -> str:
        first, *rest = self.outline()
        items = (f"{'  ' * (line.depth - 1)}- {line.typeset(_markdown)}" for line in rest)
        return "\n".join([first.typeset(_markdown), "", *items])


@dataclass(frozen=True)
class Decision(Account):
    """The verdict on one claim. Formulas and numbers are strings in the claim syntax."""

    verdict: Verdict
    claim: str  # as it was read
    assumptions: tuple[str, ...]
    integers: tuple[str, ...]
    witness: Mapping[str, str] | None = None  # exact, for `refuted` and `undefined`
    left: str | None = None  # the two sides at the witness, rounded
    right: str | None = None
    blame: tuple[str, ...] = ()  # the part that has no value, or the assumptions that conflict
    uses: tuple[str, ...] = ()  # every lemma under the proof
    axioms: tuple[str, ...] = ()
    seconds: float = field(default=0.0, compare=False)
    statement: tuple[Sentence, ...] = field(default=(), repr=False)
    reasons: tuple[Sentence, ...] = field(default=(), repr=False)
    proof: tuple[Sentence, ...] = field(default=(), repr=False)
    reading: Claim = field(kw_only=True, repr=False, compare=False)

    @property
    def status(self) -> Status:
        return status_of(self.verdict)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.reading.notes

    def outline(self) -> Iterable[Sentence]:
        headline, *conditions = self.statement
        yield Sentence((f"{self.verdict}: ", *headline.pieces))
        yield from (*conditions, *self.reasons)
        if self.proof:
            yield Sentence(("Proof.",), 1)
            yield from (Sentence(line.pieces, line.depth + 2) for line in self.proof)

    def to_sympy(self) -> Any:
        """The claim as an ordinary SymPy formula: an implication, if there are assumptions."""
        hypotheses, goal = self.reading.hypotheses, self.reading.goal.term
        return to_sympy(implies(conjunction(hypotheses), goal) if hypotheses else goal)

    def to_json(self) -> dict[str, Any]:
        optional = {
            "left": self.left,
            "right": self.right,
            "blame": list(self.blame),
            "notes": list(self.notes),
            "message": " ".join(map(str, self.reasons)),
            "proof": ["  " * line.depth + str(line) for line in self.proof],
            "uses": list(self.uses),
            "axioms": list(self.axioms),
        }
        return {
            "verdict": self.verdict,
            **({} if self.witness is None else {"witness": dict(self.witness)}),
            "read_as": {
                "claim": self.claim,
                "assume": list(self.assumptions),
                "integer": list(self.integers),
            },
            **{key: value for key, value in optional.items() if value},
            "seconds": round(self.seconds, 3),
        }
