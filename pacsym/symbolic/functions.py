"""Functions and connectives that keep what SymPy's own would lose."""

from typing import Any

import sympy
from sympy import Basic, Expr, Function, Piecewise, S, log
from sympy.logic.boolalg import Boolean

#: The `library` of a function that every file sees.
CORE = "axioms"


def library_function(name: str, library: str = CORE) -> Any:
    """A function that the library's file `library` defines, as opposed to an arbitrary one."""
    return Function(name, library=library)


class Spelled:
    """Is printed, and compiled, as another expression."""

    def spelled(self) -> Basic:
        raise NotImplementedError

    def _mpmathcode(self, printer: Any, *_: Any, **__: Any) -> Any:
        return printer._print(self.spelled())

    _pythoncode = _numpycode = _mpmathcode


class kl(Spelled, Function):  # noqa: N801
    """The divergence between coins of the biases q and p."""

    nargs, is_real = 2, True

    def spelled(self) -> Basic:
        q, p = self.args
        parts = (Piecewise((0, sympy.Eq(a, 0)), (a * log(a / b), True)) for a, b in ((q, p), (1 - q, 1 - p)))
        return sympy.Add(*parts)

    def fdiff(self, argindex: int = 1) -> Expr:
        q, p = self.args
        return log(q / p) - log((1 - q) / (1 - p)) if argindex == 1 else (p - q) / (p * (1 - p))

    def doit(self, **hints: Any) -> Basic:
        own = self.func(*(part.doit(**hints) for part in self.args))
        return own if own.free_symbols else own.spelled()

    def _eval_rewrite_as_Piecewise(self, *_: Any, **__: Any) -> Basic:  # noqa: N802
        return self.spelled()

    def _eval_rewrite_as_log(self, q: Expr, p: Expr, **_: Any) -> Expr:
        return q * log(q / p) + (1 - q) * log((1 - q) / (1 - p))

    def _eval_evalf(self, bits: int) -> Expr | None:
        return None if self.free_symbols else self.spelled().evalf(sympy.core.evalf.prec_to_dps(bits) + 1)


class Cases(Spelled, Expr):
    """`then` if `test` holds, and else `otherwise`. SymPy would move a `Piecewise` out of a binder."""

    is_commutative = True

    def __new__(cls, test: Any, then: Any, otherwise: Any) -> Any:
        test, then, otherwise = map(sympy.sympify, (test, then, otherwise))
        if test in (S.true, S.false):
            return then if test is S.true else otherwise
        return Expr.__new__(cls, test, then, otherwise)

    def spelled(self) -> Basic:
        test, then, otherwise = self.args
        return Piecewise((then, test), (otherwise, True), evaluate=False)

    def _eval_derivative(self, x: Basic) -> Expr:
        return Cases(self.args[0], *(branch.diff(x) for branch in self.args[1:]))

    def _eval_rewrite_as_Piecewise(self, *_: Any, **__: Any) -> Basic:  # noqa: N802
        return self.spelled()

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        test, then, otherwise = map(printer._print, self.args)
        text = (
            rf"\begin{{cases}} {then} & \text{{if }} {test} \\ {otherwise} & \text{{otherwise}} \end{{cases}}"
        )
        text = rf"\mathbf{{1}}\left[{test}\right]" if self.args[1:] == (1, 0) else text
        return rf"\left({text}\right)^{{{exp}}}" if exp else text


class Proposition(Boolean):
    """SymPy's logic does not look inside one."""

    binary_symbols: frozenset[Basic] = frozenset()


class Holds(Proposition):
    """The value of a function that is a statement: `Holds(A(x))`."""

    def __new__(cls, value: Any) -> Any:
        value = sympy.sympify(value, strict=True)
        return value if isinstance(value, Boolean) else Basic.__new__(cls, value)

    def _latex(self, printer: Any) -> Any:
        return printer._print(self.args[0])

    _pretty = _sympystr = _latex


class InOrder:
    """SymPy sorts the arguments of these. pacsym reads them from left to right: `x > 0 and log(x) <= 1`."""

    def __new__(cls, *parts: Any, **_: Any) -> Any:
        usual = cls.__bases__[1]
        parts = tuple(map(sympy.sympify, parts))
        if any(part in (S.true, S.false) for part in parts) or not any(part.free_symbols for part in parts):
            return usual(*parts)
        return cls.of(*parts)

    @classmethod
    def of(cls, *parts: Basic) -> Any:
        """With nothing evaluated."""
        whole = Basic.__new__(cls, *parts)
        whole._argset = frozenset(parts)
        return whole

    @property
    def args(self) -> tuple[Basic, ...]:
        return self._args  # type: ignore[attr-defined]


#: For each of those classes of SymPy's, the same with its arguments in order.
IN_ORDER = {
    usual: type(usual)(usual.__name__, (InOrder, usual), {"__module__": __name__})
    for usual in (sympy.And, sympy.Or, sympy.Equivalent, sympy.Max, sympy.Min)
}
globals().update({usual.__name__: own for usual, own in IN_ORDER.items()})  # Then they can be pickled.


class WholePow(sympy.Pow):
    """A power by an integer, which is a product, and so has a value for a negative base too."""
