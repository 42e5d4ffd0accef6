"""The goal `0 <= f` along one variable: its ends, where it is tight, and its slopes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from pacsym.kernel.calculus import derivative
from pacsym.kernel.formulas import ONE, ZERO, div, neg, sub
from pacsym.kernel.sorts import Refused
from pacsym.kernel.terms import Term, Var, num, substitute
from pacsym.logic.notation import power

from ..algebra.expansion import Expansion
from ..algebra.ratios import Factor, Polynomial, multiplied
from ..algebra.roots import roots
from ..problems import Problem
from ..shapes import (
    INEQUALITIES,
    applications,
    distinct,
    line,
    margin,
    scaled,
    simplest_between,
    transcendentals,
)

Divisor = tuple[Factor, ...]
_MAX_ATOMS = 5  # With more, no one division helps.


class Straight:
    def __init__(self, problem: Problem, x: Var, f: Term) -> None:
        self.problem, self.x, self.f = problem, x, f
        self.sample, self.algebra = problem.sample, problem.expanded
        self.polynomial = self.algebra.value(self.f).top
        self.atoms = [atom for atom in self.algebra.atoms(self.polynomial) if x in atom.free]
        self._scratch = Expansion(self.sample, problem.lemmas)
        self.at = cache(lambda place: self.sample.at(x, place))
        self.slope, self.weight = cache(self._slope), cache(self._weight)

    def divided(self, divisor: Divisor) -> Term:
        return div(self.f, multiplied(divisor)) if divisor else self.f

    def _slope(self, divisor: Divisor) -> Term:
        """The derivative of `f / divisor`, simplified."""
        return self.algebra.simplify(derivative(self.divided(divisor), self.x))

    @cached_property
    def ends(self) -> list[Term]:
        """The bounds that the hypotheses put on the variable, but for those behind another."""
        found = []
        for h in self.problem.hypotheses:
            if h.op in INEQUALITIES and self.x in h.free:
                bound = line(margin(h), self.x)
                found += [bound[1]] if bound else roots(self._scratch, margin(h), self.x)
        sides = {end: side for end in found if (side := self.side(end))}
        return [
            a for a in sides if not any(sides[a] == sides[b] == self.sample.sign(sub(b, a)) for b in sides)
        ]

    def side(self, place: Term) -> int:
        """1 if the variable is always above the place, -1 if below, and otherwise 0."""
        return self.sample.sign(sub(self.x, place))

    def is_exact_zero(self, place: Term) -> bool:
        with suppress(Refused):
            there = substitute(self.f, {self.x: place})
            return (
                self.at(place).vanishes(self.f)
                and Expansion(self.sample, self.problem.lemmas).value(there).top.is_zero()
            )
        return False

    def is_defined(self, term: Term, place: Term) -> bool:
        return bool(self.at(place).defined(term).sum() >= 0.8 * self.sample.defined(term).sum() > 0)

    @cached_property
    def divisors(self) -> list[Divisor]:
        return self.divisors_at()

    @cached_property
    def all_divisors(self) -> list[Divisor]:
        """What to divide by, so that differentiating removes a part of `f`."""
        found: list[Divisor] = [()]
        for atom in reversed(self.atoms) if len(self.atoms) <= _MAX_ATOMS else ():
            coefficients = self.algebra.coefficients(self.polynomial, atom)
            found.append(self._varying_part(coefficients[-1]))
            if atom.op == "exp":
                found.append((Factor(atom, len(coefficients) - 1, True),))
                found.append(self._varying_part(coefficients[0]))
                found.append((*found[-3], *found[-2]))
            elif atom.op == "log" and len(coefficients) > 2:
                found.append(
                    (
                        *found[-1],
                        *self._varying_part(self.algebra.value(power(atom, len(coefficients) - 2)).top),
                    )
                )
        return list(dict.fromkeys(found))

    def _varying_part(self, polynomial: Polynomial) -> Divisor:
        factors = self.algebra.factors(self.algebra.ratio(polynomial, polynomial**0))[1]
        return tuple(factor for factor in factors if self.x in factor.term.free)

    def divisors_at(self, *places: Term, signed: bool = True) -> list[Divisor]:
        """The same, without the factors that vanish at one of the places or, if `signed`, anywhere."""

        def survives(factor: Factor) -> bool:
            return factor.signed >= signed and all(
                self.is_defined(div(ONE, factor.term), place) for place in places
            )

        def never_zero(factor: Factor) -> bool:
            return survives(factor) and not any(self.at(place).zeros(factor.term).any() for place in places)

        return list(
            dict.fromkeys(
                tuple(filter(test, d)) for test in (never_zero, survives) for d in self.all_divisors
            )
        )

    def _weight(self, term: Term) -> tuple[int, ...]:
        """Roughly how far the term's hardest factor is from being algebraic in the variable."""
        factors = [f.term for f in self.algebra.factors(self.algebra.value(term))[1] if f.exponent > 0]
        hard = [
            f for f in factors if f.op == "add" and any(self.x in atom.free for atom in transcendentals(f))
        ]
        if not hard:
            return 0, 0, sum(f.size for f in factors)
        polynomial = self.algebra.value(hard[-1]).top
        atoms = [
            atom
            for atom in self.algebra.atoms(polynomial)
            if self.x in atom.free and atom.op in ("exp", "log")
        ]
        groups = [polynomial]
        for atom in atoms:
            groups = [
                c for group in groups for c in self.algebra.coefficients(group, atom) if not c.is_zero()
            ]
        degrees = sum(len(self.algebra.coefficients(group, self.x)) for group in groups)
        nested = len(
            {part for atom in atoms for part in applications(atom, ("exp", "log")) if self.x in part.free}
        )
        return len(hard[-1].free), nested, 4 * len(groups) + degrees

    def _zeros(self, term: Term, places: Iterable[Term]) -> list[Term]:
        return sorted(self.sample.zeros_among(term, self.x, distinct(places)), key=lambda place: place.size)

    def _new(self, places: Iterable[Term]) -> list[Term]:
        """Without the ends, and without the same place in two forms."""
        found = list(self.ends)
        for place in distinct(places):
            if not any(self.sample.vanishes(sub(place, other)) for other in found):
                found.append(place)
        return found[len(self.ends) :]

    @cached_property
    def plain_zeros(self) -> list[Term]:
        """The ends, small numbers and other variables at which `f` is 0."""
        found = self._zeros(self.f, [*self.ends, *self._plain_guesses()])
        return [*(end for end in self.ends if end in found), *self._new(found)]

    @cached_property
    def landmarks(self) -> list[Term]:
        """Places other than the ends where `f` is 0, and then places where a slope is."""
        guesses = distinct([*self._plain_guesses(), *self._guesses()])
        tight = self._zeros(self.f, guesses)
        mirrored = self._zeros(self.f, (sub(scaled(2, b), a) for a in tight[:2] for b in guesses))
        level = [place for slope in self.slopes for place in self._zeros(slope, guesses)]
        return self._new(
            [*tight, *map(self._scratch.simplify, mirrored), *sorted(level, key=lambda t: t.size)]
        )

    def _plain_guesses(self) -> Iterator[Term]:
        yield from (ZERO, ONE, num(-1), num(Fraction(1, 2)))
        yield from (
            place for y in self.problem.variables if y is not self.x for place in (y, neg(y), sub(ONE, y))
        )

    @cached_property
    def slopes(self) -> list[Term]:
        """The derivative of `f`, and the simplest that dividing first can give."""
        found = []
        for divisor in self.divisors:
            with suppress(Refused):
                found.append(self.slope(divisor))
        found = [slope for slope in found if slope is not ZERO]
        return list(distinct([*found[:1], *sorted(found, key=self.weight)[:2]]))

    def _guesses(self) -> Iterator[Term]:
        x, scratch = self.x, self._scratch
        others = len(self.problem.variables) > 1
        for slope in self.slopes:
            yield from roots(scratch, slope, x)
        for atom in self.atoms:
            yield from (
                roots(scratch, sub(atom, ONE) if atom.op == "exp" else atom, x) if atom is not x else ()
            )
        kin = [a for a in self.algebra.atoms(self.polynomial) if a.op in ("exp", "log")]
        for a, b in combinations(kin[:6], 2):
            if a.op == b.op and x in a.free | b.free:
                yield from roots(scratch, sub(a.operands[0], b.operands[0]), x)
        with suppress(Refused):
            slope = self.slopes[0] if self.slopes else ZERO
            for _ in range(2 if others and slope.size < 300 else 0):
                slope = scratch.simplify(derivative(slope, x))
                yield from roots(scratch, slope, x)
        if not others:
            yield from self._rational_minima()

    def _rational_minima(self) -> Iterator[Term]:
        points = self.sample.estimate(self.x)[0]
        for slope in self.slopes[:1]:
            clear = np.flatnonzero(self.sample.signs(slope))
            order = clear[np.argsort(points[clear])]
            signs = self.sample.signs(slope)[order]
            for i in np.flatnonzero(signs[:-1] < signs[1:])[:4]:
                yield num(simplest_between(Fraction(points[order[i]]), Fraction(points[order[i + 1]])))


def lines(problem: Problem) -> list[Straight]:
    """One for each variable of a goal that is fully expanded."""
    if problem.algebra is not problem.expanded or applications(problem.goal, ("pow", "if")):
        return []
    if "lines" not in problem.memory:
        problem.memory["lines"] = [
            Straight(problem, x, problem.margin) for x in problem.variables if x in problem.goal.free
        ]
    return problem.memory["lines"]
