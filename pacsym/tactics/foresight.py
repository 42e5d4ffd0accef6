"""That a function reads only the first points of a sample: `reads_first`, `adapted` and `predictable`.

Its values at two samples that agree so far are the same term but for the sample. So they are compared
part by part, down to the places at which a sample is read.
"""

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, eq, forall, implies, not_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam, var
from pacsym.logic import derived
from pacsym.logic.notation import heads, in_range, unfolded

from .context import Context

PREDICATES = frozenset({"reads_first", "adapted", "predictable"})


def _written_out(formula: Term, context: Context) -> Theorem | None:
    def step(term: Term) -> Theorem | None:
        if term.op not in PREDICATES or not (body := unfolded(term)):
            return None
        inner = _written_out(body, context)
        return derived.transitivity(derived.unfold(term), inner) if inner else derived.unfold(term)

    return derived.rewrite(formula, step, context.variables | formula.free)


def prove_unseen(goal: Term, context: Context) -> Theorem | None:
    if not (equation := _written_out(goal, context)):
        return None
    related = [f for f in context.known if not PREDICATES.isdisjoint(heads(f)) and f.free & goal.free]
    facts = [derived.convert(e, context.known[f]) for f in related if (e := _written_out(f, context))]
    inner = context.aside().knowing(*(_pointwise(fact, context) for fact in facts))
    theorem = _inside(equation.conclusion.operands[1], inner)
    return theorem and derived.convert(derived.symmetry(equation), theorem)


def _pointwise(fact: Theorem, context: Context) -> Theorem:
    """A fact that ends in an equation between functions, as one between their values."""
    formula = fact.conclusion
    if formula.op == "implies":
        guard = formula.operands[0]
        return rules.discharge(guard, _pointwise(rules.modus_ponens(fact, rules.assume(guard)), context))
    if formula.op == "all":
        x, inner = context.fixing(formula.operands[0])
        return rules.generalise(x, _pointwise(rules.specialise(fact, x), inner))
    if formula.op == "eq" and formula.operands[0].sort.kind == "function":
        x, inner = context.fixing(*formula.operands)
        f = var("%f", formula.operands[0].sort)
        return rules.generalise(x, _pointwise(derived.congruence(lam(f, f(x)), fact), inner))
    return fact


def _inside(goal: Term, context: Context) -> Theorem | None:
    if goal.op == "all":
        x, inner = context.fixing(goal.operands[0])
        theorem = _inside(goal.operands[0](x), inner)
        return theorem and rules.generalise(x, theorem)
    if goal.op == "implies":
        theorem = _inside(goal.operands[1], inner := context.assuming(goal.operands[0]))
        return theorem and rules.discharge(goal.operands[0], inner.leave(theorem, context))
    return _same(goal.operands[0], goal.operands[1], context) if goal.op == "eq" else context.side(goal)


def _same(left: Term, right: Term, context: Context) -> Theorem | None:
    if left is right:
        return rules.reflexivity(left)
    context.search.spend(1)
    if left.head is not right.head and left.sort.kind != "function":
        return context.side(eq(left, right))
    is_opaque = isinstance(left.head, Var) and any(o.sort.kind == "function" for o in left.operands)
    if is_opaque and (theorem := context.side(eq(left, right))):
        return theorem
    if left.sort.kind == "function":
        x, inner = context.fixing(left, right)
        theorem = _same(left(x), right(x), inner)
        return theorem and rules.extensionality(x, theorem)
    if left.op in ("sum", "prod") and left.operands[0] is right.operands[0]:
        return _termwise(left, right, context)
    if left.op in ("if", "implies", "and"):
        return _guarded(left, right, context)
    return _operandwise(left, right, context) or _by_definition(left, right, context)


def _operandwise(left: Term, right: Term, context: Context) -> Theorem | None:
    equations: list[Theorem | None] = []
    for a, b in zip(left.operands, right.operands, strict=True):
        if not (equation := _same(a, b, context)):
            return None
        equations.append(equation)
    return derived.same_head(left, equations)


def _by_definition(left: Term, right: Term, context: Context) -> Theorem | None:
    a, b = unfolded(left), unfolded(right)
    is_given_function = any(operand.sort.kind == "function" for operand in left.operands)
    if not (a and b and is_given_function and (theorem := _same(a, b, context))):
        return None
    return derived.transitivity(
        derived.transitivity(derived.unfold(left), theorem), derived.symmetry(derived.unfold(right))
    )


def _termwise(left: Term, right: Term, context: Context) -> Theorem | None:
    (n, f), g = left.operands, right.operands[1]
    i, _ = context.fixing(f, left, right)
    each = _inside(forall(i, implies(in_range(i, ONE, n), eq(f(i), g(i)))), context)
    return each and context.concluding(f"{left.op}_congr", each, f=f, g=g, n=n)


def _guarded(left: Term, right: Term, context: Context) -> Theorem | None:
    """What stands behind a condition need agree only where that holds."""
    test, premises = left.operands[0], [_same(left.operands[0], right.operands[0], context)]
    for guard, a, b in zip((test, not_(test)), left.operands[1:], right.operands[1:], strict=False):
        premises.append(premises[-1] and _inside(implies(guard, eq(a, b)), context))
    return rules.smt(list(filter(None, premises)), eq(left, right)) if all(premises) else None
