"""Recognises the classic mistake: choosing after the sample what a bound fixes before it.

This only explains a step that has already failed. It decides nothing.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, var
from pacsym.language.abbreviations import bound_name
from pacsym.logic.notation import conjuncts, ordered, sample_length
from pacsym.tactics.clauses import SCHEMATIC
from pacsym.tactics.context import Context
from pacsym.tactics.matching import EMPTY, Matcher
from pacsym.tactics.steps import Reasons

from . import dependence
from .steps import Failure

_UNION = (
    "To choose it afterwards, fix a finite or countable set of values in advance, and share out delta "
    "among them by a union bound: `union_uniform` or `union_countable`, as in `catoni_grid`."
)
_ALL_TIMES = (
    "{0} holds for one sample size, fixed in advance. This step claims it for all `{1}` at once, and each "
    "`{1}` has an event of its own. Share out delta among them by a union bound, or use a bound that holds "
    "at all times, such as `ville_sum` or `pac_bayes_time_uniform`."
)
_PRESENT = (
    "The rate in this sum can see the point whose term it multiplies. It may depend only on the points "
    "before that one: it must be `predictable`, as in `hoeffding_time_uniform`."
)
_INSIDE = "Obtain an event that does not mention `{0}` first, and then go inside it with `on ..., fix {0}:`."


class _Event(NamedTuple):
    """`with probability ... over S ~ ..., for all Q, ...: claim`, taken apart."""

    sample: Var
    sample_name: str
    later: dict[Var, str]  # what is chosen after the sample, with the author's names
    claim: Term
    size: Term | None  # of the sample

    def times(self) -> list[str]:
        return [name for x, name in self.later.items() if dependence.is_time(x, self.claim, self.sample)]


def _event(formula: Term) -> _Event | None:
    """Variables are numbered within their kind of sort, so that two events of one shape get the same."""
    bound: dict[Var, str] = {}
    seen: Counter[str] = Counter()
    size = None
    while True:
        formula = (conjuncts(formula) or (formula,))[-1]
        if formula.op == "implies":
            formula = formula.operands[1]
        elif formula.op == ("all" if bound else "with_probability"):
            function, size = formula.operands[-1], size if bound else sample_length(formula.operands[0])
            sort = function.sort.args[0]
            seen[sort.kind] += 1
            x = var(f"%{sort.kind}{seen[sort.kind]}", sort)
            bound[x], formula = bound_name(function), function(x)
        elif bound:
            sample = next(iter(bound))
            return _Event(sample, bound.pop(sample), bound, formula, size)
        else:
            return None


def _name(variable: Var) -> str:
    return variable.name.removeprefix(SCHEMATIC)


def _bounds(reasons: Reasons, context: Context) -> list[tuple[str, Term]]:
    cited = [(rule.source, rule.conclusion) for rule in reasons.rules]
    cited += [("", fact.conclusion) for fact in reasons.facts]
    return cited or [("", formula) for formula in reversed(context.known)]


def _from_sample(source: str, wanted: _Event, context: Context) -> Iterator[str]:
    """A parameter of the cited bound would have to be `f(S)`."""
    matcher = context.search.trail.matchers.get(source)
    for name, (value, sort) in matcher.escapes.items() if source and matcher else ():
        of_sample = sort is wanted.sample.sort and [part.sort for part in value.operands] == [sort]
        if of_sample and isinstance(value.head, Var) and value.sort.kind in ("dist", "real"):
            yield (
                f"`{source}` needs `{name.removeprefix(SCHEMATIC)}` to be fixed before the sample is drawn, "
                f"but `{value.head.name}({wanted.sample_name})` depends on the sample. Each value has an "
                f"event of its own, and the sample may pick one whose event fails. {_UNION}"
            )


def _chosen_later(goal: Term, wanted: _Event, bound: Term, offered: _Event) -> Iterator[Var]:
    """The variables that the bound fixes in advance, and in whose place the goal chooses one later."""
    in_goal = {variable.name for variable in goal.free}
    fixed = [v for v in ordered(bound.free) if isinstance(v, Var) and _name(v) not in in_goal]
    shared = {x.name for x in offered.later}
    matches = Matcher().matches(offered.claim, wanted.claim, flaws=0)
    for x, name in wanted.later.items():
        for v in fixed if x.name not in shared else ():
            fits = v.sort.kind == x.sort.kind and EMPTY.with_sort(v.sort, x.sort) is not None
            matched = any(match.values.get(v.name) is x for match in matches)
            if fits and (matched or _name(v) == name or x.sort is not REAL):
                yield v


def _generalised(who: str, goal: Term, wanted: _Event, bound: Term, offered: _Event) -> Iterator[str]:
    """The bound has an event for each value, and the goal wants one for all."""
    for variable in _chosen_later(goal, wanted, bound, offered):
        name = _name(variable)
        yield (
            f"{who} holds for each `{name}` that is fixed before the sample is drawn, on an event that "
            f"depends on `{name}`. This step needs one event for all `{name}` at once, which would let "
            f"`{name}` be tuned on the sample. {_UNION if variable.sort is REAL else _INSIDE.format(name)}"
        )


def wrong_order(goal: Term, reasons: Reasons, context: Context) -> Failure | None:
    """To be asked right after the step's search, while its trail lasts."""
    wanted = _event(goal)
    if wanted is None:
        return None
    prior = wanted.size and dependence.learnt_prior(wanted.claim, wanted.sample, wanted.size, context)
    if prior:
        return Failure("order", goal, detail=prior)
    if wanted.times() and any(dependence.present_rate(wanted.claim, wanted.sample, context)):
        return Failure("order", goal, detail=_PRESENT)
    for source, bound in _bounds(reasons, context):
        if offered := _event(bound):
            who = f"`{source}`" if source else "The bound at hand"
            found = (
                *(_ALL_TIMES.format(who, name) for name in wanted.times() if not offered.times()),
                *(_from_sample(source, wanted, context) if prior is None else ()),
                *_generalised(who, goal, wanted, bound, offered),
            )
            if found:
                return Failure("order", goal, source, found[0])
    return None
