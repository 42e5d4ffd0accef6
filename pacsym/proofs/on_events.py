"""`on good, ok:` and `fix S ~ D^n:`, the blocks that reason at a random point."""

from dataclasses import replace
from functools import partial

from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.formulas import le
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, var
from pacsym.language.elaborator import elaborate
from pacsym.language.statements import Result
from pacsym.language.visibility import find
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts
from pacsym.syntax.trees import Line, Node
from pacsym.tactics import events
from pacsym.tactics.context import Context
from pacsym.tactics.instances import with_citations
from pacsym.tactics.normal import normal
from pacsym.tactics.steps import LATER_WORK, Reasons

from .blocks import Blocks
from .diagnosis import diagnose
from .ledger import GAP
from .order_of_choice import wrong_order
from .state import Goal, State, around_draw, drawn_name, leading_names
from .steps import Failure

_EVENTS = ("with_probability", "almost_surely")


def _drawn(line: Line) -> Node | None:
    """The binder `S ~ D^n`, if the line's variables begin with one."""
    first = line.nodes[0].children[0] if line.kind in ("on", "fix") and line.nodes else None
    return first if first and first.children and first.children[0].kind == "drawn" else None


def is_random(line: Line) -> bool:
    return line.kind == "on" or _drawn(line) is not None


def _cited_events(reasons: Reasons, goal: Term | None, context: Context) -> tuple[Context, list[Theorem]]:
    """The facts about events that are cited, with one instance of each cited theorem."""
    found = [fact for fact in reasons.facts if fact.conclusion.op in _EVENTS]
    for rule in reasons.rules:
        if conjuncts(rule.conclusion)[-1].op in _EVENTS:
            helpers = tuple(
                other for other in reasons.rules if conjuncts(other.conclusion)[-1].op not in _EVENTS
            )
            inner = replace(reasons, rules=(rule, *helpers)).applied(context)
            after = (
                context.search.within(LATER_WORK, partial(with_citations, [goal or rule.conclusion], inner))
                or inner
            )
            new = [
                f for f in after.focus if f not in inner.focus and f.op == conjuncts(rule.conclusion)[-1].op
            ]
            found += [after.known[formula] for formula in new[:1]]
            context = after.aside()
    return context, found


def on_events(script: Blocks, line: Line, state: State, goal: Goal | None) -> Theorem:
    search, reasons, binder = state.context.search, script.reasons(line, state), _drawn(line)
    search.begin_step()
    context, cited = _cited_events(reasons, goal.term if goal else None, state.context)
    sources = {rule.source for rule in reasons.rules if conjuncts(rule.conclusion)[-1].op in _EVENTS}
    if goal and not sources <= search.trail.applied:
        gap = rules.postulate(GAP, goal.term)
        script.record(line, goal.term, gap, state, diagnose(goal.term, reasons, state.context, state.scope))
        return gap
    misordered, first = goal and wrong_order(goal.term, reasons, state.context), len(script.steps)
    if line.kind == "on" and not cited:
        remedy = "Cite what holds `with probability ...` or `a.s.`."
        raise InputError("nothing here is known to be an event", line.position, remedy)
    about = goal.term if goal else cited[0].conclusion if cited else None
    drawn = [elaborate(binder.children[0].children[0], state.scope)] if binder else []
    distribution = about.operands[0] if about else drawn[0]
    if drawn and normal(drawn[0]) is not normal(distribution):
        raise InputError(
            "this is not the distribution that the event is about", line.position, "Name the same one."
        )
    if distribution.sort.kind != "dist":
        raise InputError("this is not a distribution", line.position, "Write `fix x ~ D:`.")
    cited_names = [names_of(citation.text, state, script.result) for citation in line.reasons]
    written = map(drawn_name, [leading_names(goal.node if goal else None), *cited_names])
    name = binder or Node("name", next(filter(None, written), "S"), (), line.position)
    binders = line.nodes[0].children[binder is not None :] if line.nodes else ()
    x = var(name.text, distribution.sort.args[0])
    named = state.naming(name, x)

    def at_point() -> Theorem | None:
        likely = [
            events.drawn_from(distribution, fact, context)
            for fact in cited
            if fact.conclusion.op == "with_probability"
        ]
        if not all(likely):
            raise InputError(
                "these events are not about one and the same draw",
                line.position,
                "Cite events of one distribution.",
            )
        event = events.intersection([fact for fact in likely if fact], context) if likely else None
        point = events.draw(distribution, x, context)
        sure = tuple(fact.conclusion.operands[1](x) for fact in point.sure)
        inner = replace(
            named,
            context=replace(point.inner, names=named.scope.locals),
            assumptions=state.assumptions + sure,
        )
        if event:
            inner = inner.assuming(event.conclusion.operands[2](x))
        for citation, fact in _at(x, line, cited, state, inner):
            inner = inner.labelling(citation, fact, around_draw(names_of(citation, state, script.result))[1])
        claim = goal and replace(goal, term=goal.term.operands[-1](x))
        rest = replace(line.nodes[0], children=binders) if binders else None
        theorem = (
            script.fix(line, rest, inner, claim) if rest else script.block(line.body, inner, claim, line)
        )
        if event is None and (goal is None or goal.term.op == "almost_surely"):
            return point.close(inner.context.leave(theorem, point.inner))
        return events.on_event(event, point, inner.context, theorem)

    theorem = search.within(float("inf"), at_point)
    if theorem is None:
        raise InputError(
            "the rules for events are not available here", line.position, "Add `use foundations`."
        )
    if misordered and line.kind == "on":
        _blame(script, first, misordered)
    if goal and theorem.conclusion is not goal.term:
        theorem = _at_level(script, line, theorem, goal.term, replace(state, context=context))
    return context.leave(theorem, state.context)


def _blame(script: Blocks, first: int, cause: Failure) -> None:
    """The first step that failed on the event did so because this is the wrong event."""
    for place, step in enumerate(script.steps[first:], first):
        if step.failure:
            script.steps[place] = replace(step, failure=cause)
            return


def names_of(citation: str, state: State, result: Result) -> tuple[str, ...]:
    """The author's names for what a cited label or theorem binds."""
    if citation in state.labels:
        return state.labels[citation].names
    cited = find(result.visible, citation)
    return leading_names(cited.show.nodes[0]) if cited else ()


def _at(x: Term, line: Line, cited: list[Theorem], state: State, inner: State) -> list[tuple[str, Theorem]]:
    """Inside the block, the name of an event stands for what holds on it."""
    found = []
    for citation in line.reasons:
        fact = state.labels.get(citation.text)
        own = [
            event for event in cited if fact is None or event.conclusion in conjuncts(fact.theorem.conclusion)
        ]
        claims = [event.conclusion.operands[-1](x) for event in own or cited]
        proofs = [proof for claim in claims if (proof := derived.assemble(claim, inner.context.known.get))]
        if proofs and (fact or citation.text not in state.scope.constants):
            found.append(
                (citation.text, proofs[0] if len(proofs) == 1 else derived.conjoin(proofs[0], proofs[-1]))
            )
    return found


def _at_level(script: Blocks, line: Line, theorem: Theorem, goal: Term, state: State) -> Theorem:
    """The events must leave at least the probability that the goal claims."""
    if goal.op != "with_probability":
        return script.quietly(line, goal, state.knowing(theorem))
    enough = script.quietly(line, le(goal.operands[1], theorem.conclusion.operands[1]), state)
    context = state.context.knowing(enough)
    return context.search.within(
        LATER_WORK, partial(events.at_level, theorem, goal, context)
    ) or rules.postulate(GAP, goal)
