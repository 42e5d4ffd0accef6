"""Guesses at the least and the greatest value of a term, as certain variables vary. They prove nothing."""

from typing import NamedTuple

from pacsym.kernel.formulas import ONE, ZERO, add, le, lt, mul, neg
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Num, Term, Var, num
from pacsym.logic.notation import conjuncts, in_range, subterms

from .clauses import is_plain
from .context import Context
from .matching import Matcher, is_open
from .normal import normal

Varying = frozenset[Var]


class Ends(NamedTuple):
    low: Term | None = None
    high: Term | None = None


def since(inner: Context, outer: Context) -> Varying:
    """The variables and witnesses that a bound may not mention once `inner` is left."""
    return frozenset(
        [*inner.locals[len(outer.locals) :], *(w for _, w in inner.witnesses[len(outer.witnesses) :])]
    )


def _instances(term: Term, context: Context) -> list[Term]:
    """What the quantified facts conclude of the term, whether or not their conditions hold."""
    found = []
    for rule in context.rules:
        if is_plain(conjuncts(rule.conclusion)[-1]):
            for trigger in (trigger for trigger in rule.triggers if trigger.head is term.head):
                match = Matcher().exact(trigger, term)
                found += [match.apply(rule.conclusion)] if match else []
    return [formula for formula in found if not is_open(formula)]


def stated_bounds(term: Term, varying: Varying, context: Context) -> tuple[list[Term], list[Term]]:
    """The lower and the upper bounds that known facts give to the very term, or to its absolute value."""
    lows, highs = [], []
    general = [] if term.op in ("add", "mul") else _instances(term, context)
    for formula in [*context.known, *general]:
        while formula.op == "implies":
            formula = formula.operands[1]
        for part in conjuncts(formula):
            if part.op in ("le", "lt", "eq") and part.operands[0].sort is REAL:
                a, b = part.operands
                is_size = a.op == "abs" and a.operands[0] is term
                highs += [b] * (a is term or is_size) + [a] * (b is term and part.op == "eq")
                lows += [a] * (b is term) + [neg(b)] * is_size + [b] * (a is term and part.op == "eq")
            elif part.op == "or":
                choices = [p.operands[1] for p in subterms(part) if p.op == "eq" and p.operands[0] is term]
                if values := [value.value for value in map(normal, choices) if isinstance(value, Num)]:
                    lows, highs = [*lows, num(min(values))], [*highs, num(max(values))]
    lows, highs = ([end for end in ends if end.free.isdisjoint(varying)] for ends in (lows, highs))
    return lows, highs


def range_of(term: Term, varying: Varying, context: Context) -> Ends:
    if term.free.isdisjoint(varying):
        return Ends(term, term)
    lows, highs = stated_bounds(term, varying, context)
    low, high = Ends() if lows and highs else _by_form(term, varying, context)
    return Ends(*(end and normal(end) for end in (_tightest(lows, 1) or low, _tightest(highs, -1) or high)))


def _tightest(ends: list[Term], sign: int) -> Term | None:
    """The latest; but of numerals, the best."""
    numerals = [end for end in map(normal, ends) if isinstance(end, Num)]
    if ends and normal(ends[-1]) in numerals:
        return max(numerals, key=lambda end: sign * end.value)
    return ends[-1] if ends else None


def _by_form(term: Term, varying: Varying, context: Context) -> Ends:
    if term.op in ("E", "sum", "sup"):
        return range_inside(term, varying, context)
    if term.op not in ("add", "mul", "if", "abs", "max", "min", "inv", "exp", "log", "sqrt"):
        return Ends()
    first, *others = (range_of(o, varying, context) for o in term.operands if o.sort is REAL)
    if term.op == "add":
        return Ends(*(a and b and add(a, b) for a, b in zip(first, *others, strict=True)))
    if term.op == "mul":
        return _product(first, others[0], term.operands[0] is term.operands[1], context)
    if term.op in ("if", "max", "min"):
        return _hull([first, *others], context)
    if term.op == "abs":
        return Ends(ZERO, _hull([first, _scaled(first, num(-1), context)], context).high)
    low, high = first
    if term.op in ("inv", "log") and not (low and context.side(lt(ZERO, low))):
        return Ends(None, high and term.head(high)) if term.op == "log" else Ends()
    if term.op == "inv":
        return Ends(term.head(high) if high else ZERO, low and term.head(low))
    is_inside = low and (term.op != "sqrt" or context.side(le(ZERO, low)))
    return Ends(term.head(low) if low and is_inside else ZERO, high and term.head(high))


def range_inside(term: Term, varying: Varying, context: Context) -> Ends:
    """The range of an expectation, a sum or a supremum, by that of its function."""
    over, function = term.operands
    x, inner = context.fixing(function, term)
    if term.op != "E":
        inner = inner.assuming(over(x) if term.op == "sup" else in_range(x, ONE, over))
    for sure in context.facts("almost_surely") if term.op == "E" else ():
        inner = (
            inner.assuming(sure.conclusion.operands[1](x)) if sure.conclusion.operands[0] is over else inner
        )
    inside = range_of(function(x), varying | since(inner, context), inner)
    if term.op != "sum":
        return inside
    return Ends(*(end and mul(over, end) for end in inside)) if over.free.isdisjoint(varying) else Ends()


def _scaled(ends: Ends, factor: Term, context: Context) -> Ends:
    low, high = (end and normal(mul(factor, end)) for end in ends)
    if context.side(le(ZERO, factor)):
        return Ends(low, high)
    return Ends(high, low) if context.side(le(factor, ZERO)) else Ends()


def _product(first: Ends, second: Ends, is_square: bool, context: Context) -> Ends:
    for fixed, other in ((first, second), (second, first)):
        if fixed.low and fixed.low is fixed.high:
            return _scaled(other, fixed.low, context)
    if first.low and second.low and all(context.side(le(ZERO, end)) for end in (first.low, second.low)):
        return Ends(mul(first.low, second.low), first.high and second.high and mul(first.high, second.high))
    whole = _hull([_scaled(second, end, context) if end else Ends() for end in first], context)
    return Ends(ZERO, whole.high) if is_square else whole


def _hull(ranges: list[Ends], context: Context) -> Ends:
    def extreme(a: Term | None, b: Term | None, least: bool) -> Term | None:
        for small, large in ((a, b), (b, a)):
            if small and large and context.side(le(small, large)):
                return small if least else large
        return None

    first, second = ranges
    return Ends(extreme(first.low, second.low, True), extreme(first.high, second.high, False))
