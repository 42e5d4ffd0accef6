"""What each name means at one place in a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from pacsym.errors import InputError
from pacsym.kernel.formulas import ONE, conjunction, exp
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Const, Lam, Term, const, lam, var
from pacsym.logic.naming import BoundNames
from pacsym.logic.notation import BIND, JOIN, PROCESS, is_nat
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.trees import Node

from .arithmetic import declared_integers, declared_signs, sign_of
from .definedness import Definedness
from .lending import LENT, resting_on
from .marks import is_marked, plain

#: The primitives that are written by name. The others have syntax of their own.
_NAMED = "true false exp log sqrt pi int point coin pad tilt KL normal"
_n = var("n", REAL)
BUILT_IN: Mapping[str, Term] = {
    **{name: const(name) for name in _NAMED.split()},
    **{"join": JOIN, "bind": BIND, "process": PROCESS},
    "ln": const("log"),
    "e": exp(ONE),
    "nat": lam(_n, is_nat(_n)),
}


@dataclass(frozen=True)
class Scope:
    constants: Mapping[str, Term] = field(default_factory=lambda: BUILT_IN)  # polymorphic
    locals: Mapping[str, Term] = field(default_factory=dict)  # variables and abbreviations
    integers: frozenset[Term] = frozenset()  # terms declared to be integers: `x^k` is then a product
    total: bool = False  # in an axiom, which speaks of the kernel's total functions
    #: The bodies of definitions, and the locals that have marks, as the reader left them.
    marked: Mapping[str, Term] = field(default_factory=dict)
    signs: frozenset[tuple[Term, bool]] = frozenset()  # terms declared at least 0, and whether above it
    names: BoundNames = field(default_factory=BoundNames, repr=False, compare=False)  # those of its file
    lent: frozenset[str] = LENT  # the library's constants, whose names an author may take for something else

    def is_taken(self, name: str) -> bool:
        """Whether it names a constant that no variable may hide."""
        return name in self.constants and name not in SHADOWABLE and name not in self.lent

    def binding(self, name: Node, value: Term) -> Scope:
        """The scope with one more name, which must be new. Its value may have marks."""
        if name.text in self.locals or self.is_taken(name.text):
            raise InputError(
                f"`{name.text}` already has a meaning here", name.position, "Choose another name."
            )
        if name.text in self.lent:
            gone = resting_on(name.text, self.constants)
            kept = {other: constant for other, constant in self.constants.items() if other not in gone}
            bodies = {other: body for other, body in self.marked.items() if other not in gone}
            return replace(self, constants=kept, marked=bodies, lent=self.lent - gone).binding(name, value)
        marked = {**self.marked, name.text: value} if is_marked(value) else self.marked
        return replace(self, locals={**self.locals, name.text: plain(value)}, marked=marked)

    def knowing(self, formula: Term) -> Scope:
        integers, signs = declared_integers(formula), declared_signs(formula)
        if not integers and not signs:
            return self
        return replace(self, integers=self.integers | integers, signs=self.signs | signs)

    def is_positive(self, term: Term, strictly: bool = True) -> bool:
        """By its form and the declarations, wherever it has a value."""
        return sign_of(term, self.signs) in ((True,) if strictly else (True, False))

    def conditions(self, term: Term, known: Iterable[Term] = ()) -> list[Term]:
        """What must hold for the term to have a value, besides what is `known`."""
        return self._definedness().knowing(known).conditions(term)

    def asserted(self, formula: Term, known: Iterable[Term] = ()) -> Term:
        """A conclusion: the formula has a value, and holds. What is `known` is not said again."""
        return formula if self.total else self._definedness().knowing(known).strengthen(formula)

    def absorbed(self, formula: Term) -> Term:
        """A hypothesis: what the formula mentions is finite, and it holds."""
        return formula if self.total else self._definedness(arithmetic=False).strengthen(formula)

    def applied(self, function: Term, *arguments: Term) -> Term:
        """An abbreviation at its arguments means what it would if written out there."""
        term = function(*arguments)
        substitutes = isinstance(function, Lam) or (
            isinstance(function.head, Const) and function.head.name not in self.constants
        )
        return self._definedness().reasserted(term, arguments) if substitutes and not self.total else term

    def finiteness(self, term: Term) -> list[Term]:
        return self._definedness(arithmetic=False).conditions(term)

    def finite(self, term: Term) -> Term:
        """The term has a value: what it mentions is finite, and what that leaves unsaid holds too."""
        finiteness = self.finiteness(term)
        said = {*finiteness, *(c for part in finiteness for c in self.conditions(part))}
        return conjunction([*(c for c in self.conditions(term) if c not in said), *finiteness])

    def _definedness(self, arithmetic: bool = True) -> Definedness:
        return Definedness(self.constants.get("finite_kl"), arithmetic)
