"""`induction n, generalising F`, followed by `case 0:` and `case n + 1:`."""

from collections.abc import Sequence
from dataclasses import replace

from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, implication
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term, Var, lam, substitute
from pacsym.language.elaborator import elaborate
from pacsym.logic import derived
from pacsym.logic.lemmas import instance
from pacsym.logic.notation import foralls, is_nat
from pacsym.syntax.trees import Line, Node
from pacsym.tactics.context import Context

from .blocks import Blocks
from .state import Goal, State


def _variable(name: Node, state: State) -> Var:
    variable = elaborate(name, state.scope)
    if not isinstance(variable, Var) or variable.name != name.text:
        raise InputError(
            f"`{name.text}` is not a variable", name.position, "Induction is on a variable of the statement."
        )
    return variable


def _without(varying: set[Var], state: State) -> tuple[Context, State]:
    """An empty context, and the state with only those facts that do not depend on the variables."""

    def is_fixed(theorem: Theorem) -> bool:
        return all(formula.free.isdisjoint(varying) for formula in (theorem.conclusion, *theorem.hypotheses))

    old = state.context
    empty = Context(old.search, old.names, variables=old.variables, locals=old.locals)
    labels = {label: fact for label, fact in state.labels.items() if is_fixed(fact.theorem)}
    assumptions = tuple(formula for formula in state.assumptions if formula.free.isdisjoint(varying))
    return empty, State(
        state.scope, empty.knowing(*filter(is_fixed, old.known.values())), labels, assumptions
    )


def induction(script: Blocks, line: Line, cases: Sequence[Line], state: State, goal: Goal) -> Theorem:
    n = _variable(Node("name", line.label, (), line.position), state)
    general = [_variable(name, state) for name in line.nodes]
    written = {elaborate(case.nodes[0], state.scope): case for case in cases if case.kind == "case"}
    principle = state.context.search.lemmas("nat_induction")
    if (
        n.sort is not ONE.sort
        or not principle
        or len(written) != len(cases)
        or not set(written) <= {ZERO, add(n, ONE)}
    ):
        remedy = f"Follow it with `case 0:` and `case {n.name} + 1:`, and nothing else."
        raise InputError("this is not an induction on a number", line.position, remedy)
    varying = {n, *general}
    carried = [
        formula for formula in dict.fromkeys(state.assumptions) if not formula.free.isdisjoint(varying)
    ]
    claim = lam(n, foralls(general, implication(carried, goal.term)))
    empty, fixed = _without(varying, state)

    def prove_at(value: Term, inner: State) -> Theorem:
        premises = [substitute(formula, {n: value}) for formula in carried]
        for premise in premises:
            inner = inner.assuming(premise)
        for label, fact in state.labels.items():
            again = derived.assemble(substitute(fact.theorem.conclusion, {n: value}), inner.context.known.get)
            inner = (
                inner.labelling(label, again, fact.names) if again and label not in inner.labels else inner
            )
        case = written.get(value, replace(line, body=()))
        theorem = script.block(case.body, inner, replace(goal, term=substitute(goal.term, {n: value})), case)
        return derived.generalise_all(
            general, derived.discharge_all(premises, inner.context.leave(theorem, start(value).context))
        )

    def start(value: Term) -> State:
        if value is ZERO:
            names, marked = (
                {name: substitute(term, {n: ZERO}) for name, term in terms.items()}
                for terms in (state.scope.locals, state.scope.marked)
            )
            return fixed.in_scope(replace(state.scope, locals=names, marked=marked))
        return stepping

    stepping = fixed.assuming(is_nat(n)).assuming(claim(n))
    stepping = stepping.labelling(
        "hypothesis", rules.assume(claim(n)), tuple(variable.name for variable in general)
    )
    base = prove_at(ZERO, start(ZERO))
    step = stepping.context.leave(prove_at(add(n, ONE), stepping), fixed.context)
    step = rules.generalise(n, derived.discharge_all([is_nat(n), claim(n)], step))
    theorem = rules.specialise(derived.apply_rule(instance(principle, A=claim), base, step), n)
    theorem = rules.modus_ponens(theorem, script.quietly(line, is_nat(n), state))
    for variable in general:
        theorem = rules.specialise(theorem, variable)
    return fixed.context.leave(derived.apply_rule(theorem, *map(rules.assume, carried)), empty)
