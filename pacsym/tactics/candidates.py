"""Which instances of a rule bear on a goal, and how likely each is to be the one meant."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Const, Term, Var
from pacsym.logic.notation import ARITHMETIC, CONNECTIVES, conjuncts, lambdas, ordered, subterms

from .clauses import SCHEMATIC, Rule, is_plain
from .context import Context
from .matching import EMPTY, MAX_FLAWS, Match, Matcher, is_flexible, is_open, sort_under
from .ranges import Varying, range_of, since

BEAM = 14
MAX_INSTANCES = 10
MAX_GUESSES = 6
MAX_RANGED = 3
_RELATIONS = ("le", "lt", "eq")


class Candidate(NamedTuple):
    match: Match
    score: float = 0.0
    covered: frozenset[Term] = frozenset()  # the parts of the goal that it speaks of


def _label(term: Term) -> object:
    return term.head.name if isinstance(term.head, Const) else term.head


class Targets:
    """The subterms of some formulas, by their heads. Those of the first formula count most."""

    def __init__(self, formulas: Sequence[Term]) -> None:
        self.goal = formulas[0]
        self.terms = [term for term in subterms(*formulas) if term.op not in CONNECTIVES | ARITHMETIC]
        self.foremost = set(subterms(self.goal))
        self.by_head: dict[object, list[Term]] = {}
        for term in self.terms:
            self.by_head.setdefault(_label(term), []).append(term)

    def like(self, pattern: Term) -> list[Term]:
        if is_flexible(pattern):
            return [
                term for term in self.terms if len(term.operands) >= len(pattern.operands) and term.op != "E"
            ]
        return self.by_head.get(_label(pattern), [])


def _best(candidates: Iterable[Candidate]) -> list[Candidate]:
    distinct: dict[object, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        distinct.setdefault(frozenset(candidate.match.values.items()), candidate)
    return list(distinct.values())[:BEAM]


@memo
def _main_relation(formula: Term) -> Term:
    last = (conjuncts(formula) or (formula,))[-1]
    return _main_relation(last.operands[1]) if last.op == "implies" else last


def _whole(rule: Rule, goal: Term, matcher: Matcher) -> Iterator[Candidate]:
    """Matches of the conclusion's two sides with the goal's, or of one of them."""
    pattern, goal = _main_relation(rule.conclusion), _main_relation(goal)
    if pattern.op not in _RELATIONS or goal.op not in _RELATIONS:
        yield from (
            Candidate(m, 2.0, frozenset({goal})) for m in matcher.matches(pattern, goal, flaws=0) if m.values
        )
        return
    for sides in (goal.operands, goal.operands[::-1])[: 1 + ("eq" in (pattern.op, goal.op))]:
        for first in (0, 1):
            for half in matcher.matches(pattern.operands[first], sides[first], flaws=0):
                both = matcher.matches(pattern.operands[1 - first], sides[1 - first], half, flaws=0)
                yield from (Candidate(match, 3.0, frozenset(sides)) for match in both)
                if not both and pattern.operands[first].op in ARITHMETIC:
                    yield Candidate(half, 0.1, frozenset({sides[first]}))


def _by_triggers(rule: Rule, targets: Targets, matcher: Matcher, flaws: int) -> list[Candidate]:
    beam = _best([Candidate(EMPTY), *(_whole(rule, targets.goal, matcher) if flaws else ())])
    relation = _main_relation(rule.conclusion)
    # An equation is read from the left.
    leading = set(subterms(relation.operands[0])) if relation.op == "eq" else set()
    for trigger in rule.triggers:
        grown = list(beam)
        emphasis = (1 + min(trigger.size, 20) / 20) * (1.5 if trigger in leading else 1)
        for candidate in beam:
            pattern = candidate.match.apply(trigger)
            for term in targets.like(pattern):
                weight = (1.0 if term in targets.foremost else 0.6) * emphasis
                for match in matcher.matches(
                    pattern, term, candidate.match, flaws if is_open(pattern) and pattern.op != "inv" else 0
                ):
                    gain = weight / (1 + 2 * match.flaws) / (4 if term in candidate.covered else 1)
                    grown.append(Candidate(match, candidate.score + gain, candidate.covered | {term}))
        beam = _best(grown)
    return beam


def _unbound(rule: Rule, match: Match) -> list[Var]:
    return [variable for variable in rule.variables if variable.name not in match.values]


def _by_premises(rule: Rule, beam: list[Candidate], context: Context, matcher: Matcher) -> list[Candidate]:
    """Let known facts supply what the goal left open. A premise that is known makes an instance likelier."""
    facts = sorted(reversed(context.known), key=lambda formula: formula not in context.focus)
    for premise in sorted(rule.premises, key=lambda premise: (is_plain(premise), -premise.size)):
        grown = []
        for candidate in beam:
            pattern = candidate.match.apply(premise)
            grown.append(candidate._replace(score=candidate.score + 0.1 * (pattern in context.known)))
            if not is_open(pattern) or (is_plain(pattern) and not any(map(is_telling, subterms(pattern)))):
                continue
            like = (fact for fact in facts if fact.op == pattern.op or is_flexible(pattern))
            for fact in (*like, *properties(pattern, context)):
                for match in matcher.matches(pattern, fact, candidate.match, 0)[:2]:
                    gain = 0.4 if fact in context.focus else 0.1
                    grown.append(Candidate(match, candidate.score + gain, candidate.covered))
        beam = _best(grown)
    return beam


def properties(pattern: Term, context: Context) -> Iterator[Term]:
    """What quantified facts say of the pattern's subject, as `for all S: density(A(S), P, rho(S))` may."""
    if not is_plain(pattern) and pattern.operands and not is_open(subject := pattern.operands[0]):
        for said in (rule.conclusion for rule in context.rules if rule.conclusion.op == pattern.op):
            match = Matcher().exact(said.operands[0], subject)
            yield from [match.apply(said)] if match and not is_open(match.apply(said)) else []


def _within_range(premise: Term, match: Match, varying: Varying, context: Context) -> Match:
    """Give the unknown ends in a premise such as `for all x: a <= f(x) <= b` those of the range of `f`."""
    pattern = match.apply(premise)
    if not is_open(pattern):
        return match
    if pattern.op in ("all", "almost_surely"):
        x, inner = context.fixing(event := pattern.operands[-1], pattern)
        for sure in context.facts("almost_surely") if pattern.op != "all" else ():
            if sure.conclusion.operands[0] is pattern.operands[0]:
                inner = inner.assuming(sure.conclusion.operands[1](x))
        return _within_range(event(x), match, varying | since(inner, context), inner)
    if pattern.op == "implies" and not is_open(guard := pattern.operands[0]):
        return _within_range(pattern.operands[1], match, varying, context.assuming(guard))
    if pattern.op == "and":
        return reduce(lambda m, part: _within_range(part, m, varying, context), pattern.operands, match)
    for place in (0, 1) if pattern.op == "le" and varying else ():
        end, term = pattern.operands[place], pattern.operands[1 - place]
        indices = [x for x in varying if x in end.operands]
        if (
            isinstance(end.head, Var)
            and is_flexible(end)
            and not is_open(term)
            and indices == [*end.operands]
        ):
            value = range_of(term, varying.difference(indices), context.aside())[place]
            return match.binding(end.head.name, lambdas(indices, value)) if value else match
    return match


def _by_ranges(rule: Rule, beam: list[Candidate], context: Context) -> list[Candidate]:
    grown = list(beam)
    for candidate in beam[:MAX_RANGED]:
        match = candidate.match
        for premise in rule.premises if candidate.score else ():
            match = _within_range(premise, match, frozenset(), context)
        if match is not candidate.match:
            grown.append(Candidate(match, candidate.score + 0.05, candidate.covered))
    return _best(grown)


def is_telling(term: Term) -> bool:
    """Whether a match with this part of a pattern is more than chance."""
    return bool(term.operands) and term.op not in CONNECTIVES | ARITHMETIC | {"int"}


def _completions(
    rule: Rule, match: Match, context: Context, targets: Targets, by_name: bool
) -> Iterator[Match]:
    """Give each remaining variable its namesake, or else whatever is at hand of its sort."""
    unbound = _unbound(rule, match)
    if not unbound:
        yield match
        return
    for variable in unbound if by_name else ():
        namesake = context.names.get(variable.name.removeprefix(SCHEMATIC))
        if namesake is not None and (named := match.with_sort(variable.sort, namesake.sort)):
            yield from _completions(rule, named.binding(variable.name, namesake), context, targets, by_name)
            return
    sort = sort_under(match, unbound[0])
    at_hand: list[Term] = [
        *reversed(context.locals),
        *(witness for _, witness in reversed(context.witnesses)),
    ]
    if sort is REAL:
        indices = [fact.operands[0] for fact in reversed(context.known) if fact.op == "int"]
        at_hand = [*reversed(context.locals), *indices * bool(context.mode.reach)]
    elif sort is not PROP:
        at_hand += [*targets.terms, *ordered(v for v in context.names.values() if isinstance(v, Var))]
    for value in dict.fromkeys(term for term in at_hand if term.sort is sort):
        yield from _completions(rule, match.binding(unbound[0].name, value), context, targets, by_name)


def candidates(rule: Rule, targets: Targets, context: Context, cited: bool) -> list[tuple[Rule, Candidate]]:
    """Instances of a rule, the likeliest first. One that is not cited must match exactly."""
    if cited and not rule.variables:
        return [(rule, Candidate(EMPTY))]
    if not cited and not any(targets.like(trigger) for trigger in rule.triggers):
        return []
    matcher = context.search.trail.matchers.setdefault(rule.source, Matcher())
    beam = _by_triggers(rule, targets, matcher, MAX_FLAWS if cited else 0)
    beam = [candidate for candidate in beam if candidate.score or cited]
    if cited or any(_unbound(rule, candidate.match) for candidate in beam):
        beam = _by_premises(rule, beam, context, matcher)
    context.search.spend(matcher.work())
    return _instances(rule, _by_ranges(rule, beam, context) if cited else beam, targets, context, cited)


def completions(rule: Rule, match: Match, context: Context) -> list[Rule]:
    """The instances of a rule that extend a match of its conclusion."""
    beam = [Candidate(match, 1.0)]
    if _unbound(rule, match):
        beam = _by_ranges(rule, _by_premises(rule, beam, context, Matcher()), context)
    targets = Targets([match.apply(rule.conclusion)])
    return [instance for instance, _ in _instances(rule, beam, targets, context, False)]


def _instances(
    rule: Rule, beam: list[Candidate], targets: Targets, context: Context, cited: bool
) -> list[tuple[Rule, Candidate]]:
    found: dict[Term, tuple[Rule, Candidate]] = {}
    for candidate in beam:
        for match in islice(_completions(rule, candidate.match, context, targets, cited), MAX_GUESSES):
            instance = rule.instance(match.sorts, match.substitution())
            if not is_open(instance.theorem.conclusion):
                found.setdefault(instance.theorem.conclusion, (instance, candidate))
    return list(found.values())[: MAX_INSTANCES if cited else 3 * MAX_INSTANCES]
