"""`pacsym.derive`."""

import os
from typing import Any

import sympy

from pacsym.bounds.catalog import proved_bound
from pacsym.bounds.derivations import RESERVED
from pacsym.errors import InputError
from pacsym.inequalities.batch import require_timeout
from pacsym.inequalities.proving import read
from pacsym.language.claims import Claim, find_variable, variable_name
from pacsym.reals.refutation import THOROUGH, satisfy
from pacsym.syntax.headers import homes
from pacsym.syntax.trees import Node

from .comparators import Comparator
from .derivations import Derivation, say
from .extrema import Optimiser
from .isolating import solve as isolate
from .tuning import OBSERVED, tune
from .worksheets import Worksheet, names_of

DEFAULT_TIMEOUT = 120.0


def _read(term: Any, assume: Any, known: tuple[str, ...], is_term: bool = True) -> Claim:
    """A term is read as the left side of a claim."""
    if is_term:
        term = f"{term} >= 0" if isinstance(term, str) else sympy.Ge(term, 0, evaluate=False)
    claim = read(term, assume, (), known)
    if len(claim.goal.node.children) != 2:
        wanted = "a term, with no relation in it" if is_term else "one inequality"
        raise InputError(f"this is not {wanted}")
    if satisfy(claim.hypotheses, THOROUGH) is None:
        raise InputError("no values were found that meet the assumptions", None, "Check them for a conflict.")
    return claim


def _assumed(claim: Claim) -> list[Node]:
    return [formula.node for formula in claim.assumptions]


def _names_bound(term: Any) -> bool:
    return isinstance(term, os.PathLike) or (isinstance(term, str) and (term in homes() or ".pac" in term))


def _optimum(term: Any, name: str, assume: Any, is_least: bool, seconds: float) -> Derivation:
    if _names_bound(term) and term != name:
        if not is_least:
            raise InputError("a bound is made least, not greatest", None, "Write --minimise.")
        claim = _read("0", assume, (name, *OBSERVED))
        return tune(Worksheet(claim.scope.constants, seconds), proved_bound(term), name, _assumed(claim))
    claim = _read(term, assume, (name, *OBSERVED))
    find_variable(name, claim.goal.term.free)
    sheet = Worksheet(claim.scope.constants, seconds)
    optimiser = Optimiser(sheet, claim.goal.node.children[0], name, _assumed(claim), is_least)
    extreme, had_candidate = optimiser.best()
    if extreme is None:
        return optimiser.failure(had_candidate)
    seen = [observed for observed in OBSERVED if observed in names_of(extreme.at)]
    caution = f"If {' and '.join(seen)} come from a sample, so does this value, and a bound may not use it. "
    caution += "Give the bound's name in place of the term, for a theorem with a grid."
    found = {"at": extreme.at, optimiser.word: extreme.value}
    return Derivation.of(sheet, True, say(*optimiser.success(extreme)), *[say(caution)] * bool(seen), **found)


def _solution(term: Any, name: str, assume: Any, seconds: float) -> Derivation:
    claim = _read(term, assume, (name, *OBSERVED), is_term=False)
    find_variable(name, claim.goal.term.free)
    sheet, node = Worksheet(claim.scope.constants, seconds), claim.goal.node
    solution = isolate(sheet, node, name, _assumed(claim))
    if solution is None:
        why = "No explicit condition was proved. It may need the sign of a variable: give that with --assume."
        return Derivation.of(sheet, False, say(node, f", solved for {name}"), say(why))
    if solution.is_necessary:
        link = " holds just if " if solution.is_sufficient else " implies "
        return Derivation.of(sheet, True, say(node, link, solution.explicit), bound=solution.explicit)
    why = (
        "This is only sufficient"
        + ": no closed form was found." * (not solution.is_exact)
        + "." * solution.is_exact
    )
    return Derivation.of(
        sheet, True, say(node, " holds if ", solution.explicit), say(why), sufficient=solution.explicit
    )


def _theorem(mu: Any, assume: Any, seconds: float) -> Derivation:
    claim = _read(mu, assume, ("q", "p"))
    node, assumed = claim.goal.node.children[0], _assumed(claim)
    if "p" not in names_of(node) or not {"q", "p"}.isdisjoint(names_of(*assumed)):
        remedy = (
            "Write it in q, the empirical risk, and p, the true one. Assume things only of its parameters."
        )
        raise InputError("this is not a comparator", None, remedy)
    for name in sorted({*names_of(node, *assumed)} & {*RESERVED, *OBSERVED, "R", "delta"}):
        raise InputError(f"`{name}` has a meaning in the theorem", None, "Give this parameter another name.")
    return Comparator(Worksheet(claim.scope.constants, seconds), node, assumed).derivation()


def derive(
    term: Any = None,
    *,
    minimise: Any = None,
    maximise: Any = None,
    solve: Any = None,
    comparator: Any = None,
    assume: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> Derivation:
    """Optimise a term or a proved bound over a variable, solve an inequality for one, or make a theorem
    of a comparator in q and p. Each is text or SymPy, as in `prove`. Nothing is returned unproved."""
    seconds, asked = (
        require_timeout(timeout),
        [x for x in (minimise, maximise, solve, comparator) if x is not None],
    )
    if len(asked) != 1 or (term is None) == (comparator is None):
        remedy = "Give a term with --minimise or --maximise, a claim with --solve, or --comparator alone."
        raise InputError("it is unclear what to derive", None, remedy)
    if comparator is not None:
        return _theorem(comparator, assume, seconds)
    name = variable_name(asked[0])
    if solve is not None:
        return _solution(term, name, assume, seconds)
    return _optimum(term, name, assume, maximise is None, seconds)
