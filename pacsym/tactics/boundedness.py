"""Finding a bound on |t| that does not depend on certain variables.

Lemmas tagged [rule] that conclude `|t| <= B` say how bounds combine. Their hypotheses of the same
form are solved first, and supply the values that `B` is made of.
"""

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, add, le, neg
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, lam
from pacsym.logic import derived
from pacsym.logic.notation import ARITHMETIC, conjuncts, in_range, subterms

from .clauses import Rule
from .context import Context
from .events import draw
from .matching import Match, Matcher, is_flexible, is_open
from .ranges import Varying, range_of, since, stated_bounds


def solve(pattern: Term, varying: Varying, context: Context) -> Theorem | None:
    """Prove `... |t| <= B` or `... t <= B`, under quantifiers and guards, for some `B` without `varying`."""
    if pattern.op == "all":
        x, inner = context.fixing(pattern.operands[0], pattern)
        body = pattern.operands[0](x)
        is_index = any(is_flexible(part) and x in part.operands for part in subterms(body))  # as in `B(i)`
        theorem = solve(body, varying if is_index else varying | {x}, inner)
        return theorem and rules.generalise(x, theorem)
    if pattern.op == "almost_surely":
        point = draw(pattern.operands[0], context.fixing(pattern.operands[1], pattern)[0], context)
        theorem = solve(pattern.operands[1](point.x), varying | since(point.inner, context), point.inner)
        return theorem and point.close(theorem)
    if pattern.op == "implies":
        guard, inner = pattern.operands[0], context.assuming(pattern.operands[0])
        theorem = solve(pattern.operands[1], varying | since(inner, context), inner)
        return theorem and rules.discharge(guard, inner.leave(theorem, context))
    if pattern.op == "and":
        return derived.assemble(
            pattern, lambda part: solve(part, varying, context) if is_open(part) else context.side(part)
        )
    if pattern.op != "le" or all(map(is_open, pattern.operands)):
        return None
    term, other = pattern.operands
    if is_open(term):
        low = range_of(other, varying, context).low
        return low and context.side(le(low, other))
    if term.op == "abs":
        return bound(term.operands[0], varying, context)
    if theorem := bound(term, varying, context):
        return context.concluding("bound_upper", theorem, x=term, A=theorem.conclusion.operands[1])
    high = range_of(term, varying, context).high
    return high and context.side(le(term, high))


def of_finitely_many(pattern: Term, context: Context) -> Theorem | None:
    """`for all i in 1..n: t <= B`, for some `B`."""
    i, _ = context.fixing(pattern.operands[0], pattern)
    if (body := pattern.operands[0](i)).op != "implies" or body.operands[1].op != "le":
        return None
    guard, (term, _) = body.operands[0], body.operands[1].operands
    n = conjuncts(guard)[-1].operands[-1:]
    is_index = n and n[0].sort is i.sort is REAL and guard is in_range(i, ONE, *n) and not is_open(term)
    return context.concluding("below_total", n=n[0], f=lam(i, term)) if is_index else None


def absolute(term: Term, context: Context) -> Term | None:
    """`|term|`, once the library can reason about it."""
    itself = context.concluding("bound_constant", x=term)
    return itself.conclusion.operands[0] if itself else None


def bound(term: Term, varying: Varying, context: Context) -> Theorem | None:
    """`|term| <= B`."""
    if term.free.isdisjoint(varying):
        return context.concluding("bound_constant", x=term)
    return context.settle(("bound", term, varying), lambda: _bound(term, varying, context))


def _bound(term: Term, varying: Varying, context: Context) -> Theorem | None:
    context.search.spend(1)
    if not (size := absolute(term, context)):
        return None
    if theorem := _from_facts(size, varying, context):
        return theorem
    for rule in context.search.tagged("rule"):
        conclusion = conjuncts(rule.conclusion)[-1]
        if (
            conclusion.op == "le"
            and conclusion.operands[0].op == "abs"
            and conclusion.operands[0].operands[0].op == term.op
        ):
            match = Matcher().exact(conclusion.operands[0], size)
            if match and (theorem := _by_rule(rule, match, varying, context)):
                return theorem
    is_simple = term.op not in ("E", "sum", "prod", "sup", "exp") and (
        term.op not in ARITHMETIC or term.size < 20
    )
    return context.side(le(size, ONE)) if is_simple else None


def _from_facts(size: Term, varying: Varying, context: Context) -> Theorem | None:
    """Use a known bound on the absolute value, or known bounds on both sides."""
    (term,) = size.operands
    lows, highs = stated_bounds(term, varying, context)
    guesses = [high for high in highs if neg(high) in lows]
    guesses += [add(size.head(low), size.head(high)) for low in lows[:2] for high in highs[:2]]
    guesses += [size.head(high) for high in highs[:1] if not lows]
    return next(filter(None, (context.side(le(size, guess)) for guess in guesses)), None)


def _by_rule(rule: Rule, match: Match, varying: Varying, context: Context) -> Theorem | None:
    proofs = []
    for premise in rule.premises:
        pattern = match.apply(premise)
        proof = solve(pattern, varying, context) if is_open(pattern) else context.side(pattern)
        found = proof and Matcher().exact(pattern, proof.conclusion, match)
        if not proof or not found:
            return None
        match = found
        proofs.append(proof)
    theorem = derived.split(
        derived.apply_rule(rule.instance(match.sorts, match.substitution()).theorem, *proofs)
    )[-1]
    return (
        theorem
        if theorem.conclusion.operands[1].free.isdisjoint(varying) and not is_open(theorem.conclusion)
        else None
    )
