"""Moves that need no sample: connectives, definitions, opaque terms and equations."""

from collections.abc import Iterator, Sequence
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE, and_, eq, implies, is_int, lt, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, replaced, unfolded

from ...facts import is_transparent
from ..inference import cite, infer
from ..problems import Move, Problem, sequent
from ..shapes import (
    INEQUALITIES,
    distinct,
    fresh,
    is_comparison,
    is_opaque,
    line,
    margin,
    opposite,
    parts,
    variables,
)


def _plainer(formula: Term) -> Term:
    """The same formula with `and` or `or` at the top, or a comparison, where it can be."""
    op, operands = formula.op, formula.operands
    if op == "implies":
        return or_(opposite(operands[0]), operands[1])
    if op == "eq" and operands[0].sort is PROP:
        return and_(implies(*operands), implies(*reversed(operands)))
    if op != "not":
        return formula
    inner = _plainer(operands[0])
    if inner.op in ("and", "or"):
        return (or_ if inner.op == "and" else and_)(*map(opposite, inner.operands))
    return _plainer(opposite(inner)) if inner.op in ("not", *INEQUALITIES) else formula


def _follows(premises: list[Theorem], goal: Term) -> Theorem:
    """By logic alone."""
    formulas = [goal, *(premise.conclusion for premise in premises)]
    sides = [side for formula in formulas for p in parts(formula) if is_comparison(p) for side in p.operands]
    return infer(premises, goal, *sides)


def hypotheses(problem: Problem) -> Iterator[Move]:
    """Split conjunctions, and drop the side of a disjunction that a hypothesis denies."""
    found: dict[Term, list[Term]] = {}
    for h in problem.hypotheses:
        plain, reasons = _plainer(h), [h]
        if plain.op == "or":
            for denied, other in (plain.operands, plain.operands[::-1]):
                if opposite(denied) in problem.hypotheses:
                    plain, reasons = other, [h, opposite(denied)]
        found.update({part: reasons for part in conjuncts(plain)})

    def join(theorem: Theorem) -> Theorem:
        new = [h for h in found if h in theorem.hypotheses and h not in problem.hypotheses]
        return derived.cut(theorem, [_follows([*map(rules.assume, found[h])], h) for h in new])

    if tuple(found) != problem.hypotheses:
        yield Move([sequent(found, problem.goal)], join)


def connectives(problem: Problem) -> Iterator[Move]:
    goal = _plainer(problem.goal)
    if goal is TRUE:
        yield Move([], derived.truth)
    elif goal.op == "and":
        goals = [problem.asking(part) for part in goal.operands]
        yield Move(goals, lambda *both: _follows(list(both), problem.goal))
    elif goal.op == "or":
        first, second = goal.operands
        if problem.goal.op == "or" and first.size > second.size:
            first, second = second, first
        case = opposite(first)
        says = ("Suppose that ", case, ".")
        yield Move(
            [problem.asking(second, case)],
            lambda t: _follows([rules.discharge(case, t)], problem.goal),
            says,
            minor=True,
        )
    elif goal is not problem.goal:
        yield Move([problem.asking(goal)], lambda theorem: _follows([theorem], problem.goal))
    elif goal.op == "le" and lt(*goal.operands) in problem.hypotheses:
        yield Move([], lambda: infer([rules.assume(lt(*goal.operands))], goal, *goal.operands))


def _all_parts(problem: Problem) -> tuple[Term, ...]:
    return distinct(part for formula in problem.formulas for part in parts(formula))


def definitions(problem: Problem) -> Iterator[Move]:
    for term in _all_parts(problem):
        if is_transparent(term) and (body := unfolded(term)):
            yield problem.rewriting(term, body, partial(derived.unfold, term))
            return


def opaque_terms(problem: Problem) -> Iterator[Move]:
    """An expectation, a sum or a value of an unknown function is just a number. So is a floor."""
    terms = [t for t in _all_parts(problem) if t.sort is REAL and (is_opaque(t) or t.op == "floor")]
    if terms := [term for term in terms if not isinstance(term, Var)]:
        floors = [t for t in terms if t.op == "floor" and problem.lemmas("floor_spec")]
        yield naming(problem, terms, [cite(problem.lemmas, "floor_spec", x=t.operands[0]) for t in floors])


def naming(problem: Problem, terms: Sequence[Term], facts: Sequence[Theorem]) -> Move:
    """Put a new variable for each term, and keep these facts about them."""
    names = {term: fresh(f"u{place}", *problem.formulas) for place, term in enumerate(terms)}
    known = [replaced(h, names) for h in (*problem.hypotheses, *(fact.conclusion for fact in facts))]
    back = {name: term for term, name in names.items()}
    return Move(
        [sequent(known, replaced(problem.goal, names))],
        lambda theorem: derived.cut(rules.instantiate(theorem, back), facts),
        names=tuple(back.items()),
    )


def equations(problem: Problem) -> Iterator[Move]:
    """Use an equation that gives a variable's value. An integer variable is the last to go."""
    for h in problem.hypotheses:
        names = variables(h) if h.op == "eq" and is_comparison(h) else []
        for x in sorted(names, key=lambda x: (is_int(x) in problem.hypotheses, x not in h.operands)):
            found = line(margin(h), x)
            if found and isinstance(found[0], Num):
                sides = [side for side in h.operands if x in h.operands and x not in side.free]
                value = sides[0] if sides else found[1]
                yield problem.substitution(h, x, value, partial(rules.smt, [rules.assume(h)], eq(x, value)))
                return
