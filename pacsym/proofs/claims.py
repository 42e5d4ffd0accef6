"""Lines that claim something: a formula, a chain, or the goal of a block."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from pacsym.errors import InputError, crash_report
from pacsym.kernel import rules
from pacsym.kernel.formulas import TRUE, conjunction, implication
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, REAL, Refused, Sort
from pacsym.kernel.terms import Term, var
from pacsym.language.elaborator import elaborate, marked
from pacsym.language.formula_reader import RELATIONS
from pacsym.language.marks import is_marked, plain
from pacsym.language.provisos import CLAIMED, provisos
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Abandoned, Context
from pacsym.tactics.steps import Reasons, carrying, meet_obligations, prove_step

from .citations import read_reasons
from .diagnosis import culprit, diagnose
from .ledger import GAP, Unsound, basis_of
from .state import State
from .steps import Failure, Step

_NO_REASONS = Reasons()


def stopped(goal: Term, error: Exception) -> Failure:
    """What a search that raised has found. Bad input, and the end of patience, are passed on."""
    if isinstance(error, InputError | Abandoned | Unsound):
        raise error
    expected = isinstance(error, Refused | RecursionError)
    return Failure("open", goal, detail=f"The search stopped: {error}." if expected else crash_report(error))


def _begin_step(claims: Sequence[Term], context: Context) -> None:
    """A fact that rests on a failed step may be false, and so counts among the assumptions."""
    granted = (f for f, fact in context.known.items() if any(p.name == GAP for p in fact.basis))
    context.search.begin_step(context.hypotheses.union(granted), conjunction(claims))


class Claims:
    """Proves claims, and keeps the record of each."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.steps: list[Step] = []

    def reasons(self, line: Line, state: State) -> Reasons:
        return read_reasons(line.reasons, state, self.result.visible)

    def record(
        self, line: Line, claim: Term, theorem: Theorem, state: State, failure: Failure | None = None
    ) -> None:
        found = frozenset() if failure else self._found(line, theorem, state.context)
        self.steps.append(
            Step(
                line,
                claim,
                theorem.conclusion,
                state.assumptions,
                state.scope.locals,
                theorem,
                failure,
                found,
            )
        )

    def _found(self, line: Line, theorem: Theorem, context: Context) -> frozenset[str]:
        """What the general methods looked up for this step, and the titled results that they applied."""
        retrieved, context.search.retrieved = context.search.retrieved, None
        if retrieved is None:
            return frozenset()
        earlier = {postulate.name for fact in context.known.values() for postulate in fact.basis}
        used = (self.result.visible[name] for name in basis_of(theorem, self.result).cited)
        own = [
            r for r in used if r.name in retrieved or (r.title and r.kind != "axiom" and r.key not in earlier)
        ]
        return frozenset(r.key for r in own if all(reason.text != r.name for reason in line.reasons))

    def _defined(self, claims: Sequence[tuple[Term, Reasons]], state: State) -> tuple[State, list[Term]]:
        """The state in which the claims' terms have values, and the obligations that had to be granted."""
        obligations = [condition for claim, _ in claims for condition in state.scope.conditions(claim)]
        _begin_step([claim for claim, _ in claims], state.context)
        try:
            context, unmet = meet_obligations(obligations, claims, state.context)
        except Exception as error:
            stopped(TRUE, error)
            context, unmet = state.context, obligations
        return replace(
            state, context=context.knowing(*(rules.postulate(GAP, formula) for formula in unmet))
        ), unmet

    def _prove(
        self, line: Line, claim: Term, goal: Term, reasons: Reasons, state: State, unmet: list[Term]
    ) -> Theorem:
        _begin_step([goal], state.context)
        missing = [condition for condition in state.scope.conditions(claim) if condition in unmet]
        failure = (
            Failure("undefined", culprit(missing[0], state.context.forgetting(unmet))) if missing else None
        )
        unmet[:] = [condition for condition in unmet if condition not in missing]
        theorem = None
        try:
            theorem = None if failure else prove_step(goal, reasons, state.context)
            if theorem is None and not state.context.search.patience:
                failure = failure or diagnose(goal, reasons, state.context, state.scope)
        except Exception as error:
            failure = stopped(goal, error)
        if theorem is None and state.context.search.patience:
            raise Abandoned
        theorem = theorem or rules.postulate(GAP, goal)
        self.record(line, claim, theorem, state, failure)
        return theorem

    def claim(self, line: Line, claim: Term, reasons: Reasons, state: State) -> tuple[State, Theorem]:
        """A formula as the author wrote it, with its definedness."""
        state, unmet = self._defined([(claim, reasons)], state)
        return state, self._prove(line, claim, state.scope.asserted(claim), reasons, state, unmet)

    def goal(self, line: Line, goal: Term, reasons: Reasons, state: State) -> Theorem:
        """A formula that already says that its terms have values."""
        if state.last is not None:
            reasons = replace(reasons, facts=(*reasons.facts, state.last))
        return self._prove(line, goal, goal, reasons, state, [])

    def has_value(self, line: Line, formula: Term, state: State, reasons: Reasons = _NO_REASONS) -> Theorem:
        """A theorem that rests on all that it took to show that the formula has a value, or on a gap."""
        inner, unmet = self._defined([(formula, reasons)], state)
        if unmet:
            gap = rules.postulate(GAP, conjunction(unmet))
            self.record(line, formula, gap, state, Failure("undefined", unmet[0]))
            return gap
        proofs = filter(None, map(inner.context.known.get, state.scope.conditions(formula)))
        doubtful = [proof for proof in proofs if self._rests_on_own_results(proof)]
        return reduce(
            carrying, (derived.discharge_all([*p.hypotheses], p) for p in doubtful), derived.truth()
        )

    def _rests_on_own_results(self, theorem: Theorem) -> bool:
        """An author's own `[fact]` may be false. The library's would only lengthen the list of axioms."""
        return not all(self.result.visible[name].in_library for name in basis_of(theorem, self.result).cited)

    def claimed(self, line: Line, node: Node, state: State, sort: Sort | None = PROP) -> Term:
        """A line's formula, or a side of its chain. The line fails if it assumes what it does not say."""
        term = marked(node, state.scope, sort)
        self.require_provisos(line, term, state)
        return plain(term)

    def require_provisos(self, line: Line, formula: Term, state: State) -> None:
        known = state.context.known
        for probe in provisos(formula, state.scope, CLAIMED, known, domains=False).probes:
            self.has_value(line, probe, state, self.reasons(line, state))

    def chain(self, head: Line, state: State) -> tuple[State, Theorem]:
        """`a <= b`, `<= c`, ...: each link with its own reasons, then the first term against the last."""
        node, lines = head.nodes[0], list(head.body)
        if node.kind == "compare":
            sides, relations = list(node.children), node.text.split()
            lines[:0] = [head] * len(relations)
        elif head.reasons:
            raise InputError(
                "this line has reasons but claims nothing", head.position, "Put them after the first link."
            )
        else:
            sides, relations = [node], []
        sides += [link.nodes[0] for link in head.body]
        relations += [link.label for link in head.body]
        first = self.claimed(lines[0], sides[0], state, None if set(relations) == {"="} else REAL)
        terms = [
            first,
            *(self.claimed(*pair, state, first.sort) for pair in zip(lines, sides[1:], strict=True)),
        ]
        overall = _overall(relations, head)
        if first.sort.kind == "function" and any(is_marked(marked(side, state.scope)) for side in sides):
            return self._on_domains(sides, lines, state)
        links = [
            (RELATIONS[r](a, b), self.reasons(line, state))
            for r, a, b, line in zip(relations, terms, terms[1:], lines, strict=False)
        ]
        state, unmet = self._defined(links, state)
        proofs = [
            self._prove(line, link, link, why, state, unmet)
            for line, (link, why) in zip(lines, links, strict=True)
        ]
        holes = [var(f"?{place}", first.sort) for place in range(len(terms))]
        pattern = implication(
            (RELATIONS[r](a, b) for r, a, b in zip(relations, holes, holes[1:], strict=False)),
            RELATIONS[overall](holes[0], holes[-1]),
        )
        joined = derived.apply_rule(
            rules.instantiate(derived.schema(pattern), dict(zip(holes, terms, strict=True))), *proofs
        )
        defined = [
            state.context.known.get(condition) for condition in state.scope.conditions(joined.conclusion)
        ]
        return state, reduce(
            lambda rest, fact: derived.conjoin(fact, rest), filter(None, reversed(defined)), joined
        )

    def _on_domains(self, sides: list[Node], lines: list[Line], state: State) -> tuple[State, Theorem]:
        """A chain of functions that are equal only where they have values."""
        for line, pair in zip((*lines, lines[-1]), (*pairwise(sides), (sides[0], sides[-1])), strict=True):
            equation = self.formula(Node("compare", "=", pair, line.position), state)
            state, theorem = self.claim(line, equation, self.reasons(line, state), state)
            state = state.knowing(theorem)
        return state, theorem

    def formula(self, node: Node, state: State) -> Term:
        return elaborate(node, state.scope, PROP)


def _overall(relations: Sequence[str], head: Line) -> str:
    directions = {relation[0] for relation in relations} - {"="}
    if len(directions) > 1 or "!" in directions:
        raise InputError(
            "the links of this chain do not point one way", head.position, "Split it into two chains."
        )
    if not directions:
        return "="
    (direction,) = directions
    return direction if direction in relations else direction + "="
