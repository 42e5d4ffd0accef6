"""Theorems, and the rules that make them. Each docstring is its rule, premises before conclusion."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, NoReturn

from . import balls, calculus, smtlib, solver
from .formulas import and_, eq, forall, implication, implies, le, lt, not_
from .solver import DEFAULT_EFFORT, Answer, Effort
from .sorts import PROP, Refused, Sort
from .terms import Const, Term, Var, apply, at_sort_of, lam, num, substitute, substitute_sorts


class Postulate(NamedTuple):
    """A statement taken without proof here: an axiom, an assumed result, a lemma checked apart."""

    name: str
    statement: Term


class Theorem:
    """`hypotheses |- conclusion`, given the postulates in `basis`."""

    __slots__ = ("basis", "conclusion", "hypotheses")
    hypotheses: frozenset[Term]
    conclusion: Term
    basis: frozenset[Postulate]

    def _refuse(*args: object, **kwargs: object) -> NoReturn:
        raise Refused("only the kernel's rules make theorems")

    __init__ = __setattr__ = __delattr__ = __reduce_ex__ = __init_subclass__ = _refuse

    def __repr__(self) -> str:
        return f"... |- {self.conclusion}"


def _theorem(
    conclusion: Term,
    *premises: Theorem,
    hypotheses: Iterable[Term] | None = None,
    basis: frozenset[Postulate] = frozenset(),
) -> Theorem:
    if not isinstance(conclusion, Term) or conclusion.sort is not PROP or conclusion.loose:
        raise Refused("a theorem states a closed formula")
    if any(type(premise) is not Theorem for premise in premises):
        raise Refused("a premise must be a theorem")
    if hypotheses is None:
        hypotheses = frozenset().union(*[premise.hypotheses for premise in premises])
    theorem = object.__new__(Theorem)
    object.__setattr__(theorem, "conclusion", conclusion)
    object.__setattr__(theorem, "hypotheses", frozenset(hypotheses))
    object.__setattr__(theorem, "basis", basis.union(*[premise.basis for premise in premises]))
    return theorem


def _parts(theorem: Theorem, op: str) -> tuple[Term, ...]:
    if theorem.conclusion.op != op:
        raise Refused(f"the premise is not of the form `{op}`")
    return theorem.conclusion.operands


def _require_arbitrary(variable: Var, theorem: Theorem) -> None:
    if any(variable in hypothesis.free for hypothesis in theorem.hypotheses):
        raise Refused(f"{variable} is not arbitrary: a hypothesis mentions it")


def postulate(name: str, statement: Term) -> Theorem:
    """|- A, recorded in the basis of all that depends on it."""
    return _theorem(statement, basis=frozenset({Postulate(name, statement)}))


def assume(formula: Term) -> Theorem:
    """A |- A."""
    return _theorem(formula, hypotheses={formula})


def discharge(formula: Term, theorem: Theorem) -> Theorem:
    """G, A |- B  gives  G |- A => B."""
    return _theorem(implies(formula, theorem.conclusion), theorem, hypotheses=theorem.hypotheses - {formula})


def modus_ponens(rule: Theorem, premise: Theorem) -> Theorem:
    """A => B  and  A  give  B."""
    antecedent, consequent = _parts(rule, "implies")
    if antecedent is not premise.conclusion:
        raise Refused("the premise is not the implication's antecedent")
    return _theorem(consequent, rule, premise)


def generalise(variable: Var, theorem: Theorem) -> Theorem:
    """A(x)  gives  for all x: A(x),  if no hypothesis mentions x."""
    _require_arbitrary(variable, theorem)
    return _theorem(forall(variable, theorem.conclusion), theorem)


def specialise(theorem: Theorem, value: Term) -> Theorem:
    """for all x: A(x)  gives  A(t)."""
    return _theorem(_parts(theorem, "all")[0](value), theorem)


def instantiate(theorem: Theorem, values: Mapping[Var, Term]) -> Theorem:
    """G |- A  gives  G[t/x] |- A[t/x]."""
    hypotheses = [h if h.free.isdisjoint(values) else substitute(h, values) for h in theorem.hypotheses]
    return _theorem(substitute(theorem.conclusion, values), theorem, hypotheses=hypotheses)


def instantiate_sorts(theorem: Theorem, sorts: Mapping[Sort, Sort]) -> Theorem:
    """G |- A  gives  G[s/X] |- A[s/X]."""
    hypotheses = [substitute_sorts(hypothesis, sorts) for hypothesis in theorem.hypotheses]
    return _theorem(substitute_sorts(theorem.conclusion, sorts), theorem, hypotheses=hypotheses)


def reflexivity(term: Term) -> Theorem:
    """|- t = t."""
    return _theorem(eq(term, term))


def substitute_equals(equation: Theorem, predicate: Term, theorem: Theorem) -> Theorem:
    """s = t  and  P(s)  give  P(t)."""
    left, right = _parts(equation, "eq")
    if not isinstance(predicate, Term) or apply(predicate, left) is not theorem.conclusion:
        raise Refused("the premise is not the predicate at the equation's left side")
    return _theorem(apply(predicate, right), equation, theorem)


def extensionality(variable: Var, equation: Theorem) -> Theorem:
    """s = t  gives  (x -> s) = (x -> t),  if no hypothesis mentions x."""
    _require_arbitrary(variable, equation)
    left, right = _parts(equation, "eq")
    return _theorem(eq(lam(variable, left), lam(variable, right)), equation)


def definition(constant: Const) -> Theorem:
    """|- c = body,  for a defined constant."""
    if not isinstance(constant, Const) or constant.body is None:
        raise Refused(f"{constant} has no definition")
    return _theorem(eq(constant, at_sort_of(constant, constant.body)))


def decide(premises: Iterable[Theorem], goal: Term, effort: Effort = DEFAULT_EFFORT) -> Theorem | Answer:
    """A1, ..., Ak  give  B,  if B follows by propositional logic, equality and polynomial arithmetic.
    If not, this is what z3 says of the premises with B denied."""
    premises = tuple(premises)  # They are read twice.
    try:
        script, _ = smtlib.encode([*(premise.conclusion for premise in premises), not_(goal)])
    except Refused:
        return Answer.UNKNOWN
    answer = solver.check(script, effort)
    return _theorem(goal, *premises) if answer is Answer.UNSAT else answer


def required(found: Theorem | Answer) -> Theorem:
    if isinstance(found, Answer):
        raise Refused(f"z3 answers {found}")
    return found


def smt(premises: Iterable[Theorem], goal: Term, effort: Effort = DEFAULT_EFFORT) -> Theorem:
    """`decide`, for a goal that is known to follow."""
    return required(decide(premises, goal, effort))


def mean_value(term: Term, x: Var, a: Term, b: Term, strict: bool = False) -> Theorem:
    """|- a <= b  =>  (for all x: a <= x => x <= b => f is continuous at x)
               =>  (for all x: a < x => x < b => f is smooth at x and 0 <= f'(x))  =>  f(a) <= f(b),
    where f is x -> term. If `strict`: a < b and 0 < f'(x) give f(a) < f(b)."""
    if x in a.free | b.free:
        raise Refused(f"the ends of the interval mention {x}")
    below, f, slope = lt if strict else le, lam(x, term), calculus.derivative(term, x)
    continuous = implication([le(a, x), le(x, b)], calculus.continuity(term, x))
    rising = implication([lt(a, x), lt(x, b)], and_(calculus.smoothness(term, x), below(num(0), slope)))
    return _theorem(implication([below(a, b), forall(x, continuous), forall(x, rising)], below(f(a), f(b))))


def ball(term: Term, box: Mapping[Term, tuple[Fraction, Fraction]], bits: int = 64) -> Theorem:
    """|- a1 <= x1 => x1 <= b1 => ... => lo <= t and t <= hi,  by one interval evaluation of t."""
    low, high = balls.enclose(term, box, bits)
    sides = [side for x, (a, b) in box.items() for side in (le(num(a), x), le(x, num(b)))]
    return _theorem(implication(sides, and_(le(num(low), term), le(term, num(high)))))
