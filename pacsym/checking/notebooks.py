"""`pacsym.check`: a statement or a chain that was built in SymPy, checked with no file."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import sympy

from pacsym.errors import InputError, Position
from pacsym.kernel.sorts import PROP, REAL, dist
from pacsym.language.elaborator import Elaborator
from pacsym.language.scope import Scope
from pacsym.language.sort_inference import most_general
from pacsym.language.term_reader import Names, Typed
from pacsym.printing.text import show_node
from pacsym.symbolic.decoding import symbol_facts
from pacsym.symbolic.formulas import DRAWS, FormulaDecoder, in_order
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.trees import Node

from .checker import Checker
from .options import Options
from .sources import Sources
from .verification import Verification

#: As if it were a file in a folder of its own.
NOWHERE = Path(os.devnull, "sympy.pac")


def verify_text(text: str, path: Path = NOWHERE, options: Options | None = None) -> Verification:
    """Check the text of a file that is not saved."""
    options = options or Options()
    results = Sources(options).load(path, text).results
    verification = Checker(options).check(results)
    return Verification(
        tuple(result.of_text(text) if result.requested else result for result in verification)
    )


class _SortReader(Elaborator):
    def _pow(self, node: Node, names: Names) -> Typed:
        if node.text == DRAWS:
            self.check(node.children[0], dist(self.sorts.fresh()), names)
        return super()._pow(node, names)


def _declarations(decoder: FormulaDecoder, nodes: Iterable[Node], scope: Scope) -> Iterator[str]:
    """The most general sorts: what nothing shows to be a number lies in an arbitrary space."""
    reader = _SortReader(scope)
    names = {
        name: reader.variable(name, REAL if getattr(x, "is_real", None) is True and x.is_Symbol else None)
        for name, x in decoder.free.items()
    }
    for node in nodes:
        reader.check(node, PROP, names)
    sorts = {name: reader.sorts.current(binding.sort) for name, binding in names.items()}
    return (f"  given {name} : {show_node(sort)}" for name, sort in most_general(sorts, names).items())


def _ends(chain: Sequence[Any]) -> Any:
    """What a chain says of its first term and its last."""
    if any(link in (True, False) for link in chain):
        raise InputError("SymPy has already decided a link", None, "Write `Le(a, b, evaluate=False)`.")
    if not all(isinstance(link, sympy.Rel) for link in chain) or any(
        a.rhs != b.lhs for a, b in pairwise(chain)
    ):
        raise InputError("this is not a chain", None, "Start each relation with the right side of the last.")
    signs = {link.rel_op for link in chain} - {"=="}
    if len({sign[0] for sign in signs}) > 1 or "!=" in signs:
        raise InputError("the relations of this chain do not point one way", None, "Split it.")
    return sympy.Rel(chain[0].lhs, chain[-1].rhs, min(signs, key=len, default="=="), evaluate=False)


def as_text(
    claim: Any, assume: Iterable[Any] = (), steps: Sequence[Any] = (), sources: Sources | None = None
) -> str:
    """A `.pac` file that states the claim, and has the steps for its proof."""
    hypotheses = list(assume)
    if isinstance(claim, list | tuple):
        claim, steps = _ends(claim) if claim else None, [*steps, *claim]
    if isinstance(claim, sympy.Implies):
        premise, claim = claim.args
        hypotheses += in_order(premise) if isinstance(premise, sympy.And) else [premise]
    decoder = FormulaDecoder(Position("the statement"))
    nodes = [decoder.formula(value) for value in (*hypotheses, claim, *steps)]
    symbols = [
        x for name, x in decoder.free.items() if isinstance(x, sympy.Symbol) and name not in SHADOWABLE
    ]
    signs, whole = symbol_facts(symbols)
    facts = [*(sympy.Contains(x, sympy.Integers, evaluate=False) for x in whole), *signs]
    nodes = [*map(decoder.formula, facts), *nodes]
    uses = f"use {', '.join(['foundations', *decoder.files])}"
    scope = (sources or Sources(Options())).read(NOWHERE, uses)[0].scope
    scope = replace(scope, constants={k: v for k, v in scope.constants.items() if k not in decoder.free})
    words = [*["  given"] * (len(facts) + len(hypotheses)), "  show", *["  have"] * len(steps)]
    lines = [f"{word} {show_node(node)}" for word, node in zip(words, nodes, strict=True)]
    if steps:
        lines[-len(steps) :] = ["proof", *lines[-len(steps) :], "qed"]
    return "\n".join(
        [uses, "", "theorem statement in none", *_declarations(decoder, nodes, scope), *lines, ""]
    )


def check(claim: Any, assume: Any = (), steps: Sequence[Any] = (), timeout: float = math.inf) -> Verification:
    """Check a SymPy statement, or a chain: a list of relations that each start where the last ended.

    `assume` holds hypotheses, as does the left side of an `Implies`. `steps` are claims on the way.
    The result is called `statement`, and has a step for each link. `timeout` is in seconds, for each step.
    """
    text = as_text(claim, assume if isinstance(assume, list | tuple) else [assume], steps)
    return verify_text(text, options=Options(timeout=timeout))
