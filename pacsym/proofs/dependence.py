"""Recognises a bound in which one point of the sample plays two parts.

This only explains a step that has already failed. It decides nothing.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pacsym.kernel.formulas import ONE, lt, or_
from pacsym.kernel.terms import Lam, Term, Var
from pacsym.language import arithmetic
from pacsym.language.readback import show_term
from pacsym.logic.notation import fresh_for, power, subterms
from pacsym.tactics.context import Context

_WORK = 200


class _Points(NamedTuple):
    first: Term
    last: Term

    def __str__(self) -> str:
        first, last = map(show_term, self)
        return f"the point `{first}`" if first == last else f"the points `{first}` to `{last}`"


def _parts(term: Term, taken: frozenset[Var] = frozenset()) -> Iterator[Term]:
    """Its subterms, those under a binder too."""
    yield term
    taken |= term.free
    for operand in term.operands:
        yield from _parts(operand(fresh_for(operand, taken)) if isinstance(operand, Lam) else operand, taken)


def _plus(term: Term, amount: Term) -> Term:
    is_undone = term.operands and term is arithmetic.sub(term.operands[0], amount)
    return term.operands[0] if is_undone else arithmetic.add(term, amount)


def _summands(claim: Term, sample: Var) -> Iterator[tuple[Term, Term]]:
    """The length and the summand of each sum that reads the sample."""
    sums = (part for part in _parts(claim) if part.op == "sum" and sample in part.operands[1].free)
    return ((part.operands[0], part.operands[1]) for part in sums)


def _indices(term: Term, sample: Var) -> list[Term]:
    return [part.operands[0] for part in _parts(term) if part.head is sample and part.operands]


def _averaged(claim: Term, sample: Var) -> Iterator[_Points]:
    for length, summand in _summands(claim, sample):
        i = fresh_for(summand)
        for index in _indices(summand(i), sample):
            if index is i:
                yield _Points(ONE, length)
            elif index.op == "add" and index.operands[0] is i:
                yield _Points(_plus(index.operands[1], ONE), _plus(length, index.operands[1]))


def _seen(prior: Term, sample: Var, size: Term, context: Context) -> list[_Points]:
    for reader, length in (fact.operands for fact in context.known if fact.op == "reads_first"):
        if reader.sort.args[0] is sample.sort and reader(sample) is prior:
            return [_Points(ONE, length)]
    if sample in prior.operands:
        return [_Points(ONE, size)]
    single = [_Points(j, j) for j in _indices(prior, sample) if j.free <= prior.free]
    return [*single, *_averaged(prior, sample)]


def learnt_prior(claim: Term, sample: Var, size: Term, context: Context) -> str | None:
    """What is amiss with a prior that depends on the sample: "" for nothing, None if there is none."""
    priors = [p.operands[1] for p in _parts(claim) if p.op == "KL" and sample in p.operands[1].free]
    if not priors:
        return None
    own = set(_averaged(priors[0], sample))
    for seen in _seen(priors[0], sample, size, context):
        for used in (points for points in _averaged(claim, sample) if points not in own):
            apart = or_(lt(seen.last, used.first), lt(used.last, seen.first))
            if not context.search.within(_WORK, partial(context.side, apart)):
                return (
                    f"The prior sees {seen} of the sample, and the bound averages over {used}. A prior may "
                    "be learnt only on points that the bound leaves out, as in `informed_prior`; or be "
                    "chosen among some that are fixed in advance, by a union bound."
                )
    return ""


def is_time(variable: Var, claim: Term, sample: Var) -> bool:
    """Whether the variable says how much of the sample is read."""
    return any(length is variable for length, _ in _summands(claim, sample))


def present_rate(claim: Term, sample: Var, context: Context) -> Iterator[Term]:
    """A rate is what multiplies a term of a sum, and is squared in what that costs."""
    foreseen = {fact.operands[0] for fact in context.known if fact.op == "predictable"}
    for _, summand in _summands(claim, sample):
        i = fresh_for(summand, claim.free)
        squares = {part for _, other in _summands(claim, sample) for part in subterms(other(i))}
        for product in (part for part in subterms(summand(i)) if part.op == "mul"):
            for rate, rest in (product.operands, product.operands[::-1]):
                sees = i in _indices(rate, sample) or (sample in rate.operands and rate.head not in foreseen)
                if sees and sample in rest.free and rate is not rest and power(rate, 2) in squares:
                    yield rate
