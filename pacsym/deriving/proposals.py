"""What SymPy suggests. It may take for ever, so this runs in a worker. Terms go in, and syntax comes out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sympy
from sympy import Add, Dummy, Mul, Rational, S

from pacsym.errors import InputError, Position
from pacsym.kernel.terms import Term, Var
from pacsym.language.claims import to_sympy
from pacsym.symbolic.decoding import Decoder
from pacsym.syntax.trees import Node

#: Whether each term that is not negative is positive.
Signs = Mapping[Term, bool]


class Extreme(NamedTuple):
    at: Node
    value: Node


class Signed:
    """Terms as expressions in which SymPy knows the signs. A compound term with a sign is one symbol."""

    def __init__(self, signs: Signs) -> None:
        self.symbols = {
            to_sympy(term): Dummy(**{"positive" if strictly else "nonnegative": True})
            for term, strictly in signs.items()
        }

    def __call__(self, term: Term) -> Any:
        return to_sympy(term).xreplace(self.symbols)

    def node(self, value: Any) -> Node:
        """The shortest of its forms. Raises `InputError` if the language has none."""
        best = min((_rooted(_flipped(form)) for form in _forms(value)), key=_length)
        with sympy.evaluate(False):
            return Decoder(Position("derive")).read(best.xreplace({v: k for k, v in self.symbols.items()}))


def _forms(value: Any) -> Iterator[Any]:
    expanded = sympy.expand(value, log=False, power_exp=False)
    yield from (value, sympy.simplify(value), sympy.factor(value), sympy.factor_terms(expanded), expanded)
    yield sympy.collect(expanded, sorted(expanded.atoms(sympy.log), key=str), sympy.factor)
    radicands = {p.base for p in value.atoms(sympy.Pow) if p.base.is_Add and p.exp in (S.Half, -S.Half)}
    for sum_ in sorted(radicands, key=str):
        root = Dummy(positive=True)  # With a name of its own, it cancels.
        for x in sorted(sum_.free_symbols, key=str):
            for known in _solutions(sum_ - root**2, x)[:1]:
                plain = sympy.factor(value.subs(sum_, root**2).subs(x, known))
                yield plain.subs(root, sympy.sqrt(sum_))


def _length(value: Any) -> int:
    """A root below the line, a power inside a logarithm, and the power 3/2 are hard to read."""
    below = [p for p in value.atoms(sympy.Pow) if p.base.is_Add and p.exp.is_negative and p.base.has(S.Half)]
    powers = [f for f in value.atoms(sympy.log) if any(not p.exp.is_number for p in f.atoms(sympy.Pow))]
    quotients = [p for p in sympy.preorder_traversal(value) if p.is_Pow and p.exp.is_negative]
    halves = [p for p in value.atoms(sympy.Pow) if p.exp.is_Rational and p.exp.q == 2 and abs(p.exp) > 1]
    return int(sympy.count_ops(value)) + 2 * len(quotients) + 10 * len(below + powers + halves)


def _flipped(value: Any) -> Any:
    """`(p - 1)/(q - 1)` as `(1 - p)/(1 - q)`."""

    def flip(product: Any) -> Any:
        powers = [factor.as_base_exp() for factor in product.args]
        odd = [base for base, k in powers if k in (1, -1) and base.is_Add and base.args[0] == -1]
        return (
            Mul(*((-base if base in odd else base) ** k for base, k in powers)) if len(odd) == 2 else product
        )

    return value.replace(lambda part: part.is_Mul, flip)


def _rooted(value: Any) -> Any:
    """`sqrt(2)*sqrt(K)/(2*sqrt(n))` as `sqrt(K/(2*n))`."""
    if not value.args:
        return value
    parts = [*map(_rooted, value.args)]
    if value.is_Mul:
        roots, rest = sympy.sift(parts, lambda f: f.is_Pow and f.exp in (S.Half, -S.Half), binary=True)
        if roots and all(root.base.is_nonnegative is not False for root in roots):
            is_all = all(factor.is_Rational for factor in rest)
            size = abs(Mul(*rest)) if is_all else S.One
            inside = Mul(size**2, *(root.base ** (2 * root.exp) for root in roots))
            parts = [
                *([S.NegativeOne] * bool(Mul(*rest) < 0) if is_all else rest),
                sympy.sqrt(inside, evaluate=False),
            ]
    return value.func(*parts, evaluate=False) if parts != list(value.args) else value


def _solutions(value: Any, x: Any) -> list[Any]:
    with suppress(NotImplementedError):
        return [root for root in sympy.solve(value, x, check=False) if not root.has(sympy.I, sympy.LambertW)]
    return []


def _written(algebra: Signed, rows: Iterator[Sequence[Any]]) -> list[list[Node]]:
    found = []
    for row in rows:
        with suppress(InputError):
            found.append([*map(algebra.node, row)])
    return found


def extremes(term: Term, variable: Var, ends: Sequence[Term], signs: Signs) -> list[Extreme]:
    """The points at which the derivative vanishes, and the ends of the range."""
    algebra = Signed(signs)
    f, x = algebra(term), algebra(variable)
    points = [*_solutions(sympy.together(f.diff(x)).as_numer_denom()[0], x), *map(algebra, ends)]
    return [Extreme(*row) for row in _written(algebra, ((at, f.subs(x, at)) for at in points))]


def slope(term: Term, variable: Var) -> Node:
    return Signed({}).node(to_sympy(term).diff(to_sympy(variable)))


def thresholds(gap: Term, variable: Var, signs: Signs) -> tuple[list[Node], bool]:
    """Where the gap changes sign, and whether that is exact. If not, a logarithm gave way to a tangent."""
    algebra = Signed(signs)
    f, x, logarithm = algebra(gap), algebra(variable), Dummy(real=True)
    if exact := _written(algebra, ([root] for root in _solutions(f, x))):
        return [row[0] for row in exact], True
    found = []
    for line in _solutions(sympy.expand_log(f, force=True).subs(sympy.log(x), logarithm), logarithm):
        if not (rate := sympy.simplify(line.diff(x))).has(x) and rate != 0:
            found.append([2 / rate * (sympy.log(2 / rate) - 1 - sympy.expand(line - rate * x))])
    return [row[0] for row in _written(algebra, iter(found))], False


def moments(mu: Term, q: Var, p: Var, signs: Signs) -> tuple[list[Node], list[Node]] | None:
    """For `s * q + g(p)`: s and g, and bounds on `g(p) + log(1 - p + p * exp(s))` if g is convex."""
    algebra = Signed(signs)
    f, x, y = map(algebra, (mu, q, p))
    if (s := sympy.simplify(f.diff(x))).has(x, y):
        return None
    g = f.subs(x, 0)
    found = [S.Zero]
    for tangent, rest in ((s, s**2 / 8), (sympy.exp(s) - 1, 0)):
        ends = [sympy.simplify(g.subs(y, end) + tangent * end) for end in (0, 1)]
        found += [
            Add(end, rest) for end in (*ends, sympy.Max(*ends)) if end.is_finite is not False and end != S.NaN
        ]
    return [algebra.node(s), algebra.node(g)], [
        row[0] for row in _written(algebra, ([c] for c in dict.fromkeys(found)))
    ]


def scales(mu: Term, q: Var, p: Var, signs: Signs) -> list[Node]:
    """Multiples of kl that the comparator may not exceed. The first has its curvature at a fair coin."""
    algebra, half = Signed(signs), Rational(1, 2)
    f, x, y = map(algebra, (mu, q, p))
    curvature = sympy.simplify(f.subs(x, half).diff(y, 2).subs(y, half) / 4)
    guesses = (k for k in dict.fromkeys([curvature, 2 * curvature, S.One, 4 * curvature]) if k != 0)
    return [row[0] for row in _written(algebra, ([k] for k in guesses))]
