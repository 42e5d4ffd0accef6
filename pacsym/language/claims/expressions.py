"""From terms to SymPy."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import sympy
from sympy import Basic, IndexedBase, Symbol

from pacsym.kernel.formulas import ONE, conjunction
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Const, Num, Term, Var, lam, var
from pacsym.logic.naming import note
from pacsym.logic.notation import BIND, PROCESS, SUMMAND, conjuncts, fresh_for, terms_of_series, unfolded
from pacsym.resources import DERIVATIONS
from pacsym.symbolic import KL, Cases, Draws, Holds, binders, kl, library_function
from pacsym.symbolic.decoding import SYMPY_FUNCTIONS
from pacsym.symbolic.functions import IN_ORDER, WholePow
from pacsym.syntax.trees import Line

from ..abbreviations import bound_name
from ..scope import Scope
from ..shapes import as_power, event_of, unshifted
from ..statements import Result

#: What is built from its operands alone, with `evaluate=False`.
_PLAIN: Mapping[str, Any] = {
    **{name: f for name, f in SYMPY_FUNCTIONS.items() if f not in IN_ORDER},
    "le": sympy.Le, "lt": sympy.Lt, "eq": sympy.Eq, "not": sympy.Not, "implies": sympy.Implies,
    "rpow": sympy.Pow, "pow": WholePow, "KL": KL, "iid": Draws, "binom": sympy.binomial,
}  # fmt: skip
_ORDERED = {"and": sympy.And, "or": sympy.Or, "min": sympy.Min, "max": sympy.Max}
_ATOMS = {"pi": sympy.pi, "true": sympy.true, "false": sympy.false}
_BINDERS = {
    "E": binders.Expectation, "all": binders.ForAll, "exists": binders.Exists,
    "almost_surely": binders.AlmostSurely, "with_probability": binders.WithProbability,
}  # fmt: skip
_WRITTEN = {BIND.name: "bind", PROCESS.name: "process"}


def _power(base: Basic, exponent: Any) -> Basic:
    return sympy.Pow(base, exponent, evaluate=False)


class _Encoder:
    """Nothing is evaluated, so `x / x` stays, and the term can be had back."""

    def __init__(self, free: Iterable[Var], defines: Iterable[Line] = ()) -> None:
        self.homes = {line.label: Path(line.position.file).resolve() for line in defines}
        self.symbols: dict[Term, Any] = {}
        for x in sorted(free, key=str):
            is_sample = (
                x.sort.kind == "function" and x.sort.args[0] is REAL and x.sort.args[1].kind == "variable"
            )
            self.symbols[x] = self._symbol(x.name.split("#")[0], x, is_sample)

    def _symbol(self, name: str, x: Var, is_indexed: bool, make: Any = Symbol) -> Any:
        while name in {symbol.name for symbol in self.symbols.values()}:
            name += "'"
        if x.sort.kind == "function":
            return IndexedBase(make(name)) if is_indexed else sympy.Function(name)
        return make(name, real=True) if x.sort is REAL else make(name)

    def _opened(self, function: Term, default: str = "", make: Any = Symbol) -> tuple[Var, Any]:
        x = var(f"#bound{len(self.symbols)}", function.sort.args[0])
        self.symbols[x] = self._symbol(bound_name(function, default), x, True, make)
        return x, self.symbols[x]

    def __call__(self, term: Term) -> Any:
        outside = dict(self.symbols)
        value = self._any(term)
        self.symbols = outside
        return Holds(value) if term.sort is PROP else value

    def _any(self, term: Term) -> Any:
        head, operands = term.head, term.operands
        if isinstance(term, Num):
            return sympy.Rational(term.value.numerator, term.value.denominator)
        if isinstance(self.symbols.get(term), Basic):
            return self.symbols[term]
        if isinstance(head, Const) and (home := self.homes.get(head.name)):
            if not home.is_relative_to(DERIVATIONS):
                return self(unfolded(term) or term)
            if term.sort.kind != "function":
                return library_function(head.name, home.stem)(*map(self, operands))
        if term.sort.kind == "function":
            x, symbol = self._opened(term, make=sympy.Dummy)
            return sympy.Lambda(symbol, self(term(x)))
        if not isinstance(head, Const):
            function, arguments = self.symbols[head], tuple(map(self, operands))
            return function[arguments] if isinstance(function, IndexedBase) else function(*arguments)
        if (value := self._arithmetic(term)) is not None or (value := self._binder(term)) is not None:
            return value
        return self._named(term, head)

    def _named(self, term: Term, head: Const) -> Any:
        op, operands = term.op, term.operands
        if op in _ORDERED:
            parts = [operands[0], *_along(op, operands[1])] if term.sort is PROP else operands
            return IN_ORDER[_ORDERED[op]].of(*map(self, parts))
        if op == "not" and operands[0].op == "eq" and operands[0].operands[0].sort is not PROP:
            return sympy.Ne(*map(self, operands[0].operands), evaluate=False)
        values = [*map(self, operands)]
        if op == "eq" and operands[0].sort is PROP:
            return IN_ORDER[sympy.Equivalent].of(*values)
        if op == "if":
            is_bound = any(str(x).startswith("#bound") for x in operands[0].free)
            is_plain = not (is_bound or term.sort is PROP or values[0].has(sympy.Piecewise))
            cases = sympy.Expr.__new__(Cases, *values)
            return cases.spelled() if is_plain and values[0].free_symbols else cases
        if op == SUMMAND.name:
            return values[0]
        if op == "int":
            return sympy.Contains(*values, sympy.Integers, evaluate=False)
        if op in _PLAIN:
            return _PLAIN[op](*values, evaluate=False)
        return _ATOMS[op] if op in _ATOMS else library_function(_WRITTEN.get(head.name, head.name))(*values)

    def _arithmetic(self, term: Term) -> Any:
        op, operands = term.op, term.operands
        if op in ("inv", "sqrt"):
            return _power(self(operands[0]), -1 if op == "inv" else sympy.S.Half)
        if op == "exp" and operands[0] is ONE:
            return sympy.E
        if op not in ("add", "mul"):
            return None
        base, k = as_power(term)
        if k > 1 and not isinstance(base, Num) and (base.op, base.operands) != ("exp", (ONE,)):
            return _power(self(base), k)
        usual, (left, right) = sympy.Add if op == "add" else sympy.Mul, map(self, operands)
        if op == "mul" and right.is_Rational and right.p == 1 < right.q:
            right = _power(right.q, -1)
        return usual(*(left.args if isinstance(left, usual) else [left]), right, evaluate=False)

    def _binder(self, term: Term) -> Any:
        op, operands = term.op, term.operands
        terms = terms_of_series(term)
        if op in ("sum", "prod") or terms:
            x, i = self._opened(function := terms or operands[1], "i")
            index, low, high = unshifted(x, function(x), ONE if terms else operands[0])
            limits = (i, 1, sympy.oo) if terms else (i, self(low), self(high))
            self.symbols[x if terms else index] = i
            # SymPy's own constructor would rearrange the body.
            whole = Basic.__new__(
                sympy.Product if op == "prod" else sympy.Sum, self(function(x)), sympy.Tuple(*limits)
            )
            whole.is_commutative = True
            return whole
        if op not in (*_BINDERS, "sup"):
            return None
        outer = [] if op == "sup" else [*map(self, operands[:-1])]
        x, symbol = self._opened(operands[-1])
        if op == "sup":
            return binders.Supremum(symbol, *(self(function(x)) for function in operands))
        if op == "E" and (event := event_of(operands[-1](x))):
            return binders.Probability(symbol, *outer, self(event))
        return _BINDERS[op](symbol, *outer, self(operands[-1](x)))


def _along(op: str, term: Term) -> list[Term]:
    return [term.operands[0], *_along(op, term.operands[1])] if term.op == op else [term]


def _as_written(formula: Term, scope: Scope, claimed: bool, inserts: Any = None, known: Any = ()) -> Term:
    """Without the conditions that the reader `inserts`, as far as it would put them back as they are."""
    op, operands = formula.op, formula.operands
    if op == "and" and inserts:
        parts = conjuncts(formula)
        for start in range(len(parts)):
            needed = {c for part in parts[start:] for c in conjuncts(inserts(part, known)) if c is not part}
            kept = [part for place, part in enumerate(parts) if place < start or part not in needed]
            if conjuncts(inserts(conjunction(kept), known)) == parts:
                break
        written = (_as_written(p, scope, claimed, inserts, (*known, *parts[: parts.index(p)])) for p in kept)
        return conjunction(written)
    if op == "and":
        return formula.head(*(_as_written(part, scope, claimed) for part in operands))
    if op == "implies":
        guard = _as_written(operands[0], scope, False, _absorbing(scope))
        return formula.head(guard, _as_written(operands[1], scope, claimed, inserts, (*known, operands[0])))
    if op not in ("all", "exists", "almost_surely", "with_probability"):
        return formula
    x = fresh_for(operands[-1], (variable for fact in known for variable in fact.free))
    if op != "all":
        inserts, known = scope.asserted if claimed else None, ()
    function = lam(x, _as_written(operands[-1](x), scope, claimed, inserts, known))
    note(function, bound_name(operands[-1]), overrule=True)
    return formula.head(*operands[:-1], function)


def _absorbing(scope: Scope) -> Any:
    return lambda formula, _: scope.absorbed(formula)


def formula_to_sympy(hypotheses: Sequence[Term], claim: Term, result: Result, is_goal: bool = False) -> Basic:
    """An implication, if there are hypotheses. That terms have values goes without saying, as in a file.

    A goal, unlike a claim as it is written, has been given those conditions already."""
    scope = result.scope
    with scope.names.consulted():
        last = _as_written(claim, scope, True, scope.asserted if is_goal else None)
        given = [
            part for h in hypotheses for part in conjuncts(_as_written(h, scope, False, _absorbing(scope)))
        ]
        encode = _Encoder(last.free.union(*(part.free for part in given)), result.defines)
        *premises, conclusion = map(encode, (*given, last))
    both = IN_ORDER[sympy.And].of(*premises) if premises[1:] else next(iter(premises), None)
    return conclusion if both is None else sympy.Implies(both, conclusion, evaluate=False)


def _evaluated(value: Basic) -> Basic:
    parts = [*map(_evaluated, value.args)]
    if not parts or isinstance(value, sympy.Rel):
        return value.func(*parts, evaluate=False) if parts else value
    usual = next((usual for usual in (*IN_ORDER, sympy.Pow) if isinstance(value, usual)), value.func)
    whole = usual(*parts)
    return whole.spelled() if isinstance(whole, kl | Cases) else whole


def to_sympy(term: Term) -> Basic:
    """A term of arithmetic in SymPy's own classes and real symbols. SymPy simplifies it as it is built,
    so it may have a value where the term has none."""
    return _evaluated(_Encoder(term.free)(term))
