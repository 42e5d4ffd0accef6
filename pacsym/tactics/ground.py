"""Goals without quantifiers: gather what is known of their terms, and hand it to z3."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, ZERO, le
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic import derived
from pacsym.logic.budget import Budget
from pacsym.logic.notation import conjuncts, heads, subterms
from pacsym.reals.facts import atoms

from . import congruence, linearity
from .clauses import is_plain
from .closeness import close_pairs
from .context import Context
from .instances import established, from_context, library_instances
from .plausibility import FEW_GLANCES, looks_false

MAX_PAIRS = 5
MAX_NEIGHBOURS = 12
_BINDERS = frozenset(congruence.BINDERS)
CALCULUS_WORK, PASSING_CALCULUS, CALCULUS_PER_WORK = 100, 800, 3
_TRANSCENDENTAL = frozenset({"exp", "log", "sqrt", "kl", "cosh", "sinh", "tanh", "pow", "rpow", "pi"})
_COSTLY, MAX_COSTLY = _TRANSCENDENTAL | {"inv", "if"}, 2


@memo
def _landmarks(formula: Term) -> frozenset[Term]:
    """A formula's compound atoms, and the author's functions that it applies."""
    return frozenset(
        atom.head if isinstance(atom.head, Var) else atom for atom in atoms(formula) if atom.operands
    )


class Ground:
    """The facts gathered for one goal. `focus` holds the formulas that are known to bear on it."""

    def __init__(self, goal: Term, context: Context) -> None:
        self.goal, self.context = goal, context
        self.facts = {
            f: t for f, t in context.known.items() if is_plain(f) or f.op in ("implies", "or", "not", "eq")
        }
        self.focus = [formula for formula in context.near if formula in self.facts]
        self.focus += [
            f for f in context.focus[: context.outer_focus] if f in self.facts and not heads(f) & _BINDERS
        ]
        wanted = atoms(goal).union(*map(atoms, self.facts))
        self.facts.update((f, t) for f, t in context.known.items() if f in wanted or f.head is goal.head)
        self.undecided = False  # z3 gave up on the last question
        self._asked = -1

    def add(self, theorems: Sequence[Theorem], focus: bool = True) -> None:
        for theorem in theorems:
            self.facts.setdefault(theorem.conclusion, theorem)
            if focus and theorem.conclusion not in self.focus:
                self.focus.append(theorem.conclusion)

    def ask(self, thorough: bool = False) -> Theorem | None:
        if self._asked == len(self.facts) and not thorough:
            return None
        self._asked = len(self.facts)
        self.context.search.spend()
        return self.context.search.arithmetic.prove(self.goal, self.chosen(), self.focus, thorough)

    def chosen(self) -> list[Theorem]:
        """In a long search, a side condition does without the facts that bring in many new functions."""
        if self.context.mode.depth or not self.context.search.is_wary:
            return list(self.facts.values())
        own = atoms(self.goal).union(*map(atoms, self.focus))
        return [
            t for f, t in self.facts.items() if sum(a.op in _COSTLY for a in atoms(f) - own) <= MAX_COSTLY
        ]

    def neighbours(self, most: int = MAX_NEIGHBOURS) -> list[Term]:
        """The goal, what bears on it, and the latest facts that share with those more than a variable."""
        near = [self.goal, *self.focus]
        shared = frozenset().union(*map(_landmarks, near))
        others = (f for f in reversed(self.facts) if f not in near)
        return near + [f for f in others if _landmarks(f) & shared or not self.goal.free][:most]

    def instantiate(self, formulas: Sequence[Term] = ()) -> None:
        for _ in range(2):
            before = len(self.facts)
            self.add(from_context([self.goal, *self.focus, *formulas], self.context))
            if len(self.facts) == before:
                break

    def relate(self) -> None:
        """Linearity, then congruence."""
        context = self.context.aside()
        near = self.neighbours() if self.context.mode.depth else self.neighbours(2)
        sums = [term for term in subterms(*near) if term.op in linearity.LINEAR][:12]
        splits = [context.settle(("split", term), partial(linearity.split, term, context)) for term in sums]
        found = [theorem for theorem in splits if theorem]
        self.add(found)
        self.add(
            list(congruence.routine([*near, *(theorem.conclusion for theorem in found)], context)),
            focus=False,
        )

    def describe(self, formulas: Sequence[Term] = ()) -> None:
        """Add what the library says of each term."""
        for instance, size in library_instances([self.goal, *self.focus, *formulas], self.context):
            theorem = self.context.search.sharing(0.3, partial(established, instance, size, self.context))
            self.add([theorem] if theorem else [], focus=not formulas)
        self.instantiate(formulas)

    def would_describing_help(self) -> bool:
        """Establishing those facts is costly, so first see whether the goal would follow from them."""
        hopes = [
            rules.assume(rule.conclusion)
            for rule, _ in library_instances([self.goal, *self.focus], self.context)
        ]
        hopes += from_context([hope.conclusion for hope in hopes], self.context) if hopes else []
        arithmetic, focus = (
            self.context.search.arithmetic,
            [*self.focus, *(hope.conclusion for hope in hopes)],
        )
        return bool(hopes) and (
            arithmetic.prove(self.goal, [*self.chosen(), *hopes], focus) is not None or arithmetic.undecided
        )


def _comparisons(goal: Term, context: Context) -> Iterator[Callable[[], Theorem | None]]:
    """The ways to prove a comparison from inside its expectations, sums and suprema."""
    if goal.op not in ("le", "eq") or goal.operands[0].sort is not REAL:
        return
    for op, over in linearity.domains(goal)[:3]:
        yield partial(linearity.pointwise, goal, op, over, context)
        if goal.op == "eq" and linearity.has_power(goal, op, over):
            yield partial(linearity.pointwise, goal, op, over, context, powers=True)
    if any(atom.op == "sup" for atom in atoms(goal)):
        yield partial(linearity.below_supremum if goal.op == "le" else antisymmetric, goal, context)


def antisymmetric(goal: Term, context: Context) -> Theorem | None:
    left, right = goal.operands
    below = context.prove(le(left, right))
    above = below and context.prove(le(right, left))
    return rules.smt([below, above], goal) if below and above else None


def _relation(left: Term, right: Term, goal: Term, context: Context) -> Theorem | None:
    """An equation or an inequality between two terms that differ under a binder."""
    theorem = congruence.equate(left, right, context)
    if theorem or left.op not in ("E", "sum", "sup") or goal.op == "eq":
        return theorem
    claims = [claim for claim in (le(left, right), le(right, left)) if claim is not goal]
    attempts = (attempt for claim in claims for attempt in _comparisons(claim, context))
    return next(filter(None, (context.search.sharing(0.5, attempt) for attempt in attempts)), None)


def by_calculus(ground: Ground, passing: bool = False) -> Theorem | None:
    """With all the step's allowance for calculus; or, in `passing`, with a little of the tactics' work."""
    goal, search = ground.goal, ground.context.search
    bearing = [
        goal,
        *ground.focus,
        *(f for f in ground.facts if passing and not f.free.isdisjoint(goal.free)),
    ]
    is_polynomial = all(heads(formula).isdisjoint(_TRANSCENDENTAL) for formula in bearing)
    if not is_plain(goal) or (is_polynomial and not (passing and ground.undecided)):
        return None
    from pacsym.reals import prover  # With NumPy, it takes longer to load than most steps take to check.

    search.spend(0 if passing else CALCULUS_WORK)
    facts = [theorem for formula, theorem in ground.facts.items() if is_plain(formula)]
    budget = Budget.of_work(PASSING_CALCULUS) if passing else search.calculus
    proof = prover.prove(goal, facts, search.lemmas, budget)
    search.budget.spent += budget.spent / CALCULUS_PER_WORK if passing else 0
    return proof.theorem if proof else None


def by_contradiction(goal: Term, context: Context) -> Theorem | None:
    """Anything holds in a case that cannot arise."""
    if context.search.is_wary and looks_false(FALSE, context, FEW_GLANCES):
        return None
    contradiction = Ground(FALSE, context.aside()).ask()
    return contradiction and derived.absurd(contradiction, goal)


def routinely(ground: Ground) -> Theorem | None:
    ground.instantiate()
    if theorem := ground.ask():
        return theorem
    ground.relate()
    if theorem := ground.ask():
        return theorem
    if ground.would_describing_help():
        ground.describe()
    return ground.ask()


def follows(goal: Term, theorems: Sequence[Theorem], context: Context) -> Theorem | None:
    """A goal that is a rearrangement of these theorems, or all but."""
    if own := next((theorem for theorem in theorems if theorem.conclusion is goal), None):
        return own
    inner = context.aside().knowing(*theorems, focus=True)
    ground = Ground(goal, inner)
    theorem = routinely(ground) or (ground.ask(thorough=True) if ground.undecided else None)
    return theorem and inner.leave(theorem, context)


def _from_inside(ground: Ground) -> Theorem | None:
    """Compare under the binders: the goal as a whole, or else its terms pair by pair."""
    goal, context, search = ground.goal, ground.context, ground.context.search
    inner = context.beneath()
    if goal.op == "le" and (close := list(close_pairs(goal, inner))):
        ground.add(close)
        ground.instantiate()
        if theorem := ground.ask(thorough=True):
            return theorem
    for attempt in _comparisons(goal, inner):
        if theorem := search.sharing(0.6, attempt):
            return theorem
    beside = [f for f in context.near if f in ground.facts] or (
        ground.neighbours()[1:] if context.mode.main else []
    )
    for left, right in congruence.suggestions(goal, beside)[:MAX_PAIRS]:
        if relation := search.sharing(0.5, partial(_relation, left, right, goal, inner)):
            ground.add([relation])
            if theorem := ground.ask():
                return theorem
    return None


def _with_all_facts(ground: Ground) -> Theorem | None:
    if ground.context.mode.main or ground.context.mode.calculus or ground.undecided:
        ground.describe()
    if (theorem := ground.ask()) or not ground.context.mode.main:
        return theorem
    ground.describe(ground.neighbours())
    return ground.ask()


def _by_description(goal: Term, context: Context) -> Theorem | None:
    """A goal that is the very thing that the library says of a term, such as the sign of a mean."""
    is_sign = goal.op in ("le", "lt") and goal.operands[0] is ZERO and goal.operands[1].op in _BINDERS
    for instance, size in library_instances([goal], context) if is_sign else ():
        if conjuncts(instance.conclusion)[-1] is goal and (theorem := established(instance, size, context)):
            return derived.split(theorem)[-1]
    return None


def prove_ground(goal: Term, context: Context) -> Theorem | None:
    ground, search = Ground(goal, context), context.search
    if theorem := _by_description(goal, context):
        return theorem
    if not context.mode.depth:
        return routinely(ground)
    if theorem := search.sharing(0.6, partial(routinely, ground)):
        return theorem
    # Where one fact already relates all the goal's expectations and sums, the step is about numbers.
    binders = {atom for atom in atoms(goal) if atom.op in _BINDERS}
    if (
        ground.undecided
        and any(binders <= atoms(f) for f in ground.facts)
        and (theorem := ground.ask(thorough=True))
    ):
        return theorem
    if context.mode.calculus:
        theorem = search.sharing(0.5, partial(_with_all_facts, ground)) or by_calculus(ground)
    return (
        theorem
        or search.sharing(0.8, partial(_from_inside, ground))
        or search.sharing(0.6, partial(_with_all_facts, ground))
        or by_contradiction(goal, context)
        or ground.ask(thorough=True)
    )
