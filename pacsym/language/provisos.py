"""What a formula takes for granted, and what must hold for that to be harmless.

The reader puts conditions of definedness inside `exists`, events and guards. Where such a part is claimed,
that claims more. Where it is assumed or denied, it would assume what the author never wrote: from
`a.s. x ~ D: log(x) <= 1`, that `x > 0`. There a condition must be proved, unless it is of finiteness and
either stands in a hypothesis or follows from a bound. Those are printed. Each function and each sample must
also be read within its domain.

What must be proved is given as probes: formulas that say nothing, and that have a value just if it holds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.kernel.formulas import FALSE, ONE, TRUE, ZERO, conjunction, eq, implies, le, not_
from pacsym.kernel.terms import Const, Term, Var, at_sort_of, lam
from pacsym.logic.naming import note
from pacsym.logic.notation import (
    IID,
    PROCESS,
    WITHIN,
    call,
    conjuncts,
    fresh_for,
    heads,
    in_range,
    indicator,
    real_power,
    sample_length,
)
from pacsym.syntax.limits import MAX_TERM_SIZE

from . import marks
from .infinities import infinities
from .marks import plain
from .scope import Scope

#: A part of a formula is claimed, assumed or denied, or both, as each side of `<=>` is.
CLAIMED, ASSUMED, BOTH = 1, -1, 0
_BINDERS = ("all", "exists", "almost_surely", "with_probability", "E", "integrable", "sum", "prod", "sup")


class Provisos(NamedTuple):
    probes: tuple[Term, ...]
    absorbed: tuple[tuple[Term, Term], ...]  # finiteness or a range, and the part that is taken to include it
    cautions: tuple[Term, ...]  # probes that a proof can do without, and a counterexample cannot


def provisos(
    formula: Term, scope: Scope, sign: int, known: Iterable[Term] = (), domains: bool = True
) -> Provisos:
    """Those of a marked formula, which is a hypothesis if its `sign` is `ASSUMED`."""
    # The condition of a real power may be known only because `finite` slipped it in.
    facts = frozenset(part for fact in known for part in conjuncts(fact) if not real_power(part))
    walk = _Walk(scope, sign == ASSUMED, facts, formula.free.union(*(fact.free for fact in facts)), domains)
    probes = tuple(dict.fromkeys(walk.part(formula, sign)))
    cautions = replace(walk, against=True, domains=False, absorbed=[]).part(formula, sign)
    others = (probe for probe in dict.fromkeys(cautions) if probe not in probes)
    return Provisos(probes, tuple(dict.fromkeys(walk.absorbed)), tuple(others))


@dataclass(frozen=True)
class _Walk:
    """One place in a formula. The methods give the probes of what stands there."""

    scope: Scope
    in_hypothesis: bool
    known: frozenset[Term]
    taken: frozenset[Var]
    domains: bool
    against: bool = False  # whether the probes are for a counterexample
    absorbed: list[tuple[Term, Term]] = field(default_factory=list)
    visits: Iterator[int] = field(default_factory=count)

    def part(self, term: Term, sign: int = BOTH) -> list[Term]:
        if heads(term).isdisjoint({IID.name, PROCESS.name, *self.scope.marked}) and not marks.is_marked(term):
            return []
        if next(self.visits) > MAX_TERM_SIZE:
            cause = "with its definitions written out, this is too large to check"
            raise InputError(cause, None, "Nest fewer definitions.")
        op, operands, head = term.op, term.operands, term.head
        if term.sort.kind == "function":  # Nothing says where it will be read.
            x, inner = replace(self, domains=False)._opened(term)
            return _everywhere(x, inner.part(term(x)))
        if op == marks.READ_AS.name:
            return self.part(operands[1], sign)
        if op == marks.IMPLIED.name:
            condition, part = map(plain, operands)
            is_value = part.op == "eq" and part.operands[0] is part.operands[1]
            self.absorbed.append((condition, part.operands[0] if is_value else part))
            return []
        if op in (marks.IGNORING.name, WITHIN.name):
            return self.part(operands[0]) + self._in_domain(term) + self.part(operands[1], sign)
        if op in ("not", "and", "or", "implies", "if"):
            return self._connective(op, operands, sign)
        if op in _BINDERS:
            return self._parts(operands[:-1] if op != "sup" else ()) + self._binder(term, sign)
        if op == "convex":
            q, inner = self._opened(operands[0])
            p, inner = inner._opened(operands[0](q))
            inside = inner.part(operands[1](q, p)) + inner._under(operands[1](q, p), operands[0](q, p), BOTH)
            return _everywhere(q, _everywhere(p, inside))
        if isinstance(head, Const) and head.name in self.scope.marked:
            body = at_sort_of(head, self.scope.marked[head.name])(*operands)
            return self._parts(o for o in operands if o.sort.kind != "function") + self.part(body, sign)
        return self._parts(operands)

    def _parts(self, terms: Iterable[Term]) -> list[Term]:
        return [probe for term in terms for probe in self.part(term)]

    def _valued(self, term: Term) -> list[Term]:
        return [eq(term, term)] if self.scope.conditions(term, self.known) else []

    def _in_domain(self, mark: Term) -> list[Term]:
        condition, value = map(plain, mark.operands)
        if mark.op != WITHIN.name:
            return self._valued(condition.operands[0])
        is_known = self.known.issuperset(conjuncts(condition))
        return self._valued(marks.within(condition, value)) if self.domains and not is_known else []

    def _opened(self, function: Term) -> tuple[Var, _Walk]:
        x = fresh_for(function, self.taken)
        return x, replace(self, taken=self.taken | {x})

    def _knowing(self, guard: Term) -> _Walk:
        return replace(self, known=self.known.union(conjuncts(plain(guard))))

    def _given(self, guard: Term, probes: list[Term]) -> list[Term]:
        holds = self.scope.asserted(plain(guard), self.known) if probes else TRUE
        return probes if holds is TRUE else [implies(holds, probe) for probe in probes]

    def _under(self, guard: Term, term: Term, sign: int) -> list[Term]:
        return self._given(guard, self._knowing(guard).part(term, sign))

    def _connective(self, op: str, operands: tuple[Term, ...], sign: int) -> list[Term]:
        first, last = operands[0], operands[-1]
        if op == "not":
            return self.part(first, -sign)
        if op == "implies":
            return self._guard(first, -sign) + self._under(first, last, sign)
        if op == "if":
            branches = self._under(first, operands[1], sign) + self._under(not_(first), last, sign)
            return self.part(first) + branches
        return self.part(first, sign) + self._under(first if op == "and" else not_(first), last, sign)

    def _guard(self, guard: Term, sign: int) -> list[Term]:
        return self._assumed(guard, sign, False) + self.part(guard, sign)

    def _binder(self, term: Term, sign: int) -> list[Term]:
        op, over, function = term.op, term.operands[0], term.operands[-1]
        x, inner = self._opened(function)
        body = function(x)
        if op in ("sum", "prod"):
            return _everywhere(x, inner._under(in_range(x, ONE, over), body, BOTH))
        if op == "sup":
            return _everywhere(x, inner._guard(over(x), BOTH) + inner._under(over(x), body, BOTH))
        if op == "all":
            return _everywhere(x, inner.part(body, sign))
        if length := sample_length(law := plain(over)):
            i = fresh_for(x, inner.taken)
            body = function(lam(i, marks.within(in_range(i, ONE, length), x(i))))
        if op in ("E", "integrable"):
            return _surely(law, x, inner.part(body))
        probes = inner._assumed(body, sign, True) + inner.part(body, sign)
        return _everywhere(x, probes) if op == "exists" else _surely(law, x, probes)

    def _assumed(self, formula: Term, sign: int, arithmetic: bool) -> list[Term]:
        """For a guard, or with `arithmetic` for an event or the body of an `exists`."""
        if self.against:  # Only what is claimed can be made easier to refute, or a hypothesis easier to meet.
            matters = sign != ASSUMED and (self.in_hypothesis or (sign == CLAIMED and not arithmetic))
            return self._inserted(_as_written(formula), False, arithmetic) if matters else []
        if sign == CLAIMED and arithmetic:
            return []
        return self._inserted(_as_written(formula), self.in_hypothesis or sign == CLAIMED, arithmetic)

    def _inserted(self, formula: Term, excused: bool, arithmetic: bool) -> list[Term]:
        """For a plain formula that was given its conditions, as by `Definedness.strengthen`.

        If finiteness is `excused`, it is only printed."""
        if formula.op == "all":
            x, inner = self._opened(formula.operands[0])
            return _everywhere(x, inner._inserted(formula.operands[0](x), excused, arithmetic))
        if formula.op == "implies":
            first, rest = formula.operands
            later = self._given(first, self._knowing(first)._inserted(rest, excused, arithmetic))
            return self._valued(first) + later if arithmetic else later
        parts, probes = conjuncts(formula), []
        finite = {
            *parts,
            *(c for part in parts if self._is_bounded(part) for c in self.scope.finiteness(part)),
        }
        for place, part in enumerate(parts):
            inner = self._knowing(before := conjunction(parts[:place]))
            if part.op in ("all", "implies"):
                probes += self._given(before, inner._inserted(part, excused, arithmetic))
            else:
                probes += self._given(before, inner._atom(part, None if excused else finite, arithmetic))
        return probes

    def _is_bounded(self, formula: Term) -> bool:
        return all(condition is TRUE for condition in infinities(formula, self.scope).values())

    def _atom(self, formula: Term, finite: set[Term] | None, arithmetic: bool) -> list[Term]:
        """`finite` is what the formulas beside this one say is finite, or None if all is excused."""
        probes, absorbed = [], self.scope.finiteness(formula)
        for term, bounded in infinities(formula, self.scope).items():
            own = self.scope.finiteness(term)
            if finite is not None and not finite.issuperset(own) and bounded is not TRUE:
                probes += self._given(TRUE if bounded is FALSE else not_(bounded), self._valued(term))
            if term.op == "kl" and bounded is TRUE and arithmetic:  # Elsewhere in the square it is infinite.
                square = conjunction(side for x in term.operands for side in (le(ZERO, x), le(x, ONE)))
                probes += self._given(conjunction([*own, not_(square)]), self._valued(term))
                absorbed.append(self.scope.constants["kl_domain"](*term.operands))
        granted = conjunction(condition for condition in absorbed if condition not in self.known)
        self.absorbed.extend((condition, formula) for condition in conjuncts(granted))
        return probes + self._given(granted, self._knowing(granted)._valued(formula) if arithmetic else [])


def _as_written(formula: Term) -> Term:
    return _as_written(formula.operands[1]) if formula.op == marks.READ_AS.name else plain(formula)


def _bound(x: Var, body: Term) -> Term:
    function = lam(x, body)
    note(function, x.name.rstrip("'"))
    return function


def _everywhere(x: Var, probes: list[Term]) -> list[Term]:
    return [call("all", _bound(x, probe)) if x in probe.free else probe for probe in probes]


def _surely(distribution: Term, x: Var, probes: list[Term]) -> list[Term]:
    chances = (call("E", distribution, _bound(x, indicator(probe))) for probe in probes)
    return [
        eq(chance, chance) if x in probe.free else probe
        for probe, chance in zip(probes, chances, strict=True)
    ]
