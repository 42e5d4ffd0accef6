"""Where, inside a false formula, it goes wrong."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pacsym.kernel.terms import Term
from pacsym.logic.notation import conjuncts, fresh_for

from .distributions import chances, outcomes
from .quantifiers import decisive, instances, range_of
from .reading import Reading
from .values import Env, Undefined, Unknown, Value

#: What many readers give a value where the kernel gives none: infinity, an empty sum, an odd root.
_DISPUTED = ("KL", "kl", "sum", "prod", "rpow")


@dataclass(frozen=True)
class Occurrence:
    """A subterm, and values for its variables, the bound ones included."""

    term: Term
    env: Env


def _is_false(term: Term, env: Env, reading: Reading) -> bool:
    with suppress(Unknown, Undefined):
        return not reading.value(term, env)
    return False


def _bad_outcomes(event: Occurrence, reading: Reading) -> list[tuple[Occurrence, Value]]:
    """Each with its mass."""
    function = event.term.operands[-1]
    x = fresh_for(function)
    support = outcomes(event.term, event.env, reading)
    places = [(Occurrence(function(x), {**event.env, x: outcome}), mass) for outcome, mass in support]
    return [(place, mass) for place, mass in places if _is_false(place.term, place.env, reading)]


def cases(place: Occurrence, reading: Reading) -> list[Occurrence]:
    """The body of a `for all` at some of its instances, or that of an `a.s.` at its outcomes."""
    term, env = place.term, place.env
    x = fresh_for(function := term.operands[-1])
    if term.op == "all":
        values = list(islice(instances(function, True, env, reading)[0], 8))
    else:
        values = [outcome for outcome, _ in outcomes(term, env, reading)]
    return [Occurrence(function(x), {**env, x: value}) for value in values]


def trail(term: Term, env: Env, reading: Reading) -> list[Occurrence]:
    """A false formula, a false part of it, a false part of that, and so on."""
    here, inner = Occurrence(term, env), None
    if term.op == "and":
        inner = next(
            (Occurrence(part, env) for part in conjuncts(term) if _is_false(part, env, reading)), None
        )
    elif term.op == "implies":
        inner = Occurrence(term.operands[1], env)
    elif term.op == "all" and (instance := decisive(term, env, reading)):
        inner = Occurrence(term.operands[0](range_of(term.operands[0], True).variable), instance)
    elif term.op == "almost_surely":
        inner = next((place for place, _ in _bad_outcomes(here, reading)), None)
    return [here, *trail(inner.term, inner.env, reading)] if inner else [here]


def sides(place: Occurrence, reading: Reading) -> tuple[Value, Value] | None:
    """The two numbers that a false formula compares, the one that it calls smaller first."""
    term, env = place.term, place.env
    if term.op == "with_probability":
        return reading.value(term.operands[1], env), chances(term, env, reading)[1]
    if term.op in ("le", "lt", "eq") and term.operands[0].sort.kind == "real":
        return reading.value(term.operands[0], env), reading.value(term.operands[1], env)
    return None


def undefined_in_event(event: Occurrence, reading: Reading) -> Occurrence | None:
    """An event includes its own definedness. If it fails only for that reason, a term without a value.

    So does an `exists`, which such a term might have made true to a reader who gives it one."""
    term, env = event.term, event.env
    if term.op == "or":
        places = (place for side in term.operands for place in trail(side, env, reading))
        return next(filter(None, (undefined_in_event(place, reading) for place in places)), None)
    if term.op == "exists":
        x = fresh_for(term.operands[0])
        values, _ = instances(term.operands[0], False, env, reading)
        found = (_culprit(Occurrence(term.operands[0](x), {**env, x: value}), reading) for value in values)
        return next((place for place in found if place and place.term.op in _DISPUTED), None)
    if term.op not in ("almost_surely", "with_probability"):
        return None
    numbers, possible, culprits = reading.numbers, 1, []
    for outcome, mass in _bad_outcomes(event, reading):
        if culprit := _culprit(outcome, reading):
            culprits.append(culprit)
        else:
            possible = numbers.sub(possible, mass)
    level = reading.value(term.operands[1], env) if term.op == "with_probability" else 1
    return culprits[0] if culprits and numbers.order(possible, level) >= 0 else None


def _culprit(outcome: Occurrence, reading: Reading) -> Occurrence | None:
    for place in trail(outcome.term, outcome.env, reading):
        if inner := undefined_in_event(place, reading):
            return inner
        for part in conjuncts(place.term):
            try:
                reading.value(part, place.env)
            except Undefined as undefined:
                return Occurrence(undefined.term, undefined.env)
            except Unknown:
                continue
    return None
