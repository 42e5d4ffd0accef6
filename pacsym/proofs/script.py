"""The structure of a proof: blocks, cases, events and induction.

A block that ends its proof takes over the goal. Any other block yields its last claim, under
what the block fixed or supposed.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, TRUE, conjunction, implies, not_, or_
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import PROP, Refused, Sort
from pacsym.kernel.terms import Term, Var, var
from pacsym.language.elaborator import Elaborator, abbreviation, marked
from pacsym.language.marks import plain, read_as
from pacsym.language.statements import Result
from pacsym.language.term_reader import Names
from pacsym.logic import derived
from pacsym.logic.notation import conjuncts, foralls, unfolded
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Context, Search
from pacsym.tactics.steps import carrying

from .blocks import Blocks
from .citations import search_for
from .claims import Waiting
from .induction import induction
from .ledger import GAP
from .links import all_links
from .on_events import is_random, names_of, on_events
from .state import DRAW, Goal, State, drawn_name, leading_names, yielded_names
from .steps import Attempt
from .tasks import Solver, stopped
from .vacuity import is_vacuous
from .well_formed import well_formed


def _main(formula: Term) -> Term:
    """What a formula concludes, past its conditions and guards."""
    last = (conjuncts(formula) or (formula,))[-1]
    return _main(last.operands[1]) if last.op == "implies" else last


def _is_universal(formula: Term) -> bool:
    main = _main(formula)
    opaque = main.op in ("exists", "almost_surely", "with_probability")
    return main.op == "all" or (not opaque and (body := unfolded(main)) is not None and _is_universal(body))


def _names(binders: Node | None) -> list[Node]:
    return [binder for binder in binders.children if binder.kind == "binder"] if binders else []


class Script(Blocks):
    def block(self, lines: Sequence[Line], state: State, goal: Goal | None, closing: Line) -> Theorem:
        outer, state = state.context, replace(state, last=None)
        lines = [line for line in lines if line.kind not in ("prose", "qed")]
        for place, line in enumerate(lines):
            try:
                if goal and (theorem := self._takes_over(lines[place:], state, goal, closing)):
                    break
                state = self._line(line, state)
            except Exception as error:
                if goal is None:
                    raise
                failure, theorem = stopped(goal.term, error), rules.postulate(GAP, goal.term)
                self.record(line, goal.term, theorem, state, failure)
                break
        else:
            theorem = self.goal(closing, goal.term, state, cites=False) if goal else state.last
        if theorem is None:
            raise InputError("this block claims nothing", closing.position, "Indent its steps under it.")
        try:
            return state.context.leave(theorem, outer)
        except Refused:
            cause = "the last claim of this block mentions something that was obtained inside it"
            raise InputError(cause, closing.position, "End the block with a claim that does not.") from None

    def _takes_over(self, rest: Sequence[Line], state: State, goal: Goal, closing: Line) -> Theorem | None:
        line = rest[0]
        if line.kind == "induction":
            return induction(self, line, rest[1:], state, goal)
        if all(other.kind == "case" for other in rest):
            return self._cases(rest, state, goal)
        if len(rest) > 1:
            return None
        if line.kind == "conclude":
            return self.goal(line, goal.term, state)
        if is_random(line):
            fits = _main(goal.term).op in ("almost_surely", "with_probability")
            inside = partial(on_events, self, line)
            return self.introduce(line, [], state, goal, inside) if fits else None
        if line.kind == "suppose" or (line.kind == "fix" and _is_universal(goal.term)):
            return self.fix(line, line.nodes[0] if line.kind == "fix" else None, state, goal)
        return None

    def introduce(
        self, line: Line, names: list[Node], state: State, goal: Goal, then: Callable[[State, Goal], Theorem]
    ) -> Theorem:
        """Go inside the goal's guards and as many quantifiers as there are names. `then` proves the rest."""
        term, parts = goal.term, conjuncts(goal.term)

        def inside(formula: Term, inner: State, rest: list[Node] = names) -> Theorem:
            return inner.context.leave(
                self.introduce(line, rest, inner, replace(goal, term=formula), then), state.context
            )

        if len(parts) > 1 and (names or parts[-1].op in ("implies", "almost_surely", "with_probability")):
            inner, proofs = state, {}
            for part in parts[:-1]:
                proofs[part] = inner.context.known.get(part) or self.quietly(line, part, inner)
                inner = inner.knowing(proofs[part])
            proofs[parts[-1]] = self.introduce(line, names, inner, replace(goal, term=parts[-1]), then)
            return inner.context.leave(derived.assemble(term, proofs.get) or proofs[parts[-1]], state.context)
        if term.op == "implies":
            return rules.discharge(
                term.operands[0], inside(term.operands[1], state.assuming(term.operands[0]))
            )
        if not names:
            return then(state, goal)
        if term.op == "all":
            x = var(names[0].text, term.operands[0].sort.args[0])
            return rules.generalise(x, inside(term.operands[0](x), state.fixing(names[0], x), names[1:]))
        if not _is_universal(term):
            raise InputError(
                f"the goal has no `for all` left for `{names[0].text}`", names[0].position, "Remove it."
            )
        equation = derived.unfold(term)
        return derived.convert(derived.symmetry(equation), inside(equation.conclusion.operands[1], state))

    def _guard(
        self, line: Line, binders: Node | None, state: State, sorts: Sequence[Sort] = ()
    ) -> tuple[list[Var], Term]:
        """The variables that a block fixes, and what it supposes, with its marks."""
        if binders is None:
            return [], marked(line.nodes[0], state.scope, PROP) if line.kind == "suppose" else TRUE
        reader = Elaborator(state.scope)
        bindings, names, guard = reader.binders(binders, {}, sorts, free=True)
        if not sorts:
            _infer_sorts(reader, names, line.body)
        return [binding.build() for binding in bindings], guard()

    def _require_no_more(self, line: Line, variables: Sequence[Var], guard: Term, state: State) -> None:
        """The line fails if its block would suppose what it does not say."""
        guard = guard if line.kind == "case" else read_as(state.scope.absorbed(plain(guard)), guard)
        self.require_provisos(line, foralls(variables, implies(guard, TRUE)), state)

    def fix(self, line: Line, binders: Node | None, state: State, goal: Goal | None) -> Theorem:
        names = _names(binders)
        if goal is not None:

            def then(inner: State, rest: Goal) -> Theorem:
                _, guard = self._guard(
                    line, binders, inner, [inner.scope.locals[name.text].sort for name in names]
                )
                guard = inner.scope.absorbed(plain(guard))
                if line.kind == "suppose" and rest.term is not_(guard):
                    body = self.block(line.body, inner.assuming(guard, line.label), Goal(FALSE), line)
                    return derived.refute(guard, body)
                granted = self.quietly(line, guard, inner)
                knowing = inner.knowing(granted).labelling(
                    line.label, granted, leading_names(line.nodes[0] if line.label else None)
                )
                return knowing.context.leave(self.block(line.body, knowing, rest, line), inner.context)

            return self.introduce(line, names, state, goal, then)
        variables, guard = self._guard(line, binders, state)
        self._require_no_more(line, variables, guard, state)
        guard = state.scope.absorbed(plain(guard))
        inner = reduce(lambda so_far, pair: so_far.fixing(*pair), zip(names, variables, strict=True), state)
        inner = inner.assuming(guard, line.label, line.nodes[0] if line.label else None)
        theorem = inner.context.leave(self.block(line.body, inner, None, line), state.context)
        return derived.generalise_all(
            variables, theorem if guard is TRUE else rules.discharge(guard, theorem)
        )

    def _cases(self, lines: Sequence[Line], state: State, goal: Goal) -> Theorem:
        conditions: list[Term] = []
        branches = []
        for line in lines:
            if line.nodes[0] == Node("name", "otherwise"):
                conditions.append(conjunction(map(not_, conditions)))
            else:
                self._require_no_more(line, [], condition := marked(line.nodes[0], state.scope, PROP), state)
                conditions.append(plain(condition))
            inner = state.assuming(conditions[-1], line.label, line.nodes[0])
            theorem = inner.context.leave(self.block(line.body, inner, goal, line), state.context)
            branches.append(rules.discharge(conditions[-1], theorem))
        exhaustive = self.quietly(lines[-1], reduce(or_, conditions), state)
        return derived.eliminate(exhaustive, branches)

    def _line(self, line: Line, state: State) -> State:
        if line.kind == "let":
            return state.naming(
                Node("name", line.label, (), line.position),
                abbreviation(line.nodes[0], line.nodes[1], state.scope),
            )
        if line.kind == "obtain":
            return self._obtain(line, state)
        if line.kind in ("conclude", "induction"):
            raise InputError(
                f"`{line.kind}` must end a block that has a goal",
                line.position,
                "State the goal with `have`.",
            )
        if line.kind != "have":
            return state.knowing(self._yielding(line, state))
        if not line.nodes:
            (inner,) = line.body
            theorem = self._yielding(inner, state)
            return state.knowing(theorem).labelling(line.label, theorem, self._yielded(inner, state))
        if line.body and line.body[0].kind == "link":
            state, theorem = self.chain(line, state)
        elif line.body:
            goal = Goal(state.scope.asserted(self.claimed(line, line.nodes[0], state)), line.nodes[0])
            theorem = self.block(line.body, state, goal, line)
        else:
            state, theorem = self.claim(line, self.claimed(line, line.nodes[0], state), state)
        return state.knowing(theorem).labelling(line.label, theorem, leading_names(line.nodes[0]))

    def _yielded(self, line: Line, state: State) -> tuple[str, ...]:
        """A block on events that does not name its draw keeps the name that they give it."""
        events = (names_of(citation.text, state, self.result) for citation in line.reasons)
        draw = DRAW + next(filter(None, map(drawn_name, events)), "")
        return tuple(draw if name == DRAW else name for name in yielded_names(line))

    def _yielding(self, line: Line, state: State) -> Theorem:
        if is_random(line):
            return on_events(self, line, state, None)
        return self.fix(line, line.nodes[0] if line.kind == "fix" else None, state, None)

    def _obtain(self, line: Line, state: State) -> State:
        claim = self.formula(Node("exists", "", line.nodes, line.position), state)
        theorem = self.goal(line, claim, replace(state, last=None))
        for name in _names(line.nodes[0]):
            predicate = theorem.conclusion.operands[0]
            witness = var(name.text, predicate.sort.args[0])
            state = replace(state, context=state.context.obtaining(theorem, witness)).naming(name, witness)
            theorem = rules.assume(predicate(witness))
        return replace(state.assuming(theorem.conclusion, line.label, line.nodes[1]), last=theorem)


def _infer_sorts(reader: Elaborator, names: Names, lines: Sequence[Line]) -> None:
    """Learn the sorts of a block's variables from how its lines use them, as far as those can be read yet."""
    for line in (inner for outer in lines for inner in outer.walk()):
        nodes = [Node("lambda", "", line.nodes)] if line.kind == "let" else line.nodes
        for node in nodes if line.kind in ("have", "link", "let", "case", "suppose") else ():
            try:
                sort, _ = reader.read(node, names)
            except InputError:
                continue  # It is reported when the line's turn comes.
            if line.kind == "let":
                names = {**names, line.label: reader.variable(line.label, sort)}


def attempt(result: Result, search: Search | None = None, solver: Solver | None = None) -> Attempt:
    """Check one result against the statements of those before it."""
    return _run(Script(result, solver or Solver()), search or search_for(result))


def outline(result: Result, search: Search, solver: Solver) -> tuple[Attempt, list[Waiting]]:
    """The same with every step granted, and for each step what it takes to settle it. Any order will do."""
    granted = _run(script := Script(result, solver, defers=True), search)
    return granted, [script.waiting.get(place, Waiting(step)) for place, step in enumerate(script.steps)]


def has_outline(result: Result) -> bool:
    """What an induction keeps of earlier steps depends on how they were proved."""
    steps = list(result.proof.walk()) if result.proof else []
    first = next((place for place, line in enumerate(steps) if line.kind in ("have", "obtain")), len(steps))
    return all(line.kind != "induction" for line in steps[first:])


def _run(script: Script, search: Search) -> Attempt:
    result = script.result
    start = Context(
        search,
        result.scope.locals,
        variables=frozenset(v for v in result.scope.locals.values() if isinstance(v, Var)),
    )
    state = State(result.scope, start)
    for hypothesis in result.hypotheses:
        state = state.assuming(hypothesis.term)
    for line in dict.fromkeys(hypothesis.line for hypothesis in result.hypotheses if hypothesis.line.label):
        own = [hypothesis for hypothesis in result.hypotheses if hypothesis.line is line]
        fact = reduce(derived.conjoin, [rules.assume(hypothesis.term) for hypothesis in own])
        state = state.labelling(line.label, fact, leading_names(own[-1].node))
    goal = Goal(result.conclusion, result.show.nodes[0])
    defined, sure = well_formed(script, State(result.scope, start), state)
    if result.proof and result.root:
        theorem = all_links(script, result.proof, state)
    elif result.proof:
        theorem = script.block(result.proof.body, state, goal, result.proof.body[-1])
    else:
        inner, proved = script.claim(result.show, result.claim, state)
        parts = {part.conclusion: part for part in derived.split(proved)}
        whole = derived.assemble(goal.term, parts.get) or script.quietly(
            result.show, goal.term, inner := inner.knowing(proved)
        )
        theorem = inner.context.leave(whole, state.context)
    theorem = derived.discharge_all(result.premises, state.context.leave(carrying(theorem, defined), start))
    steps = tuple(step for step in script.steps if step.failure or not step.is_quiet)
    search.begin_step()
    return Attempt(result, theorem, steps, is_vacuous(sure, result, search))
