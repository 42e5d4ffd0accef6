"""A confirmed model, told in the author's names."""

from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import WITHIN
from pacsym.results import Counterexample

from .distributions import chances
from .exact import EXACT
from .failures import Occurrence, sides, trail, undefined_in_event
from .numbers import RATIONAL
from .problems import BITS, MODEL_BUDGET, NO_ANSWER, Conjecture, Fault
from .reading import Reading
from .values import Closure, Model, Symbolic, Undefined, elements
from .writing import space_name, term_text, two_numbers, value_text


def describe(problem: Conjecture, model: Model, relation: str = "<=", bits: int = BITS) -> Counterexample:
    """The model must have been confirmed. `relation` is the comparison that the author wrote."""
    reading = Reading(model.sizes, EXACT, 50 * MODEL_BUDGET)
    with precision(bits):
        env = reading.environment(model)
        values = {_name(v): _setting(v, model, env[v], reading) for v in problem.variables}
        spaces = [
            f"{space_name(space)} = {{{', '.join(value_text(x, space, reading) for x in range(size))}}}"
            for space, size in model.sizes.items()
        ]
        kind, place = _locate(Occurrence(problem.claim, env), reading)
        bound = [v for v in place.env if v not in env and v in place.term.free]
        at = ", ".join(f"{_name(v)} = {value_text(place.env[v], v.sort, reading)}" for v in bound)
        if kind == "undefined":
            finding = f"{term_text(place.term)} has no value{_because(place, reading)}"
        else:
            finding = _comparison(place, relation if place.term is problem.claim else "", reading)
    taken = ", ".join([*spaces, *(f"{name} = {text}" for name, text in values.items())])
    finding = f"at {at}, {finding}" if at else finding
    sentence = f"Take {taken}: {finding}." if taken else f"As it stands, {finding}."
    sizes = {space_name(space): size for space, size in model.sizes.items()}
    return Counterexample(sentence, values, kind, sizes)


def _name(variable: Var) -> str:
    return term_text(variable)


def _setting(variable: Var, model: Model, value: object, reading: Reading) -> str:
    """The variable's value, or its formula where the value cannot be listed exactly."""
    given, sort = model.values[variable], variable.sort
    irrational = sort is REAL and type(value) not in RATIONAL
    endless = isinstance(value, Closure) and not elements(sort.args[0], model.sizes)
    if isinstance(given, Symbolic) and (irrational or endless):
        return f"({term_text(given.term)})" if endless else term_text(given.term)
    return value_text(value, variable.sort, reading)


def _locate(claim: Occurrence, reading: Reading) -> tuple[Fault, Occurrence]:
    try:
        reading.value(claim.term, claim.env)
    except Undefined as undefined:
        return "undefined", Occurrence(undefined.term, undefined.env)
    try:
        places = trail(claim.term, claim.env, reading)
        culprit = next(filter(None, (undefined_in_event(place, reading) for place in places)), None)
    except NO_ANSWER:
        return "false", claim
    return ("undefined", culprit) if culprit else ("false", places[-1])


def _because(place: Occurrence, reading: Reading) -> str:
    """The numbers that an undefined term was given, where the model does not show them at a glance."""
    if place.term.op == WITHIN.name:
        return ", since it is read outside its domain"
    operands: list[Term] = [o for o in place.term.operands if o.sort is REAL and o.operands]
    try:
        told = [
            f"{term_text(o)} = {value_text(reading.value(o, place.env), REAL, reading)}" for o in operands
        ]
    except (Undefined, *NO_ANSWER):
        return ""
    return f", since {' and '.join(told)}" if told else ""


def _comparison(place: Occurrence, relation: str, reading: Reading) -> str:
    pair, op = sides(place, reading), place.term.op
    if pair is None:
        return f"`{term_text(place.term)}` is false" if place.term.size < 40 else "the claim is false"
    left, right = two_numbers(*pair)
    if op == "with_probability":
        low, high = chances(place.term, place.env, reading)
        at_most = "" if low == high else "at most "
        return f"the event has probability {at_most}{right}, less than {left}"
    if not relation:
        sign = {"le": "<=", "lt": "<", "eq": "="}[op]
        return f"it says that {left} {sign} {right}"
    order = reading.numbers.order(*pair)
    if op != "eq" and relation in (">=", ">"):
        left, right, order = right, left, -order
    return f"left {left} {'<=>'[order + 1]} right {right}"
