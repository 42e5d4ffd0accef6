"""The least or the greatest value of a term."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import var
from pacsym.logic.notation import heads
from pacsym.printing.text import show_node
from pacsym.syntax.trees import Node, put

from . import proposals
from .derivations import Derivation, say
from .proposals import Extreme
from .worksheets import Worksheet, compare, fresh, names_of, opening

_ZERO = Node("number", "0")


def _ends(name: str, limits: Sequence[Node]) -> Iterator[Node]:
    """The closed ends of the variable's range."""
    for limit in limits:
        if limit.text in ("<=", ">=", "=") and Node("name", name) in limit.children:
            yield from (side for side in limit.children if name not in names_of(side))


def links(formulas: Sequence[Node]) -> list[Node]:
    return [
        compare(left, relation, right)
        for formula in formulas
        for relation, (left, right) in zip(formula.text.split(), pairwise(formula.children), strict=True)
    ]


class Optimiser:
    def __init__(
        self, sheet: Worksheet, term: Node, name: str, assumed: Sequence[Node], is_least: bool
    ) -> None:
        self.sheet, self.term, self.name, self.assumed = sheet, term, name, links(assumed)
        self.limits = [formula for formula in self.assumed if name in names_of(formula)]
        self.others = [formula for formula in self.assumed if formula not in self.limits]
        self.relation, self.word = ("<=", "minimum") if is_least else (">=", "maximum")

    def _at(self, node: Node, value: Node) -> Node:
        return put(node, **{self.name: value})

    def _attained(self, extreme: Extreme) -> list[Node]:
        value = compare(self._at(self.term, extreme.at), "=", extreme.value)
        return [*(self._at(limit, extreme.at) for limit in self.limits), value]

    def _candidates(self) -> Iterator[Extreme]:
        sheet, x = self.sheet, var(self.name, REAL)
        ends = [*map(sheet.term, _ends(self.name, self.limits))]
        signs = sheet.signs(self.term, self.assumed, x)
        for extreme in sheet.ask(proposals.extremes, sheet.term(self.term), x, ends, signs) or ():
            is_allowed = all(sheet.seems_true(claim, self.others) for claim in self._attained(extreme)[:-1])
            if is_allowed and sheet.seems_true(
                compare(extreme.value, self.relation, self.term), self.assumed
            ):
                yield extreme

    def _theorem(self, extreme: Extreme, title: str, *steps: str) -> list[str]:
        guard = f" with {' and '.join(map(show_node, self.limits))}" * bool(self.limits)
        best = show_node(compare(extreme.value, self.relation, self.term))
        attained = [*map(show_node, self._attained(extreme))]
        return [
            *opening(f"theorem {title}", self.others, self.term, *self.limits, but=[self.name]),
            f"  show {' and '.join(attained)}",
            f"    and for all {self.name}{guard}: {best}",
            "proof",
            *(f"  have {claim}" for claim in attained),
            f"  have for all {self.name}{guard}: {best}",
            f"    fix {self.name}",
            *(f"    {step}" for step in steps),
            "qed",
        ]

    def _directly(self, extreme: Extreme, title: str) -> bool:
        return self.sheet.proves(self._theorem(extreme, title, "conclude by calculus"))

    def _by_slope(self, extreme: Extreme, title: str) -> bool:
        """Where the best point has a long formula, it helps to know only that the slope vanishes there."""
        slope = self.sheet.ask(proposals.slope, self.sheet.term(self.term), var(self.name, REAL))
        if slope is None:
            return False
        a = fresh("a", self.term, *self.assumed)
        there = [*(self._at(limit, a) for limit in self.limits), compare(self._at(slope, a), "=", _ZERO)]
        better = compare(self._at(self.term, a), self.relation, self.term)
        lemma = [
            *opening("lemma stationary", [*self.assumed, *there], self.term),
            f"  show {show_node(better)}",
        ]
        values = ", ".join(f"{name} := {name}" for name in names_of(self.term, *self.assumed))
        steps = (
            f"have {show_node(put(there[-1], **{a.text: extreme.at}))}",
            f"have {show_node(put(better, **{a.text: extreme.at}))}",
            f"  by stationary({a.text} := {show_node(extreme.at)}, {values})",
        )
        return self.sheet.proves([*lemma, "  by calculus"], self._theorem(extreme, title, *steps))

    def best(self, title: str = "derived") -> tuple[Extreme | None, bool]:
        """One that is proved; or else whether any seemed right."""
        candidates = [*self._candidates()]
        for extreme in candidates:
            routes = [self._directly, self._by_slope]
            if "log" in heads(self.sheet.term(extreme.at)):
                routes.reverse()
            if any(route(extreme, title) for route in routes):
                return extreme, True
        return None, bool(candidates)

    def failure(self, had_candidate: bool) -> Derivation:
        why = (
            "SymPy suggested one, to which no counterexample was found, but it was not proved."
            if had_candidate
            else f"SymPy found no closed form that is the {self.word} for all values that the assumptions "
            "allow. It may not be attained, or may need the sign of a variable: give that with --assume."
        )
        return Derivation.of(self.sheet, False, say(f"the {self.word} of ", self.term), say(why))

    def success(self, extreme: Extreme) -> list[str | Node]:
        at = compare(Node("name", self.name), "=", extreme.at)
        return [f"the {self.word} of ", self.term, " is ", extreme.value, ", at ", at]
