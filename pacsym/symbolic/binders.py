"""Means, suprema and quantifiers. Each takes its variable first, and its body last."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, ClassVar

import sympy
from sympy import Basic, Expr, Function, IndexedBase, Piecewise, S, Symbol
from sympy.printing.precedence import PRECEDENCE

from .functions import Cases, Proposition
from .laws import Worked, atoms_of, core_name


def mentions(value: Basic, variable: Basic) -> bool:
    return any(free.has(variable) or free == getattr(variable, "label", None) for free in value.free_symbols)


def _renamed(variable: Basic, *avoided: Basic) -> Basic:
    name, taken = variable.name, {str(s) for value in avoided for s in value.atoms(Symbol)}
    while name in taken:
        name += "'"
    return IndexedBase(name) if isinstance(variable, IndexedBase) else Symbol(name, **variable.assumptions0)


def as_cases(value: Piecewise) -> Basic:
    """Its last condition is `True`."""
    (otherwise, _), *earlier = value.args[::-1]
    return reduce(lambda rest, case: Cases(case.cond, case.expr, rest), earlier, otherwise)


class Binder(Basic):
    """`args` are the variable, `OUTER` things that lie outside its reach, and the rest."""

    OUTER: ClassVar[int] = 0
    LATEX: ClassVar[str]
    TEXT: ClassVar[str]
    is_number = False

    def __new__(cls, variable: Any, *parts: Any) -> Any:
        if not isinstance(variable, Symbol | IndexedBase) or len(parts) != cls.LATEX.count("$") - 1:
            raise TypeError(f"{cls.__name__} takes a symbol, and then {cls.LATEX.count('$') - 1} more")

        def held(part: Basic) -> Basic:
            inner = (p for p in part.atoms(Piecewise) if any(mentions(c, variable) for _, c in p.args))
            return part.xreplace({p: as_cases(p) for p in inner if p.args[-1].cond is S.true})

        own = [sympy.sympify(part, strict=True) for part in parts]
        return Basic.__new__(cls, variable, *own[: cls.OUTER], *map(held, own[cls.OUTER :]))

    @property
    def variable(self) -> Basic:
        return self.args[0]

    @property
    def body(self) -> Basic:
        return self.args[-1]

    @property
    def bound_symbols(self) -> list[Basic]:
        return [self.variable]

    @property
    def free_symbols(self) -> set[Basic]:
        outer, inner = self.args[1 : 1 + self.OUTER], self.args[1 + self.OUTER :]
        own = {free for part in inner for free in part.free_symbols if not mentions(free, self.variable)}
        return own.union(*(part.free_symbols for part in outer))

    def _eval_subs(self, old: Any, new: Any) -> Basic:
        x, outer, inner = self.variable, self.args[1 : 1 + self.OUTER], self.args[1 + self.OUTER :]
        outer = tuple(part._subs(old, new) for part in outer)
        if isinstance(old, Basic) and mentions(old, x):
            return self.func(x, *outer, *inner)
        if isinstance(new, Basic) and mentions(new, x):
            fresh = _renamed(x, self, new)
            x, inner = fresh, tuple(part.xreplace({x: fresh}) for part in inner)
        return self.func(x, *outer, *(part._subs(old, new) for part in inner))

    def _eval_simplify(self, **options: Any) -> Basic:
        return self.func(*self.args[:-1], sympy.simplify(self.body, **options))

    def _at(self, value: Basic, **hints: Any) -> Basic:
        """The body at one value of the variable. A sample is read once its sums are written out."""
        x, body = self.variable, self.body
        if not isinstance(x, IndexedBase):
            return body.subs(x, value).doit(**hints)
        body = body.replace(
            lambda e: isinstance(e, sympy.Sum | sympy.Product) and mentions(e, x), _written_out
        )
        points = {x[place]: point for place, point in enumerate(value, 1)}
        return body.xreplace(points).doit(**hints)

    def _weighted(self, **hints: Any) -> list[tuple[Basic, Expr]] | None:
        """The body's value at each atom of the law, with the mass."""
        atoms = atoms_of(self.args[1])
        found = [(self._at(x, **hints), mass) for x, mass in atoms or ()]
        return None if atoms is None or any(mentions(y, self.variable) for y, _ in found) else found

    def _filled(self, form: str, parts: Iterator[str]) -> str:
        shown = list(parts)
        first, *rest = form.split("$")
        return first + "".join(shown[int(piece[0])] + piece[1:] for piece in rest)

    def _latex(self, printer: Any) -> str:
        return self._filled(self.LATEX, map(printer._print, self.args))

    def _pretty(self, printer: Any) -> Any:
        return printer._print(Function(self._filled(self.TEXT, map(str, self.args)))(self.body))


def _written_out(total: Any) -> Basic:
    (i, low, high), *outer = total.limits[::-1]
    if not (low.is_Integer and high.is_Integer):
        return total
    inner = total.func(total.function, *outer[::-1]) if outer else total.function
    terms = (_written_out(t) if outer else t for t in (inner.subs(i, k) for k in range(low, high + 1)))
    return (sympy.Add if isinstance(total, sympy.Sum) else sympy.Mul)(*terms)


class Measured(Worked, Binder, Expr):
    is_commutative = is_real = True
    precedence = PRECEDENCE["Func"]

    def _eval_is_polynomial(self, symbols: Any) -> bool | None:
        return True if self.free_symbols.isdisjoint(symbols) else None


class Expectation(Measured):
    """`Expectation(x, D, f(x))`. `expand` and `diff` take for granted that what they write is finite."""

    OUTER, LATEX, TEXT = 1, r"\mathbb{E}_{$0 \sim $1}\left[$2\right]", "E[$0 ~ $1]"

    def doit(self, **hints: Any) -> Basic:
        x, law, body = self.args
        if (weighted := self._weighted(**hints)) is not None:
            return sympy.Add(*(y * mass for y, mass in weighted if mass != 0))
        if core_name(law) == "normal":
            density = sympy.exp(-(x**2) / 2) / sympy.sqrt(2 * sympy.pi)
            return sympy.Integral(body * density, (x, -S.Infinity, S.Infinity)).doit(**hints)
        body = body.doit(**hints)
        return self.func(x, law, body) if mentions(body, x) else body

    def _eval_derivative(self, t: Basic) -> Expr | None:
        x, law, body = self.args
        if mentions(law, t):
            return None if isinstance(done := self.doit(), Expectation) else done.diff(t)
        return S.Zero if t == x else self.func(x, law, body.diff(t))

    def _eval_expand_basic(self, **hints: Any) -> Expr:
        x, law, body = self.args
        terms = []
        for term in sympy.Add.make_args(body.expand()):
            inside, outside = sympy.sift(sympy.Mul.make_args(term), lambda f: mentions(f, x), binary=True)
            terms.append(sympy.Mul(*outside) * (self.func(x, law, sympy.Mul(*inside)) if inside else 1))
        return sympy.Add(*terms)


class Probability(Measured):
    """`Probability(x, D, f(x) > 0)`."""

    OUTER, LATEX, TEXT = 1, r"\mathbb{P}_{$0 \sim $1}\left($2\right)", "Pr[$0 ~ $1]"
    is_nonnegative = True

    def doit(self, **hints: Any) -> Basic:
        weighted = self._weighted(**hints)
        return self if weighted is None else sympy.Add(*(Cases(test, mass, 0) for test, mass in weighted))


class Supremum(Measured):
    """`Supremum(x, condition, f(x))`."""

    LATEX, TEXT = r"\sup_{$0 \colon $1}\left($2\right)", "sup[$0 with $1]"


class Quantifier(Binder, Proposition):
    def __new__(cls, variable: Any, *parts: Any) -> Any:
        whole = super().__new__(cls, variable, *parts)
        if not isinstance(whole.body, sympy.logic.boolalg.Boolean):
            raise TypeError(f"the body of {cls.__name__} is a statement, such as `x > 0` or `Holds(A(x))`")
        return whole


class ForAll(Quantifier):
    """`ForAll(x, Implies(x > 0, ...))`."""

    LATEX, TEXT = r"\forall $0 \colon \left($1\right)", "for all $0"


class Exists(Quantifier):
    LATEX, TEXT = r"\exists $0 \colon \left($1\right)", "exists $0"


class AlmostSurely(Quantifier):
    """`AlmostSurely(x, D, f(x) > 0)`."""

    OUTER, LATEX, TEXT = 1, r"\text{a.s. } $0 \sim $1 \colon \left($2\right)", "a.s. $0 ~ $1"

    def doit(self, **hints: Any) -> Basic:
        chance = Probability(*self.args).doit(**hints)
        return self if isinstance(chance, Probability) else chance >= 1


class WithProbability(Quantifier):
    """`WithProbability(S, Draws(D, n), 1 - delta, ...)`: with at least that probability."""

    OUTER, TEXT = 2, "with probability $2 over $0 ~ $1"
    LATEX = r"\text{with probability } $2 \text{ over } $0 \sim $1 \colon \left($3\right)"

    def doit(self, **hints: Any) -> Basic:
        x, law, level, event = self.args
        chance = Probability(x, law, event).doit(**hints)
        return (
            self.func(x, law, level.doit(), event.doit(**hints))
            if chance.has(Probability)
            else chance >= level
        )
