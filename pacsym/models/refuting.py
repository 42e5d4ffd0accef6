"""The search for a counterexample: machine numbers suggest, and exact arithmetic confirms."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

from pacsym.kernel.formulas import FALSE, le
from pacsym.kernel.terms import Term, Var
from pacsym.logic.notation import conjuncts, heads
from pacsym.results import Counterexample

from .building import Builder
from .climbing import Climber
from .describing import describe
from .failures import Occurrence, sides
from .numbers import FLOATS
from .problems import MODEL_BUDGET, NO_ANSWER, Conjecture, Fault
from .reading import Reading
from .shrinking import cost, shrink
from .supplied import Supplied, read_model
from .values import Model, Undefined
from .writing import space_name

#: The work that a search may do, for each try that it is allowed. A confirmation costs more than a try.
WORK_PER_TRY = 70
CONFIRMATION_COST = 8
#: After a fault of the kind that is not preferred, how many more models are tried.
PATIENCE = 500
ROUND = 120
REVERSE_TRIES = 100
CLIMBING_PER_TRY = 50
#: Climbing ends with the simplest of so many counterexamples, or with one that costs no more than this.
RIVALS, READABLE = 4, 60
#: A claim with none of these is plain arithmetic, which has a search of its own.
_BINDERS = ("E", "sum", "prod", "sup", "all", "exists", "KL", "almost_surely", "with_probability")
#: What can come nearer to failing. An equation holds or fails, and needs far fewer tries.
_GRADED = ("le", "lt", "almost_surely", "with_probability")


def refute(
    assumptions: Sequence[Term],
    claim: Term,
    *,
    supplied: Mapping[Var, Supplied] | None = None,
    prefer: Fault = "false",
    relation: str = "<=",
    tries: int = 3000,
    seed: int = 0,
) -> Counterexample | None:
    """A small, confirmed model of the assumptions in which the claim is false or has no value.

    The search keeps whatever is `supplied`. `relation` is the comparison as the author wrote it, so that
    the left side of the description is theirs."""
    fixed, stated = read_model(supplied or {}), Conjecture.of(assumptions, claim)
    if "normal" in heads(claim):
        return None
    problem = stated.opened()
    found = _search(problem, fixed, prefer, tries, seed)
    if found is None and problem.assumptions != stated.assumptions:  # A guard itself may have no value.
        problem, found = stated, _search(stated, fixed, prefer, tries // 20, seed)
    if found is None:
        return None
    model, fault = found
    model = _smallest(problem, model, fault, fixed, tries // 8)
    counterexample = describe(problem, model, relation if problem.claim is claim else "")
    return replace(counterexample, reverse_holds=fault == "false" and _reverse_holds(problem, seed))


def refute_by_climbing(
    assumptions: Sequence[Term], claim: Term, *, relation: str = "<=", tries: int = 3000, seed: int = 0
) -> Counterexample | None:
    """A confirmed model in which the claim is false, where that takes large or finely tuned numbers."""
    problem = Conjecture.of(assumptions, claim).opened().at_witnesses()
    used = heads(claim).union(*map(heads, assumptions))
    if "normal" in used or used.isdisjoint(_BINDERS) or not problem.variables:
        return None
    is_graded = any(part.op in _GRADED for part in conjuncts(problem.claim))
    share = 1 / 6 if not is_graded else 1 if len(problem.variables) > 2 else 1 / 2
    climber, best = Climber(problem, seed), None
    for model in islice(climber.search(CLIMBING_PER_TRY * tries * share), RIVALS):
        best = min(filter(None, (best, climber.shrunk(model))), key=cost)
        if cost(best)[1] <= READABLE:
            break
    return None if best is None else describe(problem, best, relation if problem.claim is claim else "")


def has_counterexample(assumptions: Sequence[Term], claim: Term, tries: int) -> bool:
    """Whether `refute` would find one, without the cost of shrinking it."""
    problem = Conjecture.of(assumptions, claim).opened()
    return "normal" not in heads(claim) and _search(problem, Model({}, {}), "false", tries, 0) is not None


def has_model(assumptions: Sequence[Term], sizes: Mapping[str, int], tries: int = 300) -> bool:
    """Whether the assumptions were confirmed in some model whose spaces have these sizes."""
    problem = Conjecture.of(assumptions, FALSE)
    fixed = {space: sizes[space_name(space)] for space in problem.spaces if space_name(space) in sizes}
    return _search(problem, Model(fixed, {}), "false", tries, 0) is not None


def _drawn(builder: Builder, random: Random) -> Model | None:
    """A model of up to three points a space. The smaller ones come more often."""
    symmetric, common = random.random() < 0.3, random.choice((2, 3, 3))
    spaces = builder.problem.spaces
    sizes = {space: common if symmetric else random.choice((1, 1, 2, 2, 2, 3)) for space in spaces}
    return builder.build(random, sizes, symmetric)


def _nearness(problem: Conjecture, model: Model, reading: Reading) -> float:
    """How nearly a true comparison fails, from -1 up to 0. Ties are common, and lead nowhere."""
    with suppress(Undefined, *NO_ANSWER):
        if pair := sides(Occurrence(problem.claim, reading.environment(model)), reading):
            small, large = map(float, pair)
            return (small - large) / (abs(small) + abs(large)) if FLOATS.order(*pair) else -1
    return -1


def _suspects(builder: Builder, random: Random, tries: int) -> Iterator[tuple[Model, Fault] | None]:
    """For each try, a model that looks like a counterexample, or None. Each round draws models afresh,
    and then climbs from the one that came nearest to failing."""
    problem, best, record = builder.problem, None, -1.0
    for index in range(tries):
        if builder.work > WORK_PER_TRY * tries:
            return
        if index % ROUND == 0:
            best, record = None, -1.0
        climbing = index % ROUND >= ROUND // 2
        model = builder.vary(best, random) if best and climbing else _drawn(builder, random)
        if model is None:
            yield None
            continue
        reading = Reading(model.sizes, FLOATS, MODEL_BUDGET // (1 if builder.fixed.values else 16), wary=True)
        fault = problem.fault(model, reading)
        builder.work += reading.budget.spent * (CONFIRMATION_COST if fault else 1)
        if not fault and -1 < (nearness := _nearness(problem, model, reading)) >= record:
            best, record = model, nearness
        yield fault and (model, fault)


def _search(
    problem: Conjecture, fixed: Model, prefer: Fault, tries: int, seed: int
) -> tuple[Model, Fault] | None:
    if fixed.values.keys() >= {*problem.variables} and fixed.sizes.keys() >= {*problem.spaces}:
        fault = problem.confirmed(fixed)
        return fault and (fixed, fault)
    other, last, builder = None, tries, Builder(problem, fixed)
    for index, suspect in enumerate(_suspects(builder, Random(seed), tries)):
        if index > last:
            break
        if suspect and (suspect[1] == prefer or not other) and (fault := builder.confirmed(suspect[0])):
            if fault == prefer:
                return suspect[0], fault
            other, last = other or (suspect[0], fault), min(last, index + PATIENCE)
    return other


def _smallest(problem: Conjecture, model: Model, fault: Fault, fixed: Model, tries: int) -> Model:
    """Shrinking changes one thing at a time, and can stick at three points where two would do."""
    model = shrink(model, fixed, lambda candidate: _refutes(problem, candidate, fault))
    sizes = {space: min(size, 2) for space, size in model.sizes.items()} | dict(fixed.sizes)
    found = sizes != model.sizes and _search(problem, Model(sizes, fixed.values), fault, tries, 0)
    return _smallest(problem, found[0], fault, fixed, tries) if found and found[1] == fault else model


def _refutes(problem: Conjecture, model: Model, fault: Fault) -> bool:
    reading = Reading(model.sizes, FLOATS, MODEL_BUDGET)
    likely = problem.allows(model, reading) and problem.fault(model, reading) == fault
    return likely and problem.confirmed(model) == fault


def _reverse_holds(problem: Conjecture, seed: int) -> bool:
    if problem.claim.op not in ("le", "lt") or not problem.claim.free:
        return False
    reverse = replace(problem, claim=le(*problem.claim.operands[::-1]))
    builder, random, held = Builder(reverse), Random(seed), 0
    for _ in range(REVERSE_TRIES):
        if model := _drawn(builder, random):
            verdict = reverse.verdict(model, reading := Reading(model.sizes, FLOATS, MODEL_BUDGET // 16))
            if verdict == "false":
                return False
            held, builder.work = held + (verdict == "true"), builder.work + reading.budget.spent
        if builder.work > WORK_PER_TRY * REVERSE_TRIES:  # The author is waiting, and this is only a remark.
            break
    return held > REVERSE_TRIES // 4
