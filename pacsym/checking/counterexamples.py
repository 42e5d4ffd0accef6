"""Asks the models and the real-number search about a claim. Only confirmed cases come back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple

from pacsym import models
from pacsym.errors import InputError, did_you_mean
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Term, Var, substitute
from pacsym.language.elaborator import elaborate
from pacsym.language.readback import show_term
from pacsym.language.scope import Scope
from pacsym.language.statements import Result
from pacsym.logic.notation import real_power, subterms
from pacsym.reals import refutation
from pacsym.results import Counterexample
from pacsym.syntax.trees import Node

from .checked import Numeric
from .fingerprints import of_term
from .snapshot import digest


class Breadth(NamedTuple):
    models: int
    points: int


FULL, BRIEF = Breadth(3000, refutation.THOROUGH), Breadth(600, refutation.THOROUGH // 8)


@dataclass(frozen=True)
class Question:
    """Does the claim hold wherever the assumptions do?"""

    assumptions: Sequence[Term]
    claim: Term
    relation: str = "<="  # as the author wrote it, if the claim is one comparison
    breadth: Breadth = FULL
    background: Sequence[Term] = ()  # about other variables. A counterexample meets these too.
    domains: Mapping[Var, Term] = field(default_factory=dict)  # each function that has one, marked with it
    cautions: Sequence[Term] = ()  # These must have a value in a counterexample.

    @staticmethod
    def of(result: Result, breadth: Breadth = FULL) -> Question:
        relation, marked = relation_of(result.show.nodes[0]), result.scope.marked
        return Question(
            result.premises,
            result.claim,
            relation,
            breadth,
            background=result.background,
            domains={x: marked[x.name] for x in result.variables if x.name in marked},
            cautions=result.cautions,
        )

    def sample(self, dps: int) -> tuple[Numeric, Counterexample | None]:
        """The numeric check."""
        checked = models.check(self.assumptions, self.claim, dps)
        numeric = Numeric(checked.models, checked.dps, checked.sampled, checked.why)
        if (case := checked.disagreement) and (self.domains or self.cautions or not self.fits(case.spaces)):
            return numeric, self.search()
        return numeric, case

    def fits(self, sizes: Mapping[str, int]) -> bool:
        """Whether a case on spaces of these sizes can be extended to meet the background."""
        return not self.background or _has_model(tuple(self.background), tuple(sizes.items()))

    def search(self, condition: Term | None = None) -> Counterexample | None:
        """Look for a counterexample. If a `condition` of definedness is in doubt, look there first."""
        return self.search_near(condition) or self.search_far()

    def fingerprint(self, *more: Term | None) -> str:
        groups = self.assumptions, self.background, self.cautions, self.domains.values(), [self.claim], more
        return digest([[term and of_term(term) for term in terms] for terms in groups], self.relation)

    def search_far(self) -> Counterexample | None:
        """Among long sums, large samples and finely tuned numbers."""
        return self._ask(models.refute_by_climbing)

    def search_near(self, condition: Term | None) -> Counterexample | None:
        """Among small models, and among the real numbers."""
        if not self.fits({}):
            return None
        doubted = condition is not None
        found = self.try_model({}, doubted)
        if found is None and condition is not None:
            found = self._near_needle(condition, doubted)
        return found or self._near_needle(self.claim, doubted)

    def try_model(
        self, supplied: Mapping[Var, models.Supplied], undefined: bool = False
    ) -> Counterexample | None:
        prefer: Literal["false", "undefined"] = "undefined" if undefined else "false"
        return self._ask(partial(models.refute, supplied=supplied, prefer=prefer))

    def _ask(self, refuter: Callable[..., Counterexample | None]) -> Counterexample | None:
        claim, assumptions = substitute(self.claim, self.domains), [*self.assumptions, *self.cautions]
        refute = partial(refuter, claim=claim, relation=self.relation, tries=self.breadth.models)
        case = refute(assumptions) if self.fits({}) else None
        if case and not self.fits(case.spaces):
            case = refute([*assumptions, *self.background])
        return case

    def _near_needle(self, goal: Term, undefined: bool) -> Counterexample | None:
        """Random models miss a claim that fails only by a hair; a search among the real numbers does not."""
        numeric = [formula for formula in self.assumptions if _is_numeric(formula)]
        needle = refutation.refute(numeric, goal, self.breadth.points) if _is_numeric(goal) else None
        if needle is None:
            return None
        is_all = goal is self.claim and len(numeric) == len(self.assumptions) and not self.cautions
        if not is_all or any(term.op == "rpow" or real_power(term) for term in subterms(goal)):
            return self.try_model(needle.values, undefined)  # The other assumptions must hold there too.
        values = {
            variable.name: show_term(value).replace(" / ", "/") for variable, value in needle.values.items()
        }
        relation = goal
        while relation.op in ("and", "implies"):
            first, second = relation.operands
            relation = first if relation.op == "and" and needle.truth(first) is False else second
        outcome, compared = f"`{show_term(relation)}` fails", goal.operands[0] if goal.op == "not" else goal
        if compared.op in ("le", "lt", "eq") and compared.operands[0].sort is REAL:
            left, right = needle.decimals(*compared.operands)[:: -1 if self.relation in (">=", ">") else 1]
            outcome = f"the left side is {left} and the right side is {right}"
        take = ", ".join(f"{name} = {value}" for name, value in values.items())
        return Counterexample(f"Take {take}: {outcome}." if take else f"Here {outcome}.", values)


def _is_numeric(formula: Term) -> bool:
    return all(variable.sort is REAL for variable in formula.free)


@memo
def _has_model(formulas: tuple[Term, ...], sizes: tuple[tuple[str, int], ...]) -> bool:
    if models.has_model(formulas, dict(sizes)):
        return True
    others = [formula for formula in formulas if not _is_numeric(formula) or formula.sort_variables]
    numeric = [formula for formula in formulas if formula not in others]
    is_apart = all(one.free.isdisjoint(other.free) for one in numeric for other in others)
    return is_apart and refutation.satisfy(numeric) is not None and models.has_model(others, dict(sizes))


def relation_of(node: Node) -> str:
    return node.text if node.kind == "compare" and len(node.children) == 2 else "<="


def against_statement(
    result: Result, question: Question, condition: Term | None = None
) -> Counterexample | None:
    """The author's own cases, then small models, then learning problems, then the far search."""
    found = from_model_lines(result, question) or question.search_near(condition)
    if not found and not question.cautions and question.fits({}):
        from pacsym.learning import refuting  # It loads NumPy, which most proofs do without.

        found = refuting.refute(result)
    return found or question.search_far()


def from_model_lines(result: Result, question: Question) -> Counterexample | None:
    """Try each case that the author wrote down."""
    variables = {variable.name: variable for variable in result.variables}
    scope = replace(result.scope, locals={})
    for line in (line for line in result.syntax.body if line.kind == "model"):
        supplied = {}
        for node in line.nodes:
            if node.text not in variables:
                remedy = did_you_mean(node.text, variables, f"Its variables are: {', '.join(variables)}.")
                raise InputError(f"`{node.text}` is not a variable of `{result.name}`", node.position, remedy)
            supplied[variables[node.text]] = _value(node.children[0], scope, variables[node.text].sort)
        try:
            if found := question.try_model(supplied):
                return found
        except InputError as error:
            raise InputError(error.cause, error.position or line.position, error.remedy) from None
    return None


def _is_table(node: Node) -> bool:
    """A table of one row is written `((1, 0))`."""
    return node.kind == "tuple" or (node.kind == "group" and _is_table(node.children[0]))


def _value(node: Node, scope: Scope, sort: Sort) -> models.Supplied:
    """A tuple is a table. Its entries, and the points of a space, are numbers or truth values."""
    if _is_table(node):
        return tuple(_value(child, scope, PROP) for child in node.children)
    try:
        return elaborate(node, scope, sort)
    except InputError:
        return elaborate(node, scope, REAL)
