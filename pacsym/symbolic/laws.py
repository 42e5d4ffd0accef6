"""Distributions, and their atoms where they have finitely many."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import sympy
from sympy import Basic, Expr, Function, S, Tuple

from .functions import CORE, Spelled

Atoms = list[tuple[Basic, Expr]]
MAX_ATOMS = 100_000


class FiniteLaw(Expr):
    """`FiniteLaw({0: 1 - p, 1: p})`: each value, with its probability."""

    is_commutative, is_number = True, False

    def __new__(cls, *atoms: Any) -> Any:
        pairs = atoms[0].items() if len(atoms) == 1 and isinstance(atoms[0], Mapping) else atoms
        own = [Tuple(*pair) for pair in pairs]
        total = sympy.Add(*(mass for _, mass in own))
        if any(mass.is_negative for _, mass in own) or sympy.simplify(total - 1).is_zero is False:
            raise ValueError("the probabilities of a law are not negative, and add up to 1")
        return Expr.__new__(cls, *own)

    def _latex(self, printer: Any) -> str:
        return printer._print(dict(self.args))


class Draws(Function):
    """`Draws(D, n)` is the law of n independent draws from D. Its variable is an `IndexedBase`."""

    nargs = 2

    def _eval_evalf(self, bits: int) -> None:
        return None

    def _latex(self, printer: Any) -> str:
        return "{{{}}}^{{{}}}".format(*map(printer._print, self.args))

    def _sympystr(self, printer: Any) -> str:
        return printer._print(sympy.Pow(*self.args, evaluate=False))


def core_name(value: Basic) -> str:
    """The name of a function that every file sees, if the value is one of its."""
    return value.func.__name__ if getattr(value, "library", "") == CORE else ""


def _bound(first: Atoms | None, then: Any) -> Atoms | None:
    seconds = [(mass, then(x)) for x, mass in first or ()]
    if first is None or any(second is None for _, second in seconds):
        return None
    return [(y, mass * chance) for mass, second in seconds for y, chance in second]


def atoms_of(law: Basic) -> Atoms | None:
    if isinstance(law, FiniteLaw):
        return list(map(tuple, law.args))
    if isinstance(law, Draws):
        each, count = atoms_of(law.args[0]), law.args[1]
        if each is None or not (
            count.is_Integer and 0 <= count < 64 and len(each) ** int(count) <= MAX_ATOMS
        ):
            return None
        samples = product(each, repeat=int(count))
        return [(Tuple(*(x for x, _ in draws)), sympy.Mul(*(p for _, p in draws))) for draws in samples]
    match core_name(law), law.args:
        case "point", (x,):
            return [(x, S.One)]
        case "coin", (p,):
            return [(S.true, p), (S.false, 1 - p)]
        case "map", (first, g):
            return _bound(atoms_of(first), lambda x: [(g(x), S.One)])
        case "bind", (first, kernel):
            return _bound(atoms_of(first), lambda x: atoms_of(kernel(x)))
    return None


class Worked(Spelled):
    """Has a numerical value once `doit` can write it out."""

    def spelled(self) -> Basic:
        if isinstance(done := self.doit(), type(self)):  # type: ignore[attr-defined]
            raise ValueError(f"{self} has no formula: give it a `FiniteLaw`, or put a symbol for it")
        return done

    def _eval_evalf(self, bits: int) -> Expr | None:
        done = self.doit()  # type: ignore[attr-defined]
        return None if isinstance(done, type(self)) else done.evalf(sympy.core.evalf.prec_to_dps(bits) + 1)


class KL(Worked, Function):
    """The divergence of Q from P, in nats."""

    nargs, is_extended_nonnegative = 2, True

    def doit(self, **hints: Any) -> Basic:
        posterior, prior = map(atoms_of, self.args)
        if posterior is None or prior is None or any(x.free_symbols for x, _ in (*posterior, *prior)):
            return self
        q, p = (
            {x: sympy.Add(*(m for y, m in law if y == x)) for x, _ in posterior} for law in (posterior, prior)
        )
        return sympy.Add(
            *(q[x] * sympy.log(q[x] / p[x]) if p[x] != 0 else S.Infinity for x in q if q[x] != 0)
        )

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        text = r"\mathrm{{KL}}\left({} \,\middle\|\, {}\right)".format(*map(printer._print, self.args))
        return f"{text}^{{{exp}}}" if exp else text
