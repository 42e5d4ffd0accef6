"""The normal form of a term, with a proof that the two are equal.

Polynomials are expanded, `E` and `sum` are distributed over them, nested ones are put in one order, and
the lemmas tagged [normal] are applied from left to right. Two equal forms settle an equation.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, eq, sub
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, lam
from pacsym.logic import derived
from pacsym.logic.notation import ARITHMETIC, call, conjuncts, heads, in_range, subterms
from pacsym.logic.polynomials import polynomial

from . import linearity
from .algebra import equal_polynomials, expand
from .candidates import completions
from .clauses import is_plain
from .congruence import BINDERS, equate
from .context import Context
from .events import draw
from .instances import discharged
from .matching import Matcher, is_open
from .normal import normal

MAX_REWRITES = 12  # one inside the result of another
MAX_PEELED = 8  # terms that are taken off the end of a sum
_OPAQUE = ("all", "exists", "almost_surely", "with_probability", "integrable", "finite_kl", "density")


def right(equation: Theorem) -> Term:
    return equation.conclusion.operands[1]


def _then(first: Theorem | None, term: Term, step: Callable[[Term], Theorem | None]) -> Theorem | None:
    """Go on from `term = t`, or from the term itself."""
    second = step(right(first) if first else term)
    return derived.transitivity(first, second) if first and second else first or second


def normal_form(term: Term, context: Context, x: Var | None = None) -> Theorem | None:
    """`term = form`, unless the term is its own form. `x` is the variable of the binder that it is under."""
    equation = _of_atoms(term, context := context.aside())
    if term.sort is REAL:
        equation = _then(equation, term, lambda t: expand(t, context, x))
    return equation if equation and right(equation) is not term else None


def without_known(formula: Term, context: Context) -> Theorem | None:
    """That an event with a quantifier is the same without the conditions of definedness that hold anyway."""
    if heads(formula).isdisjoint(("all", "exists")):
        return None

    def routine(condition: Term) -> Theorem | None:
        is_sign = condition.op == "not" and is_plain(condition) and condition.free <= context.variables
        return context.side(condition) if is_sign else context.known.get(condition)

    def dropped(part: Term) -> Theorem | None:
        known = derived.assemble(part.operands[0], routine) if part.op == "and" else None
        return known and rules.smt([known], eq(part, part.operands[1]))

    return derived.rewrite(formula, dropped, context.variables | formula.free)


def _of_atoms(term: Term, context: Context) -> Theorem | None:
    if term.op in ("all", "exists"):
        return without_known(term, context)
    if not term.operands or term.op in _OPAQUE or term.sort.kind in ("function", "dist"):
        return None
    if term.op in ARITHMETIC:
        equations = [_of_atoms(operand, context) for operand in term.operands]
        return derived.same_head(term, equations) if any(equations) else None
    forms, key = context.search.forms, (term, context.hypotheses)
    if key not in forms:
        context.search.spend(1)
        forms[key] = _of_atom(term, context)
    return forms[key]


def _of_atom(term: Term, context: Context) -> Theorem | None:
    if term.op in ("sum", "prod") and term.operands[0] is ZERO:
        return _peeled(term, context)
    if term.op in BINDERS:
        inside, context = _under_binder(term, context)
    else:
        equations = [normal_form(operand, context) for operand in term.operands]
        inside = derived.same_head(term, equations) if any(equations) else None
    if context.rewrites >= MAX_REWRITES:
        return inside

    def at_root(atom: Term) -> Theorem | None:
        steps = (_peeled, _distributed, _by_rules, _ordered)
        step = next(filter(None, (step(atom, context) for step in steps)), None)
        return step and _then(
            step, atom, partial(_of_atoms, context=replace(context, rewrites=context.rewrites + 1))
        )

    return _then(inside, term, at_root)


def _under_binder(term: Term, context: Context) -> tuple[Theorem | None, Context]:
    """The binder with its body in normal form, and the context that knows the new body to be integrable."""
    over, f = term.operands
    x, inner = context.fixing(f, term)
    if term.op == "E":
        point = draw(over, x, context)
        inner = point.inner
    else:
        guard = over(x) if term.op == "sup" else in_range(x, ONE, over)
        inner = inner.assuming(guard)
    equation = normal_form(f(x), inner, x)
    if equation and context.admits(equation):
        same = rules.extensionality(x, equation)
        if term.op == "E" and (finite := context.side(call("integrable", over, f))):
            context = context.knowing(
                derived.convert(derived.same_head(finite.conclusion, [None, same]), finite)
            )
        equation = derived.same_head(term, [None, same])
    elif equation:
        values = {"f": f, "g": lam(x, right(equation)), {"E": "D", "sup": "A"}.get(term.op, "n"): over}
        if term.op == "E":
            agree = point.close(equation)
        else:
            agree = rules.generalise(x, rules.discharge(guard, inner.leave(equation, context)))
        facts = context.by_lemma(f"{term.op}_congr", agree, **values) if agree else []
        equation, context = facts[-1] if facts else None, context.knowing(*facts[:-1])
    if term.op in ("sum", "prod") and (limit := normal_form(over, context)):
        equation = _then(equation, term, lambda t: derived.same_head(t, [limit]))
    return equation, context


def _peeled(atom: Term, context: Context) -> Theorem | None:
    """A sum, a product or a power up to `n + 1` or `n - 1`, in terms of the one up to `n`."""
    if atom.op not in ("sum", "prod", "pow"):
        return None
    place = int(atom.op == "pow")
    limit, values = atom.operands[place], {"x" if place else "f": atom.operands[1 - place]}
    offset = polynomial(limit).get((), 0)
    if limit is ZERO:
        return context.concluding("pow_zero" if place else f"{atom.op}_empty", **values)
    if offset == -1 and atom.op == "sum":
        return context.concluding("sum_pred", n=limit, **values)
    if not 1 <= offset <= MAX_PEELED:
        return None
    before = normal(sub(limit, ONE))
    same = equal_polynomials(limit, add(before, ONE), context)
    last = same and context.concluding(f"{atom.op}_succ", n=before, **values)
    return last and derived.transitivity(derived.same_head(atom, [*[None] * place, same]), last)


def _distributed(atom: Term, context: Context) -> Theorem | None:
    return linearity.split(atom, context) if atom.op in linearity.LINEAR else None


def _by_rules(atom: Term, context: Context) -> Theorem | None:
    for rule in context.search.tagged("normal"):
        last = conjuncts(rule.conclusion)[-1]  # Some of a lemma's rules only say that its terms have values.
        if (
            last.op != "eq"
            or (pattern := last.operands[0]).op != atom.op
            or not heads(pattern) - heads(atom) <= {"add", "mul"}
        ):
            continue
        matcher = Matcher()
        for match in matcher.matches(pattern, atom, flaws=0)[:3]:
            for instance in completions(rule, match, context)[:2]:
                left, result = conjuncts(instance.conclusion)[-1].operands
                if is_open(instance.theorem.conclusion) or normal(atom) in subterms(normal(result)):
                    continue
                outcome = discharged(instance, context)
                if not isinstance(outcome, Theorem) or outcome.conclusion is not instance.conclusion:
                    continue
                if same := _same(atom, left, context):
                    return derived.transitivity(same, derived.split(outcome)[-1])
        context.search.spend(matcher.work())
    return None


def _same(atom: Term, other: Term, context: Context) -> Theorem | None:
    if atom is other:
        return rules.reflexivity(atom)
    theorem = equate(atom, other, context) if atom.op in BINDERS else None
    return theorem if theorem and theorem.conclusion is eq(atom, other) else context.side(eq(atom, other))


def _ordered(atom: Term, context: Context) -> Theorem | None:
    """Sums go outside expectations, and those over samples go inside. Otherwise any fixed order will do."""
    if atom.op not in linearity.LINEAR:
        return None
    over, f = atom.operands
    x, _ = context.fixing(f, atom)
    monomials = polynomial(f(x))
    for inner, _ in next(iter(monomials)) if len(monomials) == 1 else ():
        if inner.op in (atom.op, "sum") and x not in (law := inner.operands[0]).free:
            other = linearity.exchanged(atom, inner.op, law, context)
            if inner.op != atom.op:
                is_better: object = True
            elif law is over:
                is_better = inner is f(x) and other and other.key < atom.key
            else:
                is_better = (law.op == "iid", law.key) < (over.op == "iid", over.key)
            if other and is_better and (theorem := linearity.exchange(atom, other, context)):
                return theorem
    return None


def equal_forms(left: Term, other: Term, context: Context) -> Theorem | None:
    """`left = other`, if they have the same normal form."""
    first, second = (normal_form(side, context) or rules.reflexivity(side) for side in (left, other))
    same = equal_polynomials(right(first), right(second), context)
    return same and derived.transitivity(derived.transitivity(first, same), derived.symmetry(second))


def restated(fact: Theorem, context: Context) -> Theorem:
    """The fact with each comparison that it concludes in normal form."""
    formula = fact.conclusion
    if formula.op == "all":
        x, inner = context.fixing(formula.operands[0], formula)
        return rules.generalise(x, restated(rules.specialise(fact, x), inner))
    if formula.op == "implies":
        inner = context.assuming(guard := formula.operands[0])
        theorem = restated(rules.modus_ponens(fact, rules.assume(guard)), inner)
        return rules.discharge(guard, inner.leave(theorem, context))
    if formula.op == "and":
        first, *_, last = derived.split(fact)
        inner = context.knowing(*derived.split(fact)[:-1])
        before = derived.assemble(formula.operands[0], inner.known.get) or first
        rest = derived.assemble(formula.operands[1], inner.knowing(last).known.get) or last
        return inner.leave(derived.conjoin(restated(before, inner), restated(rest, inner)), context)
    equation = normal_form(formula, context) if formula.op in ("le", "lt", "eq") else None
    return derived.convert(equation, fact) if equation else fact
