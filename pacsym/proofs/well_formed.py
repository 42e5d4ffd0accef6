"""That each hypothesis has a value, and that the statement's provisos hold. This file is trusted."""

from dataclasses import replace
from functools import reduce

from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Const, Term
from pacsym.language.statements import Result
from pacsym.logic import derived
from pacsym.tactics.steps import carrying

from .claims import Claims
from .ledger import is_gap
from .state import State


@memo
def _has_real_power(term: Term) -> bool:
    if isinstance(term, Const):
        return term.name == "rpow" or (term.body is not None and _has_real_power(term.body))
    return any(map(_has_real_power, term.args))


def beyond_doubt(result: Result) -> list[Term]:
    """The hypotheses, those of the settings too, that say no more than was written.

    One that has provisos would give them away. So would a real power, which is 0 outside its domain."""
    pairs = zip(result.hypotheses, result.provisos, strict=False)
    terms = [*(hypothesis.term for hypothesis, found in pairs if not found.probes), *result.background]
    return [term for term in terms if not _has_real_power(term)]


def well_formed(claims: Claims, empty: State, whole: State) -> tuple[Theorem, list[Term]]:
    """A theorem that rests on a gap unless all is shown, and the hypotheses that are then beyond doubt."""
    result, sure = claims.result, beyond_doubt(claims.result)
    pairs = list(zip(result.hypotheses, result.provisos, strict=False))
    is_sure = all(hypothesis.term in sure for hypothesis, _ in pairs)
    shown = whole if is_sure else reduce(State.assuming, (h.term for h, _ in pairs if h.term in sure), empty)
    theorems = []
    for hypothesis, found in pairs:
        others = tuple(formula for formula in whole.assumptions if formula is not hypothesis.term)
        state = replace(whole if hypothesis.term in sure else shown, assumptions=others)
        own = [claims.has_value(hypothesis.line, term, state) for term in (hypothesis.term, *found.probes)]
        if hypothesis.term not in sure and not any(is_gap(p) for proof in own for p in proof.basis):
            shown, sure = shown.assuming(hypothesis.term), [*sure, hypothesis.term]
        theorems += own
    theorems += [claims.has_value(result.show, probe, whole) for probe in result.provisos[-1].probes]
    return reduce(carrying, theorems, derived.truth()), sure
