"""Quantified facts and lemmas, taken apart into rules that can be matched against a goal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import implies
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, Sort, sort_variable
from pacsym.kernel.terms import Const, Term, Var, var
from pacsym.logic import derived
from pacsym.logic.notation import ARITHMETIC, CONNECTIVES, conjuncts, ordered, subterms
from pacsym.reals.facts import is_transparent

#: Marks the variables and sort variables that a rule is free to instantiate.
SCHEMATIC = "?"


@memo
def is_plain(formula: Term) -> bool:
    """Whether z3 alone can make use of the formula: no part of it needs a tactic of its own."""
    if formula.op in CONNECTIVES:
        equates_functions = formula.op == "eq" and formula.operands[0].sort.kind == "function"
        return not equates_functions and all(is_plain(o) for o in formula.operands if o.sort is PROP)
    return not isinstance(formula.head, Const) or formula.op == "int" or is_transparent(formula)


@dataclass(frozen=True, eq=False)
class Rule:
    """`theorem` reads `P1 => ... => Pk => conclusion`. No premise is a conjunction."""

    theorem: Theorem
    premises: tuple[Term, ...]
    conclusion: Term
    source: str = ""  # the citation that it comes from
    directed: bool = False  # the author gave values to some of its variables
    narrow: bool = False  # only its largest term triggers it; of an equation, the largest on the left

    @cached_property
    def variables(self) -> list[Var]:
        return [
            v
            for v in ordered(self.theorem.conclusion.free)
            if isinstance(v, Var) and v.name.startswith(SCHEMATIC)
        ]

    @cached_property
    def triggers(self) -> list[Term]:
        """The parts of the conclusion that a goal may mention, the most telling first."""
        parts = [
            part
            for part in subterms(self.conclusion)
            if part.operands
            and part.op not in CONNECTIVES | ARITHMETIC | {"int"}
            and part.sort.kind != "function"
        ]
        main = set(subterms(conjuncts(self.conclusion)[-1])) if parts else set()
        if self.variables:  # A constant such as `1 / n` says nothing of which instance is wanted.
            parts = [
                part
                for part in parts
                if not part.free.isdisjoint(self.variables) or part.op == "sup" or self.directed
            ]
        parts.sort(key=lambda part: (part not in main, -part.size))
        if not self.narrow:
            return parts
        last = conjuncts(self.conclusion)[-1]
        side = set(subterms(last.operands[0] if last.op == "eq" else last))
        return [part for part in parts if part.op and part in side][:1]

    def instance(self, sorts: Mapping[Sort, Sort], values: Mapping[Var, Term]) -> Rule:
        theorem = rules.instantiate_sorts(self.theorem, sorts) if sorts else self.theorem
        theorem = rules.instantiate(theorem, values) if values else theorem
        premises, rest = [], theorem.conclusion
        for _ in self.premises:
            premise, rest = rest.operands
            premises.append(premise)
        return Rule(theorem, tuple(premises), rest, self.source, self.directed)


@memo
def schematic(theorem: Theorem) -> Theorem:
    """A library result with its variables marked, and so apart from those of any proof."""
    sorts = {sort: sort_variable(SCHEMATIC + sort.name) for sort in theorem.conclusion.sort_variables}
    theorem = rules.instantiate_sorts(theorem, sorts)
    return rules.instantiate(theorem, {v: var(SCHEMATIC + v.name, v.sort) for v in theorem.conclusion.free})


def both_ways(theorem: Theorem) -> list[Theorem]:
    """A = B  gives  A => B  and  B => A."""
    equations = theorem, derived.symmetry(theorem)
    return [
        rules.discharge(a := e.conclusion.operands[0], derived.convert(e, rules.assume(a))) for e in equations
    ]


def _walk(
    theorem: Theorem, premises: tuple[Term, ...], names: Sequence[str], depth: int
) -> Iterator[tuple[Theorem, tuple[Term, ...]]]:
    formula = theorem.conclusion
    if formula.op == "all":
        x = var(SCHEMATIC + (names[0] if names else str(depth)), formula.operands[0].sort.args[0])
        while x in formula.free or any(x in premise.free for premise in premises):
            x = var(x.name + "'", x.sort)
        yield from _walk(rules.specialise(theorem, x), premises, names[1:], depth + 1)
    elif formula.op == "implies":
        guard = derived.assemble(formula.operands[0], rules.assume)
        if guard:
            yield from _walk(
                rules.modus_ponens(theorem, guard), premises + conjuncts(formula.operands[0]), names, depth
            )
    elif formula.op == "eq" and formula.operands[0].sort is PROP and not is_plain(formula):
        for direction in both_ways(theorem):
            yield from _walk(direction, premises, names, depth)
    else:
        parts = derived.split(theorem)
        nested = [part for part in parts if _is_general(part.conclusion)]
        if all(part in nested or part.conclusion.op == "implies" for part in parts):
            nested = parts
        if flat := [part for part in parts if part not in nested]:
            yield reduce(lambda rest, part: derived.conjoin(part, rest), reversed(flat)), premises
        for part in nested:
            yield from _walk(part, premises, names, depth)


def _is_general(formula: Term) -> bool:
    if formula.op == "implies":
        return any(map(_is_general, conjuncts(formula.operands[1])))
    return is_conditional(formula)


@memo
def clauses(theorem: Theorem, source: str = "", names: tuple[str, ...] = ()) -> tuple[Rule, ...]:
    """The rules that a fact amounts to. `names` are the author's for its leading bound variables."""
    found = []
    for conclusion, premises in _walk(theorem, (), names, 0):
        premises = tuple(dict.fromkeys(premises))
        found.append(
            Rule(derived.discharge_all(premises, conclusion), premises, conclusion.conclusion, source)
        )
    return tuple(found)


@memo
def is_conditional(formula: Term) -> bool:
    """Whether a fact is of use only through `clauses`."""
    if formula.op == "eq" and formula.operands[0].sort is PROP:
        return not is_plain(implies(*formula.operands))
    return formula.op in ("all", "implies") and not is_plain(formula)
