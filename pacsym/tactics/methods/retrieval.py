"""The results of the library that may settle a goal, though the step names none."""

import math
from collections import Counter
from collections.abc import Sequence

from pacsym.kernel.formulas import le
from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Lam, Term
from pacsym.logic.notation import ARITHMETIC, CONNECTIVES, call, conjuncts, heads, subterms

from ..candidates import Candidate, Targets, candidates
from ..clauses import Rule
from ..context import Context, Offer
from ..normal import normal
from .terms import concluded, is_comparison, is_deep

MAX_MATCHED = 14  # results that are matched against the goal
MAX_INSTANCES = 2  # of each
#: A result that needs one of these is of no use where nothing has it.
_PROPERTIES = frozenset({"convex", "density", "finite_kl", "normal", "tilt", "join", "map"})
#: Nor is one that concludes something of these, unless the goal has them.
_SUBJECTS = frozenset({"if", "sup", "prod", "iid"})
_VALUED = {"integrable": "E", "finite_kl": "KL"}
OWN = 2  # what a fact of the proof scores above a result of the library
_COMMON = ARITHMETIC | CONNECTIVES - {"if"} | {"int", "inv", "integrable"}


@memo
def shapes(term: Term, above: str = "") -> frozenset[str]:
    """The telling constants of a term, each alone and with the nearest one that it stands under."""
    if isinstance(term, Lam):
        return shapes(term.body, above)
    own = "" if term.op in _COMMON else term.op
    below = frozenset().union(*(shapes(operand, own or above) for operand in term.operands))
    if above and term.op == "inv" and term.loose:  # A quotient that varies under a binder.
        return below | {f"{above} inv"}
    return below | {own, f"{above} {own}" if above else own} if own else below


def _kind(formula: Term) -> str:
    return "le" if formula.op in ("le", "lt", "eq") else formula.op


def ranked(goal: Term, others: Sequence[Term], library: Sequence[Offer]) -> list[Offer]:
    """By how much each conclusion and the goal have in common. Rare shapes count most."""
    count = Counter(shape for entry in library for shape in shapes(entry.claim))
    own = shapes(goal)
    near = own.union(*map(shapes, others))

    def weight(some: frozenset[str]) -> float:
        return math.fsum(math.log(2 + len(library) / (1 + count[shape])) for shape in some)

    def score(entry: Offer) -> float:
        conclusion = concluded(entry.claim)
        theirs = shapes(conclusion)
        if _kind(conclusion) != _kind(goal) or theirs.isdisjoint(own):
            return 0
        sides = [shapes(side) for side in conclusion.operands] if _kind(goal) == "le" else [theirs]
        met = max(weight(side & near) ** 2 / weight(side) for side in sides if side)
        return (met + weight(theirs & own)) / weight(theirs | own) - 0.01 * math.log(conclusion.size)

    scores = [(score(entry), entry) for entry in library]
    return [entry for value, entry in sorted(scores, key=lambda pair: -pair[0]) if value > 0][:MAX_MATCHED]


def _laws(*formulas: Term) -> set[Term]:
    return {normal(part.operands[0]) for part in subterms(*formulas) if part.op == "E"}


def _is_idle(instance: Rule, candidate: Candidate, targets: Targets, context: Context) -> bool:
    """It says nothing, or speaks only of means that are now numbers, or of a sample of another size."""
    last, named = conjuncts(instance.conclusion)[-1], set(subterms(*context.named))
    named.update(subterms(*(term.operands[0] for term in targets.terms if term.op == "E")))
    return (
        all(term in named or (is_deep(last) and not is_deep(term)) for term in candidate.covered)
        or (is_comparison(last) and normal(last.operands[0]) is normal(last.operands[1]))
        or any(law.op == "iid" for law in _laws(last) - _laws(*targets.terms))
    )


def instances(goal: Term, others: Sequence[Term], context: Context) -> list[tuple[Rule, float]]:
    """The likeliest instances of the general facts and of the likeliest results, each with a score."""
    if goal.op in _VALUED:  # What a result says of a term, it says of one that has a value.
        term = call(_VALUED[goal.op], *goal.operands)
        return [*_instances(goal, others, context), *_instances(le(term, term), others, context)]
    return _instances(goal, others, context)


def _instances(goal: Term, others: Sequence[Term], context: Context) -> list[tuple[Rule, float]]:
    absent = _PROPERTIES.difference(*map(heads, (goal, *context.known)))
    unasked = _SUBJECTS.difference(*map(heads, (goal, *others))) if is_comparison(goal) else frozenset()
    library = [
        entry
        for entry in context.search.library(context.mode.afar)
        if absent.isdisjoint(heads(entry.statement)) and unasked.isdisjoint(heads(concluded(entry.claim)))
    ]
    library = library if context.mode.reach > 1 else []
    own = [
        rule
        for rule in (*context.mode.cited, *context.rules)
        if is_deep(last := concluded(rule.conclusion)) and _kind(last) == _kind(goal)
    ]
    targets, found = Targets([goal, *others]), []
    for rule in (*own, *(rule for entry in ranked(goal, others, library) for rule in entry.rules())):
        guesses = candidates(rule, targets, context, cited=True)
        apt = [pair for pair in guesses if not _is_idle(*pair, targets, context)][:MAX_INSTANCES]
        found += [(instance, candidate.score + OWN * (rule in own)) for instance, candidate in apt]
    return found
