"""Models that satisfy assumptions: drawn within the ranges that those state, and then repaired."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from flint import fmpq

from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL, Sort
from pacsym.kernel.terms import Term, Var, var
from pacsym.logic.budget import Budget
from pacsym.logic.notation import conjuncts, fresh_for, heads, lambdas, ordered, subterms

from .distributions import ratio
from .drawing import NUMBERS, Drawer
from .failures import Occurrence, sides, trail
from .numbers import FLOATS, RATIONAL, rational
from .problems import MODEL_BUDGET, NO_ANSWER, Conjecture, Fault
from .reading import Reading
from .values import Env, Model, Symbolic, Undefined, Value, parts

MAX_ROOT_BITS = 200  # Roots that are found from one another double in length each time.
MAX_REPAIRS = 25
_CELL = var("cell#", REAL)
_NO_VALUE = (Undefined, *NO_ANSWER)


def _pointwise(formula: Term, bound: tuple[Var, ...] = ()) -> Iterator[tuple[Term, tuple[Var, ...]]]:
    """What a formula requires at the points that it speaks of, and the variables that range over them."""
    for part in conjuncts(formula):
        if part.op in ("all", "almost_surely"):
            x = fresh_for(part.operands[-1], bound)
            yield from _pointwise(part.operands[-1](x), (*bound, x))
        elif part.op == "implies" and bound:
            yield from _pointwise(part.operands[1], bound)
        else:
            yield part, bound


def _replaced(term: Term, old: Term) -> Term:
    if term is old:
        return _CELL
    return term.head(*(_replaced(operand, old) for operand in term.operands)) if term.operands else term


@memo
def _ranges(assumption: Term) -> list[tuple[Term, Term]]:
    """Pairs of a variable and a simple condition on the numbers in it, which the condition calls `_CELL`."""
    found = []
    for formula, bound in _pointwise(assumption):
        if formula.size <= 40 and heads(formula).isdisjoint({"E", "sum", "prod", "sup", "exists", "all"}):
            for cell in subterms(formula):
                if cell.sort is REAL and cell.head in assumption.free:
                    condition = _replaced(formula, cell)
                    if condition.free.isdisjoint((*bound, cell.head)):
                        found.append((cell.head, condition))
    return found


@memo
def _definitions(assumption: Term) -> list[tuple[Var, Term]]:
    """Ways to satisfy an equation or a `density`, by giving one variable the value of a term."""
    found = []
    for formula, bound in _pointwise(assumption):
        if formula.op == "density":
            found.append((formula.operands[2], ratio(*formula.operands[:2])))
        elif formula.op == "eq":
            for left, right in (formula.operands, formula.operands[::-1]):
                if all(operand in bound for operand in left.operands):
                    found.append((left.head, lambdas(left.operands, right)))
    return [(v, t) for v, t in found if isinstance(v, Var) and t.free | {v} <= assumption.free]


def _sources(term: Term, model: Model) -> list[Var]:
    """The variables that a term depends on, directly or through the model's formulas."""
    found = [v for v in ordered(term.free) if isinstance(v, Var)]
    formulas = [model.values[v].term for v in found if isinstance(model.values[v], Symbolic)]
    return found + [v for formula in formulas for v in _sources(formula, model)]


@dataclass
class Builder:
    """Builds models of one problem's assumptions. Whatever is in `fixed` is kept."""

    problem: Conjecture
    fixed: Model = field(default_factory=lambda: Model({}, {}))
    #: The assumption that the last failed attempt left unsatisfied.
    obstacle: Term | None = None
    sampled: bool = False  # whether the last attempt checked an assumption on a few instances only
    work: float = 0

    def __post_init__(self) -> None:
        self._conditions: dict[Term, list[Term]] = {variable: [] for variable in self.problem.variables}
        for assumption in self.problem.assumptions:
            for variable, condition in _ranges(assumption):
                self._conditions[variable].append(condition)
        self._curves = 1.0 if any("convex" in heads(a) for a in self.problem.assumptions) else 0.5

    def build(self, random: Random, sizes: dict[Sort, int], symmetric: bool = False) -> Model | None:
        sizes = {**sizes, **self.fixed.sizes}
        drawer = Drawer(random, sizes, curves=self._curves, symmetric=symmetric)
        values = dict(self.fixed.values)
        for variable in sorted(self.problem.variables, key=lambda v: v.sort is not REAL):
            if variable not in values:
                values[variable] = self.within_range(variable, values, drawer).draw(variable.sort)
        return self._repair(Model(sizes, values), drawer)

    def vary(self, model: Model, random: Random) -> Model | None:
        """A model that differs little from this one."""
        free = [v for v in self.problem.variables if v not in self.fixed.values]
        if not free:
            return None
        drawer, variable = Drawer(random, model.sizes, curves=self._curves), random.choice(free)
        path, sort, _ = random.choice(list(parts(model.values[variable], variable.sort)))
        new = self.within_range(variable, model.values, drawer).draw(sort)
        return self._repair(model.changed(variable, path, new), drawer)

    def confirmed(self, model: Model) -> Fault | None:
        fault = self.problem.confirmed(model, bill=(bill := Budget()))
        self.work += bill.spent
        return fault

    def _repair(self, model: Model, drawer: Drawer) -> Model | None:
        random, reading = drawer.random, Reading(model.sizes, FLOATS, MODEL_BUDGET)
        failing = self._failing(model, reading)
        for _ in range(MAX_REPAIRS):
            if not failing or reading.budget.spent > MODEL_BUDGET:
                break
            with suppress(*_NO_VALUE):
                changed = self._moved(random.choice(failing), model, drawer, reading)
                if len(still := self._failing(changed, reading)) <= len(failing) + (random.random() < 0.2):
                    model, failing = changed, still
        self.work, self.sampled = self.work + reading.budget.spent, reading.sampled
        self.obstacle = failing[0] if failing else self.obstacle
        return None if failing else model

    def _failing(self, model: Model, reading: Reading) -> list[Term]:
        assumptions = self.problem.assumptions
        try:
            env = reading.environment(model)
        except _NO_VALUE:
            return list(assumptions) * 2 or [self.problem.claim]
        reading.budget.spent += len(assumptions)
        return [assumption for assumption in assumptions if not holds(assumption, env, reading)]

    def is_whole(self, variable: Var) -> bool:
        return any(condition.op == "int" for condition in self._conditions[variable])

    def admits(self, variable: Var, number: Value) -> bool:
        """Whether the number meets those of the variable's conditions that mention no other variable."""
        reading, env = Reading({}, FLOATS, MODEL_BUDGET), {_CELL: number}
        return all(holds(c, env, reading) for c in self._conditions[variable] if len(c.free) == 1)

    def within_range(self, variable: Var, values: Env, drawer: Drawer) -> Drawer:
        """A drawer whose numbers meet those of the variable's conditions that can be read already."""
        known = {v: x for v, x in values.items() if v.sort is REAL and type(x) in RATIONAL}
        conditions = tuple(c for c in self._conditions[variable] if c.free - {_CELL} <= known.keys())
        if not conditions:
            return drawer
        others = tuple((v, x) for v, x in known.items() if any(v in c.free for c in conditions))
        return replace(drawer, numbers=_palette(conditions, others))

    def _moved(self, assumption: Term, model: Model, drawer: Drawer, reading: Reading) -> Model:
        """One attempt at an assumption: define a variable by it, solve it for a number, or draw again."""
        random = drawer.random
        definitions = [
            (variable, term)
            for variable, term in _definitions(assumption)
            if variable not in self.fixed.values and variable not in _sources(term, model)
        ]
        if definitions and random.random() < 0.6:
            variable, term = random.choice(definitions)
            if getattr(model.values[variable], "term", None) is not term:
                return model.changed(variable, (), Symbolic(term))
        free = [v for v in _sources(assumption, model) if v not in self.fixed.values]
        if not free:
            return model
        variable = random.choice(free + [v for v in free if v.sort is REAL and v in assumption.free])
        cells = list(parts(model.values[variable], variable.sort))
        path, sort, value = random.choice(cells) if random.random() < 0.8 else cells[0]
        if sort is REAL and type(value) in RATIONAL and random.random() < 0.7:
            with suppress(*_NO_VALUE):
                place = trail(assumption, reading.environment(model), reading)[-1]
                if (moves := tie(place, model.changed(variable, path, value + 1), reading)) is not None:
                    root = FLOATS.add(value, moves)
                    return model.changed(variable, path, _near(root, place.term.op, random))
        drawer = self.within_range(variable, model.values, drawer)
        numbers = [random.choice(drawer.numbers)] if random.random() < 0.3 else drawer.numbers
        drawer = replace(drawer, numbers=numbers, symmetric=False, curves=random.choice((0, 1, self._curves)))
        return model.changed(variable, path, drawer.draw(sort))


def holds(formula: Term, env: Env, reading: Reading) -> bool:
    try:
        return reading.value(formula, env)
    except _NO_VALUE:
        return False


@memo
def _palette(conditions: tuple[Term, ...], others: tuple[tuple[Var, Value], ...]) -> tuple[Value, ...]:
    """The usual numbers, and those at and around the conditions' bounds, as far as they satisfy them."""
    reading, env = Reading({}, FLOATS, MODEL_BUDGET), dict(others)
    bounds = []
    for condition in conditions:
        for relation in subterms(condition):
            if relation.op in ("le", "lt", "eq") and _CELL in relation.operands:
                with suppress(KeyError, *_NO_VALUE):
                    bounds += [reading.value(side, env) for side in relation.operands if side is not _CELL]
    bounds = [bound for bound in bounds if type(bound) in RATIONAL]
    around = [b + step for b in bounds for step in (0, 1, -1)] + [
        fmpq(a + b) / 2 for a in bounds for b in bounds
    ]
    candidates = [*NUMBERS, *dict.fromkeys(map(rational, around))]
    allowed = {x for x in set(candidates) if all(holds(c, {**env, _CELL: x}, reading) for c in conditions)}
    return tuple(x for x in candidates if x in allowed) or NUMBERS


def tie(place: Occurrence, moved: Model, reading: Reading) -> Value:
    """How many such moves would make a failing comparison a tie, were it linear in them."""
    bound = {v: x for v, x in place.env.items() if v not in moved.values}
    before = sides(place, reading)
    after = sides(Occurrence(place.term, {**reading.environment(moved), **bound}), reading)
    if not before or not after:
        return None
    gap, next_gap = FLOATS.sub(*before), FLOATS.sub(*after)
    return FLOATS.div(gap, FLOATS.sub(gap, next_gap)) if FLOATS.order(gap, next_gap) else None


def _near(root: Value, relation: str, random: Random) -> Value:
    """The root itself if it will do, or else a simple fraction to one side."""
    is_short = type(root) in RATIONAL and fmpq(root).height_bits() <= MAX_ROOT_BITS
    if is_short and (relation == "eq" or (relation == "le" and random.random() < 0.5)):
        return rational(root)
    denominator = random.choice((1, 2, 4, 10))
    below = FLOATS.floor(FLOATS.mul(root, denominator))
    return rational(fmpq(below + random.choice((-1, 0, 1, 1)), denominator))
