"""Derived rules of logic. Each docstring is its rule. z3 proves each schema once."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, TRUE, and_, eq, implication, implies, not_, or_
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, Refused
from pacsym.kernel.terms import Const, Term, Var, lam, var

from .notation import EXISTS, call, exists, fresh_for

_P, _Q = var("?P", PROP), var("?Q", PROP)


@memo
def schema(formula: Term) -> Theorem:
    """A quantifier-free truth, proved once, to be instantiated many times."""
    return rules.smt([], formula)


def apply_rule(rule: Theorem, *premises: Theorem) -> Theorem:
    """A1 => ... => Ak => B  and  A1, ..., Ak  give  B."""
    return reduce(rules.modus_ponens, premises, rule)


def _tautology(formula: Term, values: Sequence[Term], *premises: Theorem) -> Theorem:
    return apply_rule(
        rules.instantiate(schema(formula), dict(zip((_P, _Q), values, strict=False))), *premises
    )


def follows(goal: Term, premises: Sequence[Theorem]) -> Theorem:
    """By propositional logic alone. z3 sees a letter for each atomic formula."""
    letters: dict[Term, Var] = {}

    def shape(formula: Term) -> Term:
        if formula.op in ("true", "false", "not", "and", "or", "implies"):
            return formula.head(*map(shape, formula.operands))
        return letters.setdefault(formula, var(f"?{len(letters)}", PROP))

    tautology = schema(shape(implication([premise.conclusion for premise in premises], goal)))
    return apply_rule(rules.instantiate(tautology, {v: formula for formula, v in letters.items()}), *premises)


def truth() -> Theorem:
    return schema(TRUE)


def conjoin(left: Theorem, right: Theorem) -> Theorem:
    """A  and  B  give  A and B."""
    return _tautology(implication([_P, _Q], and_(_P, _Q)), [left.conclusion, right.conclusion], left, right)


def assemble(formula: Term, prove: Callable[[Term], Theorem | None]) -> Theorem | None:
    """A conjunction of any shape, from a proof of each of its conjuncts."""
    if formula.op != "and":
        return truth() if formula is TRUE else prove(formula)
    left = assemble(formula.operands[0], prove)
    right = left and assemble(formula.operands[1], prove)
    return conjoin(left, right) if left and right else None


def split(theorem: Theorem) -> list[Theorem]:
    """A and B  gives  A  and  B,  all the way down."""
    if theorem.conclusion.op != "and":
        return [] if theorem.conclusion is TRUE else [theorem]
    sides = [
        _tautology(implies(and_(_P, _Q), side), theorem.conclusion.operands, theorem) for side in (_P, _Q)
    ]
    return split(sides[0]) + split(sides[1])


def cut(theorem: Theorem, facts: Iterable[Theorem]) -> Theorem:
    """G |- A  and  A |- B  give  G |- B,  for each fact A that the theorem assumes."""
    for fact in facts:
        if fact.conclusion in theorem.hypotheses:
            theorem = rules.modus_ponens(rules.discharge(fact.conclusion, theorem), fact)
    return theorem


def discharge_all(formulas: Sequence[Term], theorem: Theorem) -> Theorem:
    return reduce(lambda rest, formula: rules.discharge(formula, rest), reversed(formulas), theorem)


def generalise_all(variables: Sequence[Var], theorem: Theorem) -> Theorem:
    return reduce(lambda rest, variable: rules.generalise(variable, rest), reversed(variables), theorem)


def by_cases(condition: Term, if_true: Theorem, if_false: Theorem) -> Theorem:
    """A |- B  and  not A |- B  give  B."""
    formula = implication([implies(_P, _Q), implies(not_(_P), _Q)], _Q)
    branches = rules.discharge(condition, if_true), rules.discharge(not_(condition), if_false)
    return _tautology(formula, [condition, if_true.conclusion], *branches)


def eliminate(disjunction: Theorem, branches: Sequence[Theorem]) -> Theorem:
    """(A1 or A2) or ...  and each  Ai => B  give  B."""
    holes = [var(f"?{place}", PROP) for place in range(len(branches))]
    formula = implication([reduce(or_, holes), *(implies(hole, _P) for hole in holes)], _P)
    values = {hole: branch.conclusion.operands[0] for hole, branch in zip(holes, branches, strict=True)}
    rule = rules.instantiate(schema(formula), {**values, _P: branches[0].conclusion.operands[1]})
    return apply_rule(rule, disjunction, *branches)


def absurd(contradiction: Theorem, goal: Term) -> Theorem:
    """false  gives  anything."""
    return _tautology(implies(FALSE, _P), [goal], contradiction)


def refute(formula: Term, contradiction: Theorem) -> Theorem:
    """A |- false  gives  not A."""
    return _tautology(
        implies(implies(_P, FALSE), not_(_P)), [formula], rules.discharge(formula, contradiction)
    )


def _hole(*terms: Term) -> Var:
    """A variable of the first term's sort that none of the terms mentions."""
    hole = var("?", terms[0].sort)
    while any(hole in term.free for term in terms):
        hole = var(hole.name + "?", hole.sort)
    return hole


def symmetry(equation: Theorem) -> Theorem:
    """s = t  gives  t = s."""
    left = equation.conclusion.operands[0]
    hole = _hole(left)
    return rules.substitute_equals(equation, lam(hole, eq(hole, left)), rules.reflexivity(left))


def transitivity(first: Theorem, second: Theorem) -> Theorem:
    """r = s  and  s = t  give  r = t."""
    return rules.substitute_equals(second, call("eq", first.conclusion.operands[0]), first)


def convert(equation: Theorem, theorem: Theorem) -> Theorem:
    """A = B  and  A  give  B."""
    return rules.substitute_equals(equation, lam(_P, _P), theorem)


def congruence(context: Term, equation: Theorem) -> Theorem:
    """s = t  gives  f(s) = f(t)."""
    left = equation.conclusion.operands[0]
    hole = _hole(left, context)
    predicate = lam(hole, eq(context(left), context(hole)))
    return rules.substitute_equals(equation, predicate, rules.reflexivity(context(left)))


def same_head(term: Term, equations: Sequence[Theorem | None]) -> Theorem:
    """s1 = t1, ..., sk = tk  give  f(s1, ..., sk) = f(t1, ..., tk).  None leaves an operand alone."""
    result, operands = rules.reflexivity(term), list(term.operands)
    for place, equation in enumerate(equations):
        if equation is not None:
            operands[place] = hole = _hole(operands[place], term, result.conclusion)
            result = rules.substitute_equals(equation, lam(hole, eq(term, term.head(*operands))), result)
            operands[place] = equation.conclusion.operands[1]
    return result


@memo
def unfold(term: Term) -> Theorem:
    """|- c(t1, ..., tk) = body(t1, ..., tk),  for a defined constant c."""
    if not isinstance(term.head, Const):
        raise Refused(f"{term.head} has no definition")
    hole = _hole(term.head, term)
    return congruence(lam(hole, hole(*term.operands)), rules.definition(term.head))


def exists_intro(predicate: Term, witness: Term, theorem: Theorem) -> Theorem:
    """A(t)  gives  exists x: A(x)."""
    equation = unfold(call(EXISTS, predicate))
    none = equation.conclusion.operands[1].operands[0]
    denial = rules.discharge(none, rules.specialise(rules.assume(none), witness))
    formula = implication([implies(_P, not_(_Q)), _Q], not_(_P))
    return convert(symmetry(equation), _tautology(formula, [none, theorem.conclusion], denial, theorem))


def exists_elim(existence: Theorem, witness: Var, theorem: Theorem) -> Theorem:
    """exists x: A(x)  and  A(w) |- B  give  B,  if w occurs nowhere else."""
    instance, goal = existence.conclusion.operands[0](witness), theorem.conclusion
    if instance not in theorem.hypotheses:
        return theorem
    contrapositive = implication([implies(_P, _Q), not_(_Q)], not_(_P))
    denial = _tautology(
        contrapositive, [instance, goal], rules.discharge(instance, theorem), rules.assume(not_(goal))
    )
    none = rules.discharge(not_(goal), rules.generalise(witness, denial))
    some = convert(unfold(existence.conclusion), existence)
    formula = implication([implies(not_(_Q), _P), not_(_P)], _Q)
    return _tautology(formula, [none.conclusion.operands[1], goal], none, some)


def negation_inward(theorem: Theorem) -> Theorem | None:
    """not (A => B)  gives  A and not B,  and likewise for `not`, `and`, `or`, `for all` and `exists`."""
    (denied,) = theorem.conclusion.operands
    forms = {
        "not": (not_(_P), _P),
        "implies": (implies(_P, _Q), and_(_P, not_(_Q))),
        "and": (and_(_P, _Q), implies(_P, not_(_Q))),
        "or": (or_(_P, _Q), and_(not_(_P), not_(_Q))),
    }
    if denied.op in forms:
        form, consequence = forms[denied.op]
        return _tautology(implies(not_(form), consequence), denied.operands, theorem)
    if denied.op == "exists":
        return negation_inward(convert(congruence(not_, unfold(denied)), theorem))
    if denied.op != "all":
        return None
    x = fresh_for(denied.operands[0])
    equation = unfold(exists(x, not_(denied.operands[0](x))))
    none = equation.conclusion.operands[1].operands[0]
    each = _tautology(
        implies(not_(not_(_P)), _P), [denied.operands[0](x)], rules.specialise(rules.assume(none), x)
    )
    formula = implication([implies(_P, _Q), not_(_Q)], not_(_P))
    return convert(
        symmetry(equation),
        _tautology(formula, [none, denied], rules.discharge(none, rules.generalise(x, each)), theorem),
    )


def rewrite(term: Term, step: Callable[[Term], Theorem | None], taken: Iterable[Var] = ()) -> Theorem | None:
    """|- term = term',  by applying `step` bottom-up, under binders too. None if nothing changes.

    `step` gives an equation for a subterm, whose hypotheses mention only the variables `taken`."""
    taken = frozenset(taken)
    if term.sort.kind == "function":
        variable = fresh_for(term, taken)
        inner = rewrite(term(variable), step, taken | {variable})
        return inner and rules.extensionality(variable, inner)
    equations = [rewrite(operand, step, taken) for operand in term.operands]
    below = same_head(term, equations) if any(equations) else None
    here = step(below.conclusion.operands[1] if below else term)
    return transitivity(below, here) if below and here else below or here
