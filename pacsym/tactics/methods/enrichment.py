"""What the general methods add to a context: facts in normal form, the ranges of means, and witnesses."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, mul
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, lam
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, heads, subterms

from ..algebra import expansion
from ..candidates import completions
from ..context import Context
from ..instances import discharged
from ..matching import Matcher
from ..ranges import range_inside
from ..rewriting import restated
from .terms import concluded, families, is_comparison, is_deep

MAX_RESTATED, MAX_RANGES = 6, 6


def _is_about_means(formula: Term) -> bool:
    return is_comparison(concluded(formula)) and is_deep(concluded(formula))


def with_normal_forms(goal: Term, context: Context) -> Context:
    """The latest facts about the goal's functions, restated. An event is restated as its probability."""
    if not is_deep(goal):
        return context
    functions = {v for v in goal.free if v.sort.kind in ("function", "dist")}
    related = [f for f in reversed(context.known) if not f.free.isdisjoint(functions) or f in context.near]
    for formula in [f for f in related if f.op == "with_probability"][:MAX_RESTATED]:
        level = derived.convert(derived.unfold(formula), context.known[formula])
        context = context.knowing(level, focus=formula in context.near)
    chosen = [f for f in related if _is_about_means(f) and f not in context.search.restated]
    for formula in sorted(chosen, key=lambda f: f not in context.near)[:MAX_RESTATED]:
        attempt = partial(restated, context.known[formula], context)
        if fact := context.search.sharing(
            0.2, partial(context.aside().settle, ("restated", formula), attempt)
        ):
            context.search.restated.update(set(conjuncts(fact.conclusion)) - {formula})
            context = context.knowing(fact, focus=formula in context.near)
    return context


def ranges(formulas: Sequence[Term], context: Context) -> Iterator[Theorem]:
    """A mean or a supremum lies where its function does, and a sum between multiples of that."""
    context = context.aside()
    for term in [term for term in subterms(*formulas) if term.op in ("E", "sum", "sup")][:MAX_RANGES]:
        values = {{"E": "D", "sum": "n", "sup": "A"}[term.op]: term.operands[0], "f": term.operands[1]}

        def bound(place: int, term: Term = term, values: dict[str, Term] = values) -> Theorem | None:
            end = range_inside(term, frozenset(), context)[place]
            return end and context.concluding(f"{term.op}_at_{('least', 'most')[place]}", b=end, **values)

        yield from filter(None, (context.settle((place, term), partial(bound, place)) for place in (0, 1)))


def cauchy_schwarz(formulas: Sequence[Term], context: Context) -> Iterator[Theorem]:
    """For three like means or sums, one of which may be that of 1, whose functions have `v^2 = u * w`."""
    for family in families(*formulas):
        op, over = family[0].op, family[0].operands[0]
        x, _ = context.fixing(family[0].operands[1], *formulas)
        place, parts = {"D" if op == "E" else "n": over}, [*(mean.operands[1](x) for mean in family[:6]), ONE]
        squares = {expansion(mul(v, v)): v for v in parts}
        for u, w in combinations(parts, 2):
            if (v := squares.get(expansion(mul(u, w)))) and v not in (u, w):
                values = {"u": lam(x, u), "v": lam(x, v), "w": lam(x, w), **place}
                yield from context.by_lemma(f"{op}_cauchy_schwarz", **values)[-1:]
                yield from context.by_lemma(f"{op}_const", c=ONE, **place)[-1:]


def unconditional(fact: Theorem, context: Context) -> list[Theorem]:
    """The parts of a fact, past its conditions if those are routine."""
    if fact.conclusion.op != "implies":
        return derived.split(fact)
    condition = context.side(fact.conclusion.operands[0]) if is_deep(fact.conclusion) else None
    return unconditional(rules.modus_ponens(fact, condition), context) if condition else []


def with_witnesses(context: Context) -> Context:
    """Apply the lemmas tagged [witness] to the facts that match their last hypothesis."""
    for rule in context.search.tagged("witness"):
        pattern = rule.premises[-1]
        for fact in [f for f in context.known if f.op == pattern.op and heads(pattern) <= heads(f)][-2:]:
            for match in Matcher().matches(pattern, fact, flaws=0)[:1]:
                for instance in completions(rule, match, context)[:1]:
                    if instance.conclusion not in context.known:
                        outcome = discharged(instance, context.aside())
                        context = context.knowing(outcome) if isinstance(outcome, Theorem) else context
    return context
