"""Higher-order matching, up to arithmetic.

A match only suggests an instance, which must then be proved to help. So it may be inexact: each
place where pattern and term differ is counted as a flaw, and is left for the prover to bridge.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from pacsym.kernel.formulas import ZERO, mul, sub
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Sort, substitute_sort
from pacsym.kernel.terms import Const, Lam, Term, Var, lam, substitute, substitute_sorts, var
from pacsym.logic.notation import conjuncts, heads, lambdas, product, replaced, total
from pacsym.logic.polynomials import (
    Polynomial,
    collect,
    monomial_term,
    plus,
    polynomial,
    reciprocal,
    times,
    to_term,
)

from .clauses import SCHEMATIC
from .normal import margin, normal

MAX_FLAWS = 2
MAX_MATCHES = 6
#: After so many visits no term is taken apart; after ten times as many, not even equal terms are paired off.
MAX_VISITS = 600
VISITS_PER_WORK = 100
_LOCAL = "%%"


class Match(NamedTuple):
    sorts: dict[Sort, Sort]
    values: dict[str, Term]  # by name, since a variable's sort changes as `sorts` grows
    flaws: int = 0
    postponed: tuple[tuple[Term, Term], ...] = ()

    def binding(self, name: str, value: Term) -> Match:
        return Match(self.sorts, {**self.values, name: value}, self.flaws, self.postponed)

    def substitution(self) -> dict[Var, Term]:
        return {var(name, value.sort): value for name, value in self.values.items()}

    def apply(self, pattern: Term) -> Term:
        pattern = substitute_sorts(pattern, self.sorts) if self.sorts else pattern
        values = {
            v: self.values[v.name]
            for v in pattern.free
            if v.name in self.values and self.values[v.name].sort is v.sort
        }
        return substitute(pattern, values) if values else pattern

    def with_sort(self, pattern: Sort, sort: Sort) -> Match | None:
        sorts = dict(self.sorts)
        return self._replace(sorts=sorts) if _match_sort(pattern, sort, sorts) else None


EMPTY = Match({}, {})


def _match_sort(pattern: Sort, sort: Sort, sorts: dict[Sort, Sort]) -> bool:
    if pattern.kind == "variable":
        return (sorts.setdefault(pattern, sort) if pattern.name.startswith(SCHEMATIC) else pattern) is sort
    return pattern.kind == sort.kind and all(
        _match_sort(p, s, sorts) for p, s in zip(pattern.args, sort.args, strict=True)
    )


def is_open(pattern: Term) -> bool:
    return any(variable.name.startswith(SCHEMATIC) for variable in pattern.free)


def is_flexible(pattern: Term) -> bool:
    return isinstance(pattern.head, Var) and pattern.head.name.startswith(SCHEMATIC)


def _could_match(pattern: Term, term: Term) -> bool:
    """The term must have the pattern's constants and variables, but for what arithmetic may supply."""
    if pattern.op in ("add", "mul") or is_flexible(pattern):
        return True
    rigid = (variable for variable in pattern.free if not variable.name.startswith(SCHEMATIC))
    return heads(pattern) - heads(term) <= {"add", "mul", "inv"} and term.free.issuperset(rigid)


def _locals(term: Term) -> set[Var]:
    return {variable for variable in term.free if variable.name.startswith(_LOCAL)}


def _functions(expanded: Polynomial) -> set[Term]:
    return {normal(a) for monomial in expanded for a, _ in monomial if a.op in ("exp", "log", "sqrt")}


def flattened(term: Term, op: str) -> list[Term]:
    return [item for operand in term.operands for item in flattened(operand, op)] if term.op == op else [term]


def generalised(term: Term, old: Term, new: Term, depth: int = 0) -> Term:
    """The term with `new` for each occurrence of `old`, under binders too."""
    if term is old:
        return new
    if term.size <= old.size or not old.free <= term.free:
        return term
    if term.sort.kind == "function":
        x = var(f"%r{depth}", term.sort.args[0])
        return lam(x, generalised(term(x), old, new, depth + 1))
    return term.head(*(generalised(operand, old, new, depth) for operand in term.operands))


def _occurrences(wanted: Term, term: Term, depth: int = 0) -> Iterator[Term]:
    """The parts of a term that look like `wanted`, under binders too unless they mention what those bind."""
    if isinstance(wanted, Lam) and isinstance(term, Lam) and term.sort is wanted.sort:
        yield term
    elif term.sort.kind == "function" and term.head is not wanted.head:
        x = var(f"%o{depth}", term.sort.args[0])
        yield from (found for found in _occurrences(wanted, term(x), depth + 1) if x not in found.free)
    elif _locals(wanted.head) <= term.free:
        yield from [term] * (term.head is wanted.head)
        for operand in term.operands:
            yield from _occurrences(wanted, operand, depth)


class Matcher:
    """`escapes` gathers the variables that would have had to depend on a bound one, with that one's sort."""

    def __init__(self) -> None:
        self.escapes: dict[str, tuple[Term, Sort]] = {}
        self._visits = self._allowed = self._unpaid = 0

    def work(self) -> int:
        """The work done since last asked, in units of about one z3 query."""
        work, self._unpaid = divmod(self._unpaid, VISITS_PER_WORK)
        return work

    def matches(self, pattern: Term, term: Term, start: Match = EMPTY, flaws: int = MAX_FLAWS) -> list[Match]:
        """The least flawed ways to extend `start` so that the pattern is the term. The heads must agree."""
        found, done = _matches(start.apply(pattern), term, tuple(start.sorts.items()), flaws)
        self._unpaid += done._unpaid
        self.escapes = done.escapes | self.escapes
        return [Match(match.sorts, start.values | match.values, match.flaws) for match in found]

    def _least_flawed(self, pattern: Term, term: Term, start: Match, flaws: int) -> list[Match]:
        if not flaws and term.sort is REAL and not _could_match(pattern, term):
            return []
        for allowed in range(flaws + 1):
            self._visits, self._allowed = 0, allowed
            found = (
                done for match in self._match(pattern, term, start, 0, False) for done in self._resume(match)
            )
            if best := list(islice(found, MAX_MATCHES)):
                return best
        return []

    def exact(self, pattern: Term, term: Term, start: Match = EMPTY) -> Match | None:
        """A match under which the pattern is the very term."""
        return next((m for m in self.matches(pattern, term, start, 0) if m.apply(pattern) is term), None)

    def _match(
        self, pattern: Term, term: Term, match: Match, depth: int, loosely: bool = True
    ) -> Iterator[Match]:
        if self._visits > 10 * MAX_VISITS:
            return
        self._visits += 1
        self._unpaid += 1
        if pattern.sort is not term.sort:
            if (sorted_match := match.with_sort(pattern.sort, term.sort)) is None:
                return
            match = sorted_match
        pattern, found = match.apply(pattern), False
        if pattern is term or (
            pattern.sort is REAL and not is_open(pattern) and normal(pattern) is normal(term)
        ):
            yield match
            return
        if self._visits < MAX_VISITS:
            for better in self._by_shape(pattern, term, match, depth):
                found = True
                yield better
        if loosely and not found and match.flaws < self._allowed and term.sort in (REAL, PROP):
            yield match._replace(flaws=match.flaws + 1)

    def _by_shape(self, pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
        if is_flexible(pattern):
            yield from self._flexible(pattern, term, match, depth)
        elif term.sort.kind == "function":
            x = var(f"{_LOCAL}{depth}", term.sort.args[0])
            yield from self._match(pattern(x), term(x), match, depth + 1)
        elif pattern.op in ("add", "mul"):
            yield from self._arithmetic(pattern, term, match, depth)
        elif pattern.op == "sum" and term.op in ("add", "mul"):
            yield from self._gathered(pattern, term, match, depth)
        elif pattern.op in ("le", "lt") and depth and (gap := margin(term)):
            yield from self._compared(pattern, term, gap, match, depth)
        elif "and" in (pattern.op, term.op):
            # Conditions of definedness come first, and differ with the instance. The last part is the point.
            patterns, terms = conjuncts(pattern), conjuncts(term)
            if len(patterns) == len(terms):
                yield from self._all(patterns[::-1], terms[::-1], match, depth)
            elif patterns and terms:
                yield from self._match(patterns[-1], terms[-1], match, depth)
        elif len(pattern.operands) == len(term.operands) and (
            same := self._heads(pattern.head, term.head, match)
        ):
            yield from self._all(pattern.operands, term.operands, same, depth)

    def _compared(self, pattern: Term, term: Term, gap: Term, match: Match, depth: int) -> Iterator[Match]:
        """An event is the same whichever side its terms are on, and nearly so if it is strict."""
        if pattern.op == term.op:
            yield from self._all(pattern.operands, term.operands, match, depth)
        if self._allowed:
            large, small = pattern.operands[::-1]
            if term.op != pattern.op and term.op != "not":
                yield from self._all(pattern.operands, term.operands, match, depth)
            if is_flexible(large) and is_flexible(small) and bool(_locals(large)) != bool(_locals(small)):
                fixed = {m: c for m, c in polynomial(gap).items() if not _locals(monomial_term(m))}
                parts = [plus(polynomial(gap), fixed, -1), fixed][:: 1 if _locals(large) else -1]
                sides = to_term(parts[0]), to_term(plus({}, parts[1], -1))
                yield from self._all((large, small), sides, match, depth)
            else:
                yield from self._match(sub(large, small), gap, match, depth, False)

    def _heads(self, pattern: Term, head: Term, match: Match) -> Match | None:
        if isinstance(pattern, Const) and isinstance(head, Const) and pattern.name == head.name:
            return match.with_sort(pattern.sort, head.sort)
        return match if pattern is head else None

    def _all(
        self, patterns: Sequence[Term], terms: Sequence[Term], match: Match, depth: int
    ) -> Iterator[Match]:
        if not patterns:
            yield match
            return
        for first in self._match(patterns[0], terms[0], match, depth):
            yield from self._all(patterns[1:], terms[1:], first, depth)

    def _bind(self, head: Term, value: Term, match: Match) -> Iterator[Match]:
        if not isinstance(head, Var):
            return
        if escaped := _locals(value):
            self.escapes.setdefault(head.name, (value, min(escaped, key=lambda x: x.name).sort))
        elif sorted_match := match.with_sort(head.sort, value.sort):
            yield sorted_match.binding(head.name, value)

    def _flexible(self, pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
        arguments = pattern.operands
        variables = [
            argument
            for argument in arguments
            if isinstance(argument, Var) and argument.name.startswith(_LOCAL)
        ]
        if len(set(variables)) == len(arguments):
            yield from self._bind(pattern.head, lambdas(variables, term), match)
            return
        if not any(map(is_open, arguments)):
            yield from self._abstracted(pattern, term, match)
            return
        split, found = len(term.operands) - len(arguments), False
        if split >= 0 and term.op not in ("add", "mul", "and", "or", "le", "lt"):
            for bound in self._bind(pattern.head, term.head(*term.operands[:split]), match):
                for done in self._all(arguments, term.operands[split:], bound, depth):
                    found = True
                    yield done
        if not found:
            yield match._replace(postponed=(*match.postponed, (pattern, term)))

    def _read_at(self, pattern: Term, term: Term, match: Match) -> Iterator[Match]:
        """Solve `f(S(i)) = t`, where `i` too is unknown, by the places at which `t` reads `S`."""
        wanted = next(filter(is_open, map(match.apply, pattern.operands)), None)
        if wanted is None:
            if len(set(match.apply(pattern).operands)) == len(pattern.operands):
                yield from self._abstracted(match.apply(pattern), term, match)
        elif not is_flexible(wanted) and wanted.op not in ("add", "mul"):
            for place in _occurrences(wanted, term):
                for better in self._match(wanted, place, match, 60, False):
                    yield from self._read_at(pattern, term, better)

    def _abstracted(self, pattern: Term, term: Term, match: Match) -> Iterator[Match]:
        """Solve `f(a, b) = t` by abstracting the occurrences of `a` and `b` in `t`."""
        holes = [var(f"%h{place}", argument.sort) for place, argument in enumerate(pattern.operands)]
        for hole, argument in sorted(
            zip(holes, pattern.operands, strict=True), key=lambda pair: -pair[1].size
        ):
            term = generalised(term, argument, hole)
        if not term.free.isdisjoint(holes):
            yield from self._bind(pattern.head, lambdas(holes, term), match)

    def _resume(self, match: Match) -> Iterator[Match]:
        """Come back to the applications of unknown functions to unknown arguments."""
        if not match.postponed:
            yield match
            return
        (pattern, term), match = match.postponed[0], match._replace(postponed=match.postponed[1:])
        pattern = match.apply(pattern)
        if not is_flexible(pattern):
            solved = list(islice(self._match(pattern, term, match, 50), MAX_MATCHES))
        else:
            solved = list(islice(self._read_at(pattern, term, match), MAX_MATCHES))
            if not solved and match.flaws < self._allowed:
                solved = [match._replace(flaws=match.flaws + 1)]
        for better in solved:
            yield from self._resume(better)

    def _arithmetic(self, pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
        if pattern.op == term.op:
            yield from self._all(pattern.operands, term.operands, match, depth)
        yield from self._solved(pattern, term, match, depth)
        yield from self._rearranged(
            pattern.op, flattened(pattern, pattern.op), flattened(term, pattern.op), match, depth
        )
        yield from self._gathered(pattern, term, match, depth)

    def _gathered(self, pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
        """An unknown sum takes in the term's sums, with their coefficients. Other unknowns take the rest."""
        unknown = [
            a for monomial in polynomial(pattern, True) for a, _ in monomial if a.op == "sum" and _locals(a)
        ]
        if len(unknown) != 1 or not is_open(unknown[0].operands[1]):
            return
        (whole,), i = unknown, var("%i", REAL)
        groups = collect(polynomial(term, True), lambda a: a.op == "sum" and bool(_locals(a)))
        rest, sums = groups.pop((), {}), [m[0][0] for m in groups if len(m) == 1 and m[0][1] == 1]
        if not sums or len(sums) < len(groups) or len({a.operands[0] for a in sums}) > 1:
            return
        limit = sums[0].operands[0]
        for counted in self._match(whole.operands[0], limit, match, depth, False):
            own = collect(polynomial(counted.apply(pattern), True), lambda a: a is counted.apply(whole))  # noqa: B023
            scale = reciprocal(own.get(((counted.apply(whole), 1),), {}))
            if not scale or is_open(to_term(scale)):
                continue
            parts = [mul(to_term(times(groups[(a, 1),], scale)), a.operands[1](i)) for a in sums]
            if () not in own and rest:
                parts.append(to_term(times(times(rest, scale), {((limit, -1),): Fraction(1)})))
            summand = lam(i, to_term(polynomial(total(parts), True)))
            for found in self._match(whole.operands[1], summand, counted, depth, False):
                for done in self._resume(found):
                    left = normal(sub(done.apply(to_term(own.get((), {}))), to_term(rest)))
                    left = replaced(left, {normal(a): a for monomial in rest for a, _ in monomial})
                    yield from self._solved(left, ZERO, done, depth) if is_open(left) else [done]

    def _solved(self, pattern: Term, term: Term, match: Match, depth: int) -> Iterator[Match]:
        """Solve `a * u + b = t` for the one unknown atom `u`.

        Any `t` is `u + log(n)` for some `u`. So it is a flaw if `b` has such a function, and `t` lacks it."""
        groups = collect(polynomial(pattern, True), is_open)
        rest = plus(polynomial(term, True), fixed := groups.pop((), {}), -1)
        if _functions(fixed) - _functions(polynomial(term, True)):
            match = match._replace(flaws=match.flaws + 1)
        if len(groups) == 1 and match.flaws <= self._allowed:
            ((monomial, coefficient),) = groups.items()
            if len(monomial) == 1 and monomial[0][1] == 1 and (inverse := reciprocal(coefficient)):
                yield from self._match(monomial[0][0], to_term(times(rest, inverse)), match, depth, False)

    def _rearranged(
        self, op: str, patterns: list[Term], terms: list[Term], match: Match, depth: int
    ) -> Iterator[Match]:
        """Match the items of a sum or a product in any order. Unknowns share out what is left."""
        join = total if op == "add" else product
        if len(patterns) == 1:
            yield from self._match(patterns[0], join(terms), match, depth, False)
            return
        first = min(patterns, key=lambda item: (is_flexible(match.apply(item)), bool(_locals(item))))
        others = [item for place, item in enumerate(patterns) if place != patterns.index(first)]
        if is_flexible(match.apply(first)) and not _locals(first) and any(map(_locals, others)):
            choices = [[place for place, item in enumerate(terms) if not _locals(item)]]
        else:
            choices = [[terms.index(item)] for item in dict.fromkeys(terms)]
        for chosen in choices:
            left = [item for place, item in enumerate(terms) if place not in chosen]
            for better in self._match(first, join(terms[place] for place in chosen), match, depth, False):
                yield from self._rearranged(op, others, left, better, depth)


@memo
def _matches(
    pattern: Term, term: Term, sorts: tuple[tuple[Sort, Sort], ...], flaws: int
) -> tuple[list[Match], Matcher]:
    matcher = Matcher()
    return matcher._least_flawed(pattern, term, Match(dict(sorts), {}), flaws), matcher


def sort_under(match: Match, variable: Var) -> Sort:
    return substitute_sort(variable.sort, match.sorts)
