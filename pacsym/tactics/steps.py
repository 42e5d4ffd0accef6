"""One step of a proof: its obligations, then its claim, by ever costlier means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pacsym.kernel import rules
from pacsym.kernel.formulas import not_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.logic import derived
from pacsym.logic.notation import IID, PROCESS, heads

from .clauses import Rule
from .context import SIDE, Context, Mode, Trail
from .generality import in_general
from .instances import with_citations
from .methods.terms import is_deep
from .plausibility import is_false, suppose_false_facts

DEPTH = 3
#: The work, in goals and z3 queries, allowed for a step's first attempt, for each later one, and for
#: each by the general methods.
FIRST_WORK, LATER_WORK, GENERAL_WORK = 2000, 2000, 1500
BRIEFLY = 5  # The author's reasons first get this many times less.
#: The general methods, with ever more facts and lemmas that the step does not name.
UNAIDED = (Mode(reach=1), Mode(reach=2), Mode(reach=2, afar=True))


@dataclass(frozen=True)
class Reasons:
    """What follows `by`."""

    rules: tuple[Rule, ...] = ()
    facts: tuple[Theorem, ...] = ()
    definitions: frozenset[str] = frozenset()
    cases: tuple[Term, ...] = ()
    calculus: bool = False

    def toward(self, goal: Term) -> "Reasons":
        """A result about any process, or about independent draws, is also one about `D^n`."""
        laws = frozenset({IID.name, "independent", PROCESS.name})
        spoken = [laws & heads(formula) for formula in (goal, *(rule.conclusion for rule in self.rules))]
        is_general = spoken[0] and any(own - {IID.name} and not own & spoken[0] for own in spoken[1:])
        return replace(self, definitions=self.definitions | laws - {PROCESS.name}) if is_general else self

    def applied(self, context: Context, mode: Mode = SIDE) -> Context:
        mode = replace(mode, depth=DEPTH, cited=self.rules, definitions=self.definitions, main=True)
        mode = replace(mode, calculus=mode.calculus or self.calculus)
        return replace(context, mode=mode, focus=(), outer_focus=0).knowing(*self.facts, focus=True)


def _in_cases(goal: Term, cases: Sequence[Term], context: Context) -> Theorem | None:
    if not cases:
        return context.prove(goal)
    branches = []
    for condition in (cases[0], not_(cases[0])):
        inner = context.assuming(condition, focus=True)
        if not (theorem := _in_cases(goal, cases[1:], inner)):
            return None
        branches.append(inner.leave(theorem, context))
    return derived.by_cases(cases[0], *branches)


def _direct(reasons: Reasons, share: float = 1) -> list[tuple[Mode, float]]:
    return [(SIDE, share * FIRST_WORK), *[(Mode(wide=True), share * LATER_WORK)] * bool(reasons.rules)]


def prove_briefly(goal: Term, reasons: Reasons, context: Context) -> Theorem | None:
    return _in_modes(_direct(reasons, 1 / BRIEFLY), goal, reasons, context)


def prove_step(goal: Term, reasons: Reasons, context: Context) -> Theorem | None:
    """The author's reasons, briefly; a short search for a counterexample; calculus and the nearer general
    methods; the reasons again; the rest."""
    direct, calculus = _direct(reasons), [(Mode(calculus=True), LATER_WORK)] * (not reasons.calculus)
    if theorem := prove_briefly(goal, reasons, context):
        return theorem
    *near, afar = ((mode, GENERAL_WORK) for mode in UNAIDED)
    fails, follows_error = is_false(goal, context), suppose_false_facts(context)
    if fails:  # Only an earlier mistake could give it, and that is worth one try.
        is_possible = follows_error and not is_false(goal, context)
        return (
            _in_modes(near[:1] if is_deep(goal) else calculus, goal, reasons, context)
            if is_possible
            else None
        )
    second = [*near, *calculus] if is_deep(goal) else [*calculus, *near]
    trail = context.search.trail
    fit = trail.exhausted and reasons.rules and all(rule.source in trail.applied for rule in reasons.rules)
    if fit and (theorem := _in_modes([(SIDE, FIRST_WORK // 2)], goal, reasons, context)):
        return theorem  # The citations only lacked the work.
    if context.search.is_general and is_deep(goal):
        for_any_value = partial(in_general, goal, context, lambda g, c: _in_modes(near, g, reasons, c))
        if theorem := context.search.within(2 * GENERAL_WORK, for_any_value):
            return theorem
    return _in_modes([*second, *direct, afar], goal, reasons, context)


def _in_modes(
    attempts: Sequence[tuple[Mode, float]], goal: Term, reasons: Reasons, context: Context
) -> Theorem | None:
    search, trail = context.search, context.search.trail
    for mode, work in (attempt for attempt in attempts if search.is_general or not attempt[0].reach):
        inner = reasons.applied(context, mode)
        if mode.reach:  # The author is told why their own reasons failed, so that trail is kept apart.
            search.trail, search.retrieved = Trail(nearest=trail.nearest), search.retrieved or set()
        try:
            theorem = search.within(work, partial(_in_cases, goal, reasons.cases, inner))
        finally:
            search.trail = trail
        if theorem:
            return inner.leave(theorem, context)
    return None


def _by_citations(goal: Term, claims: Sequence[tuple[Term, Reasons]], context: Context) -> Theorem | None:
    """An obligation may follow from what is cited for any claim of its chain."""
    inner = context
    for claim, reasons in claims:
        inner = with_citations([claim], reasons.applied(inner))
    nearest, *others = ((mode, GENERAL_WORK / 2) for mode in UNAIDED)
    if not (theorem := inner.side(goal)):
        suppose_false_facts(context)
        if is_false(goal, context):
            return None
    theorem = theorem or _in_modes([nearest], goal, Reasons(), inner)
    for reasons in dict.fromkeys(reasons for _, reasons in claims):
        theorem = theorem or context.search.sharing(
            0.5, partial(reasons.applied(inner, Mode(calculus=True)).prove, goal)
        )
    theorem = theorem or _in_modes(others, goal, Reasons(), inner)
    return theorem and inner.leave(theorem, context)


def meet_obligations(
    obligations: Sequence[Term], claims: Sequence[tuple[Term, Reasons]], context: Context
) -> tuple[Context, list[Term]]:
    """Prove that the terms of a chain have values, in whatever order works. Returns those that remain.

    With no `claims`, only routine means are tried."""
    search = context.search
    pending = [obligation for obligation in dict.fromkeys(obligations) if obligation not in context.known]
    while pending:
        count = len(pending)
        for costly in (False, True) if claims else (False,):
            for goal in list(pending):
                attempt = (
                    partial(_by_citations, goal, claims, context) if costly else partial(context.side, goal)
                )
                if theorem := search.within(FIRST_WORK / (BRIEFLY if claims and not costly else 1), attempt):
                    context = context.knowing(theorem)
                    pending.remove(goal)
                    if costly:
                        break
            if len(pending) < count:
                break
        else:
            break
    return context, pending


def carrying(theorem: Theorem, other: Theorem) -> Theorem:
    """The first theorem, made to rest on all that the other does."""
    return rules.modus_ponens(rules.discharge(other.conclusion, theorem), other)
