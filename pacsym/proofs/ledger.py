"""When a result counts as proved. Like the kernel, this file is trusted.

The kernel derives each result from the statements of earlier ones. Here we check that it derived
the right thing from nothing else, and that each of those earlier results is proved in its turn.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from pacsym.kernel.rules import Postulate, Theorem
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.language.visibility import HIDDEN, find

#: The name of the postulate that stands in for a step that failed. One that waits adds its number.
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


#: Steps of a proof that were admitted apart, and now stand in it as postulates.
Admitted = Mapping[Postulate, Basis]
_NO_STEPS: Admitted = {}


def is_gap(postulate: Postulate) -> bool:
    return postulate.name.partition(" ")[0] == GAP


def basis_of(theorem: Theorem, result: Stated, steps: Admitted = _NO_STEPS) -> Basis:
    """Each postulate is a gap, one of the `steps`, or exactly the statement of a result that may be cited."""
    if type(theorem) is not Theorem:
        raise Unsound(f"the proof of `{result.name}` did not come from the kernel")
    cited, gap = set[str](), False
    for postulate in theorem.basis:
        if (own := Basis(gap=True) if is_gap(postulate) else steps.get(postulate)) is not None:
            cited, gap = cited.union(own.cited), gap or own.gap
            continue
        name = postulate.name.rpartition(":")[2]
        if name in result.visible and result.visible[name].key != postulate.name:
            name = HIDDEN + name
        earlier = find(result.visible, name)
        if earlier is None or earlier.key != postulate.name or earlier.statement is not postulate.statement:
            raise Unsound(f"the proof of `{result.name}` takes {postulate.name} for granted, and may not")
        cited.add(name)
    return Basis(tuple(sorted(cited)), gap)


def admit(theorem: Theorem, result: Stated, steps: Admitted = _NO_STEPS) -> Basis:
    """The basis of a theorem that is exactly the result's statement, under no hypotheses."""
    basis = basis_of(theorem, result, steps)
    if theorem.hypotheses or theorem.conclusion is not result.statement:
        raise Unsound(f"the proof of `{result.name}` proves something other than its statement")
    return basis


def is_proved(basis: Basis, result: Stated, proved: Container[Stated]) -> bool:
    """No gap, and nothing cited but axioms and proved theorems: no assumed result, and no erratum."""
    return not basis.gap and all(
        earlier.kind == "axiom" or (earlier.kind in ("theorem", "lemma") and earlier in proved)
        for earlier in (result.visible[name] for name in basis.cited)
    )
