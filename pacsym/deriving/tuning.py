"""The best value of a proved bound's parameter, and the theorem that may use it."""

from pacsym.bounds.catalog import NamedBound
from pacsym.errors import InputError, did_you_mean
from pacsym.language.readback import read_back
from pacsym.learning.statements import DELTA, SETTING, R
from pacsym.printing.text import show_node
from pacsym.syntax.trees import Node, put

from .derivations import Derivation, say
from .extrema import Optimiser
from .grids import gibbs_theorem, grid
from .worksheets import Worksheet, compare, formula, names_of

#: Where a best value may exist. With no empirical risk or no cost, a parameter can often grow without end.
_ORDINARY = ("n >= 1", "0 < delta < 1", "0 < Rhat", "KL >= 0")
OBSERVED = ("Rhat", "KL")


def tune(sheet: Worksheet, bound: NamedBound, name: str, assumed: list[Node]) -> Derivation:
    statement, goal = bound.statement, bound.statement.goal
    parameters = [variable.name for variable in statement.fixed]
    is_explicit = goal.op == "le" and goal.operands[0] is R and R not in goal.operands[1].free
    is_usual = statement.general and statement.failure is DELTA
    if (
        not (is_explicit and is_usual)
        or statement.statistics
        or statement.tuned
        or statement.guards
        or statement.unread
    ):
        remedy = "Give its right side as a term, to find the best value alone."
        raise InputError(
            f"`{bound.name}` is not a bound `R <= ...` in Rhat, KL and fixed parameters", None, remedy
        )
    if name not in parameters:
        remedy = did_you_mean(name, parameters, f"It has: {', '.join(parameters) or 'none'}.")
        raise InputError(f"`{bound.name}` has no parameter `{name}`", None, remedy)
    sheet.uses += [bound.result.path.stem, "gibbs_setting"]
    sheet.path = sheet.path if bound.result.in_library else bound.result.path.with_name("_derived.pac")
    claim, hypotheses = (
        read_back(goal, {}),
        [read_back(h, {}) for h in statement.hypotheses if h not in SETTING],
    )
    ordinary = [*map(formula, _ORDINARY)]
    plain = {"KL": Node("name", "divergence")}  # In a file, `KL` is a function.
    term, *given = (put(node, **plain) for node in (claim.children[1], *hypotheses, *ordinary, *assumed))
    optimiser = Optimiser(sheet, term, name, [node for node in given if node.kind == "compare"], True)
    extreme, had_candidate = optimiser.best()
    at, value = (put(node, divergence=Node("name", "KL")) for node in extreme) if extreme else (None, None)
    if at and value and {*OBSERVED}.isdisjoint(names_of(at)):
        fixed = [put(hypothesis, **{name: at}) for hypothesis in hypotheses]
        lines = gibbs_theorem(
            "derived_bound", [p for p in parameters if p != name], fixed, put(claim, **{name: at})
        )
        is_whole = sheet.proves([*lines, f"  by {bound.name}({name} := {show_node(at)})"])
        told = [say("That does not depend on the sample, so `derived_bound` uses it.")] * is_whole
    else:
        lines, paid = grid(bound.name, [name], parameters, hypotheses, claim)
        is_whole = sheet.proves(lines)
        told = [
            say(f"That depends on the sample, and `{name}` must not. So the least value is no bound.")
        ] * bool(at)
        told += [
            say("`derived_grid` pays for a choice among k values that are fixed in advance: ", paid, ".")
        ] * is_whole
    if not (at and value):
        failure = optimiser.failure(had_candidate)
        return Derivation.of(
            sheet, False, say(f"the best `{name}` for `{bound.name}`"), *failure.reasons, *told
        )
    headline = say(
        f"the right side of `{bound.name}` is least at ",
        compare(Node("name", name), "=", at),
        ", where it is ",
        value,
    )
    where = say(f"This is for {', '.join(map(show_node, ordinary))}.")
    return Derivation.of(sheet, is_whole, headline, where, *told, at=at, minimum=value)
