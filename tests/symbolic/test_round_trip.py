"""The whole library goes to SymPy and back, and the kernel confirms that each statement keeps its meaning."""

from pacsym.checking.notebooks import NOWHERE, as_text
from pacsym.inequalities import library
from pacsym.kernel import rules
from pacsym.kernel.formulas import conjunction, eq
from pacsym.kernel.sorts import match_sort
from pacsym.kernel.terms import Num, substitute_sorts
from pacsym.language import arithmetic
from pacsym.language.claims.expressions import formula_to_sympy
from pacsym.logic import derived
from pacsym.logic.notation import SUMMAND, conjuncts
from pacsym.proofs import search_for
from pacsym.tactics.context import Context
from pacsym.tactics.steps import Reasons, prove_step


def returned(result):
    """Its hypotheses and its claim. It comes back at the most general sorts, of which its own are a case."""
    text = as_text(formula_to_sympy(result.premises, result.claim, result), sources=library.sources())
    module, errors = library.sources().read(NOWHERE, text)
    assert not errors, text
    (back,), own, sorts = module.results, {x.name: x for x in result.statement.free}, {}
    assert all(match_sort(x.sort, own[x.name].sort, sorts) for x in back.statement.free)
    return [substitute_sorts(term, sorts) for term in (conjunction(back.premises), back.claim)]


def folded(term):
    """That it equals itself with arithmetic on numerals carried out, as the reader does."""

    def step(part):
        if part.op in ("add", "mul") and all(isinstance(x, Num) for x in part.operands):
            return rules.smt([], eq(part, getattr(arithmetic, part.op)(*part.operands)))
        return derived.unfold(part) if part.op == SUMMAND.name else None

    equation = derived.rewrite(term, step, term.free)
    return (
        derived.transitivity(equation, folded(equation.conclusion.operands[1]))
        if equation
        else rules.reflexivity(term)
    )


def follows(goal, facts, result):
    if {*conjuncts(goal)} <= {part for fact in facts for part in conjuncts(fact)}:
        return derived.assemble(goal, rules.assume) is not None or not conjuncts(goal)
    goal, *facts = (folded(term).conclusion.operands[1] for term in (goal, *facts))
    context = Context(search_for(result), result.scope.locals, variables=conjunction([goal, *facts]).free)
    return (
        prove_step(goal, Reasons(), context.granting([p for f in facts for p in conjuncts(f)], goal))
        is not None
    )


def test_each_statement_returns_with_its_meaning():
    results = [result for result in library.sources().everything() if result.kind != "axiom"]
    assert len(results) > 700
    for result in results:
        given, (hypotheses, claim) = conjunction(result.premises), returned(result)
        assert follows(hypotheses, [given], result) and follows(given, [hypotheses], result), result.name
        assert follows(claim, [given, result.claim], result), result.name
        assert follows(result.claim, [given, claim], result), result.name
