"""What `prove` returns, and how it reads in a terminal, in LaTeX and in a notebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pacsym.checking.verification import from_record
from pacsym.kernel.formulas import conjunction, implies
from pacsym.language.claims import Claim, to_sympy
from pacsym.printing.latex import latex_node
from pacsym.results import Outcome, Status, Verdict, status_of
from pacsym.sentences import Sentence
from pacsym.syntax.trees import Node

_TEX_SIGNS = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "<": "$<$", ">": "$>$", "|": "$|$"}
_NOTATION = {"Rhat": r"\hat{R}"}
_MAX_INDENT = 8


class Mention(NamedTuple):
    """A formula. It is typeset only if that is asked for."""

    text: str
    node: Node

    def __str__(self) -> str:
        return self.text

    def typeset(self) -> str:
        return f"${latex_node(self.node, _NOTATION)}$"


def _tex(words: str) -> str:
    return re.sub(r"[\\^~<>|#$%&_{}]", lambda m: _TEX_SIGNS.get(m[0], "\\" + m[0]), words.replace("`", ""))


def _markdown(words: str) -> str:
    return re.sub(r"[\\*_$<>\[\]#&]", r"\\\g<0>", words.replace("`", ""))


class Account(Outcome):
    """A result that is told as an outline."""

    @property
    def status(self) -> Status:
        return status_of(self.verdict)  # type: ignore[attr-defined]

    def outline(self) -> Sentence:
        raise NotImplementedError

    def __str__(self) -> str:
        count = getattr(self, "recorded", 0)
        return "\n".join([*self.outline().lines(), *[f"  {from_record(count)}"] * bool(count)])

    def latex(self) -> str:
        """Paragraphs for a document that loads amsmath and amssymb."""
        return "\n".join(
            rf"{{\leftskip={min(depth, _MAX_INDENT)}em\noindent {line.text(Mention.typeset, _tex)}\par}}"
            for depth, line in self.outline().walk()
        )

    def _repr_markdown_(self) -> str:
        (_, first), *rest = ((d, line.text(Mention.typeset, _markdown)) for d, line in self.outline().walk())
        return "\n".join([first, "", *(f"{'  ' * (depth - 1)}- {text}" for depth, text in rest)])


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
    recorded: int = 0  # for how many of `uses` the library's record vouches
    seconds: float = field(default=0.0, compare=False)
    statement: tuple[Sentence, ...] = field(default=(), repr=False)
    reasons: tuple[Sentence, ...] = field(default=(), repr=False)
    proof: tuple[Sentence, ...] = field(default=(), repr=False)
    reading: Claim = field(kw_only=True, repr=False, compare=False)

    JSON = """verdict witness? read_as=_read_as left? right? blame? notes? message=_message? proof=_proof?
        uses? axioms? recorded seconds"""

    @property
    def notes(self) -> tuple[str, ...]:
        return self.reading.notes

    @property
    def _read_as(self) -> dict[str, object]:
        return {"claim": self.claim, "assume": self.assumptions, "integer": self.integers}

    @property
    def _message(self) -> str:
        return " ".join(reason.text() for reason in self.reasons)

    @property
    def _proof(self) -> list[str]:
        return [line for step in self.proof for line in step.lines()]

    def outline(self) -> Sentence:
        headline, *conditions = self.statement
        proof = [Sentence(("Proof.",), self.proof)] * bool(self.proof)
        return Sentence((f"{self.verdict}: ", *headline.pieces), (*conditions, *self.reasons, *proof))

    def to_sympy(self) -> Any:
        """The claim as an ordinary SymPy formula: an implication, if there are assumptions."""
        hypotheses, goal = self.reading.hypotheses, self.reading.goal.term
        return to_sympy(implies(conjunction(hypotheses), goal) if hypotheses else goal)
