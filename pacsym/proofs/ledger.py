"""When a result counts as proved. Like the kernel, this file is trusted.

The kernel derives each result from the statements of earlier ones. Here we check that it derived
the right thing from nothing else, and that each of those earlier results is proved in its turn.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.language.visibility import HIDDEN, find

#: The name of the postulate that stands in for a step that failed.
GAP = "gap"


class Unsound(Exception):
    """pacsym has contradicted itself, and gives no verdict."""


@dataclass(frozen=True, eq=False)
class Assertion:
    """A result that stands in no file, such as a single claim."""

    name: str
    statement: Term
    visible: Mapping[str, Result]


Stated = Result | Assertion


@dataclass(frozen=True)
class Basis:
    """What a derivation took for granted."""

    cited: tuple[str, ...] = ()  # names in the result's `visible`
    gap: bool = True  # something else too: a step that failed


def basis_of(theorem: Theorem, result: Stated) -> Basis:
    """Each postulate is a gap, or is exactly the statement of a result that `result` may cite."""
    if type(theorem) is not Theorem:
        raise Unsound(f"the proof of `{result.name}` did not come from the kernel")
    cited, gap = set(), False
    for postulate in theorem.basis:
        name = postulate.name.rpartition(":")[2]
        if name in result.visible and result.visible[name].key != postulate.name:
            name = HIDDEN + name
        earlier = None if postulate.name == GAP else find(result.visible, name)
        if postulate.name == GAP:
            gap = True
        elif (
            earlier is not None and earlier.key == postulate.name and earlier.statement is postulate.statement
        ):
            cited.add(name)
        else:
            raise Unsound(f"the proof of `{result.name}` takes {postulate.name} for granted, and may not")
    return Basis(tuple(sorted(cited)), gap)


def admit(theorem: Theorem, result: Stated) -> Basis:
    """The basis of a theorem that is exactly the result's statement, under no hypotheses."""
    basis = basis_of(theorem, result)
    if theorem.hypotheses or theorem.conclusion is not result.statement:
        raise Unsound(f"the proof of `{result.name}` proves something other than its statement")
    return basis


def is_proved(basis: Basis, result: Stated, proved: Container[Stated]) -> bool:
    """No gap, and nothing cited but axioms and proved theorems: no assumed result, and no erratum."""
    return not basis.gap and all(
        earlier.kind == "axiom" or (earlier.kind in ("theorem", "lemma") and earlier in proved)
        for earlier in (result.visible[name] for name in basis.cited)
    )
