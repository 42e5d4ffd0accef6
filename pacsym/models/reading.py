"""Terms, compiled to closures and evaluated in a model.

Evaluation goes from left to right, as definedness does. It returns a value, or raises `Undefined` or
`Unknown`. Under rigorous numbers a value is right whatever the junk is, and `Undefined` is certain.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce
from operator import itemgetter

from flint import fmpq

from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, Sort
from pacsym.kernel.terms import Const, Lam, Num, Term, Var, at_sort_of, var
from pacsym.logic.budget import Budget
from pacsym.logic.naming import memo_with_names
from pacsym.logic.notation import WITHIN, call, fresh_for, ordered, real_power, signed_power

from . import convexity, distributions, quantifiers, tallies
from .drawing import examples
from .exact import EXACT
from .numbers import Numbers, rational
from .values import (
    Closure,
    Drawn,
    Env,
    Model,
    Sizes,
    Symbolic,
    Undefined,
    Unknown,
    Value,
    elements,
)

Code = Callable[[Env, "Reading"], Value]


class Reading:
    """Evaluates terms over spaces of fixed sizes, in one kind of numbers, within a budget of work."""

    def __init__(self, sizes: Sizes, numbers: Numbers, budget: int, *, wary: bool = False) -> None:
        self.sizes, self.numbers, self.budget = sizes, numbers, Budget.of_work(budget)
        self.spend: Callable[[float], None] = self.budget.spend
        self.wary = wary  # whether to give up on a sampled `sup`, whose value could never be confirmed
        self.sampled = False  # whether a few instances have stood in for infinitely many
        self.depth = 0  # how many sampled quantifiers enclose the term in hand
        self.probes: Sequence[Value] = ()  # further instances for the outermost, if it runs over reals
        self.memo: dict[tuple, Value] = {}
        #: For each number that stands for "any other real", the reals that it was taken to differ from.
        self.exceptions: dict[Value, list[Value]] = {}

    def value(self, term: Term, env: Env) -> Value:
        return compiled(term)(env, self)

    def code(self, term: Term) -> Code:
        return compiled(term)

    def environment(self, model: Model) -> Env:
        """The model's values, with those that are given by terms worked out."""
        env = dict(model.values)
        self._work_out(env, env)
        return env

    def _work_out(self, variables: Iterable[Var], env: dict[Var, Value]) -> None:
        for variable in variables:
            value = env[variable]
            if type(value) is Symbolic and (value.term.free or variable.sort.kind != "function"):
                self._work_out(value.term.free, env)
                env[variable] = self.value(value.term, env)

    def guess(self) -> None:
        """Say that what follows rests on finitely many of infinitely many instances."""
        if self.numbers.rigorous:
            raise Unknown("an infinite range can only be sampled")
        self.sampled = True

    def junk(self, sort: Sort) -> Value:
        if self.numbers.rigorous:
            raise Unknown("a sample is read beyond its end")
        return examples(sort, self.sizes)[0]

    def equal(self, a: Value, b: Value, sort: Sort) -> bool:
        if sort is REAL:
            return self.numbers.order(a, b) == 0
        if sort.kind == "dist":
            return a is b or distributions.same(a, b, sort.args[0], self)
        if a is b or sort.kind != "function":
            return a == b
        domain, result = sort.args
        if type(a) is type(b) is Drawn and len(a.entries) == len(b.entries):
            return all(self.equal(x, y, result) for x, y in zip(a.entries, b.entries, strict=True))
        finite = elements(domain, self.sizes)
        points = finite or ((1, 2, 3, 4, 0) if domain is REAL else examples(domain, self.sizes))
        self.spend(len(points))
        if not all(self._agree(a, b, x, result) for x in points):
            return False
        if not finite:
            self.guess()
        return True

    def _agree(self, a: Value, b: Value, x: Value, sort: Sort) -> bool:
        """Functions do not differ outside their domains."""
        try:
            return self.equal(a.at(x, self), b.at(x, self), sort)
        except Undefined as undefined:
            if undefined.term.op != WITHIN.name:
                raise
            return True


@memo_with_names
def compiled(term: Term) -> Code:
    head, operands = term.head, term.operands
    if isinstance(term, Num):
        number = rational(term.value)
        return lambda env, reading: number
    if isinstance(head, Var):
        return _applied(lambda env, reading: env[head], operands)
    if isinstance(term, Lam) or not isinstance(head, Const) or len(operands) < head.arity:
        x = fresh_for(term)
        body = compiled(term(x))
        return _remembered(term, lambda env, reading: Closure(x, body, env))
    if len(operands) > head.arity:
        return _applied(compiled(head(*operands[: head.arity])), operands[head.arity :])
    if term.op == "rpow":
        return _unless_whole(term, _defined(term, head), compiled(signed_power(*operands)))
    if power := real_power(term):
        either = _OPERATORS["or"](term, *map(compiled, operands))
        return _unless_whole(term, either, compiled(signed_power(*power)))
    if term.op in _OPERATORS:
        return _OPERATORS[term.op](term, *map(compiled, operands))
    if term.op in _BINDERS:
        meaning = _BINDERS[term.op]
        return _remembered(term, lambda env, reading: meaning(term, env, reading))
    return _defined(term, head)


def _remembered(term: Term, code: Code) -> Code:
    reals = [v for v in ordered(term.free) if v.sort is REAL]
    others = [v for v in ordered(term.free) if v.sort is not REAL]
    free = itemgetter(*others) if others else lambda env: ()

    def run(env: Env, reading: Reading) -> Value:
        key: tuple = term, free(env)
        for variable in reals:  # An `fmpq` is slow to hash.
            key += (int(x.p), int(x.q)) if type(x := env[variable]) is fmpq else (x, 1)
        value = reading.memo.get(key)
        if value is None:
            value = reading.memo[key] = code(env, reading)
        return value

    return run


def _applied(function: Code, operands: Sequence[Term]) -> Code:
    if not operands:
        return function
    argument = compiled(operands[0])
    return _applied(lambda env, r: function(env, r).at(argument(env, r), r), operands[1:])


def _defined(term: Term, head: Const) -> Code:
    """Functions are put into the definition as they are written; other operands are evaluated once."""
    mark = "#" * (1 + max((v.name.count("#") for v in term.free), default=0))
    slots = [
        o if o.sort.kind == "function" else var(f"{mark}{i}", o.sort) for i, o in enumerate(term.operands)
    ]
    bound = [(slot, compiled(o)) for slot, o in zip(slots, term.operands, strict=True) if slot is not o]
    body = compiled(at_sort_of(head, head.body or head)(*slots))
    domain = head.domain and compiled(at_sort_of(head, head.domain)(*slots))

    def run(env: Env, reading: Reading) -> Value:
        inner: dict = {**env, **{slot: operand(env, reading) for slot, operand in bound}}
        try:
            if not domain or domain(inner, reading):
                return body(inner, reading)
        except Undefined:
            pass
        raise Undefined(term, env)

    return run


def _unless_whole(term: Term, meaning: Code, is_whole: Code) -> Code:
    """A real power, or the condition under which it has a value. At a negative base and a whole exponent
    the kernel and the reader disagree, and so nothing is said."""

    def run(env: Env, reading: Reading) -> Value:
        try:
            if (value := meaning(env, reading)) is not False or not is_whole(env, reading):
                return value
        except Undefined as undefined:
            if undefined.term is not term or not is_whole(env, reading):
                raise
        raise Unknown("an exponent that was not declared whole is whole")

    return run


def _within(term: Term, inside: Code, value: Code) -> Code:
    def run(env: Env, reading: Reading) -> Value:
        with suppress(Unknown):
            if not inside(env, reading):
                raise Undefined(term, env)
        return value(env, reading)

    return run


def _connective(decisive: bool, result: bool) -> Callable[..., Code]:
    """Kleene's connectives: a left side that is `decisive`, or a right side that is `result`, settles it."""

    def build(term: Term, left: Code, right: Code) -> Code:
        def run(env: Env, reading: Reading) -> bool:
            try:
                if left(env, reading) == decisive:
                    return result
            except Unknown as doubt:
                try:
                    if right(env, reading) == result:
                        return result
                except Undefined:
                    pass
                raise doubt
            return right(env, reading)

        return run

    return build


def _if(term: Term, test: Code, then: Code, otherwise: Code) -> Code:
    def run(env: Env, reading: Reading) -> Value:
        try:
            branch = then if test(env, reading) else otherwise
        except Unknown as doubt:
            if term.sort is not REAL or not reading.numbers.rigorous:
                raise
            try:
                return EXACT.either(then(env, reading), otherwise(env, reading))
            except Undefined:
                raise doubt from None
        return branch(env, reading)

    return run


def _mul(term: Term, a: Code, b: Code) -> Code:
    if a is b:
        return lambda env, r: r.numbers.mul(x := a(env, r), x)
    return lambda env, r: r.numbers.mul(a(env, r), b(env, r))


def _partial(*signs: int) -> Callable[..., Code]:
    """A function of one number, which must have one of these signs."""

    def build(term: Term, operand: Code) -> Code:
        def run(env: Env, reading: Reading) -> Value:
            x = operand(env, reading)
            if reading.numbers.order(x, 0) not in signs:
                raise Undefined(term, env)
            return reading.numbers.function(term.op, x)

        return run

    return build


def _pow(term: Term, base: Code, exponent: Code) -> Code:
    def run(env: Env, reading: Reading) -> Value:
        numbers = reading.numbers
        x, k = base(env, reading), numbers.integer(exponent(env, reading))
        if k is None or (k < 0 and numbers.order(x, 0) == 0):
            raise Undefined(term, env)
        return numbers.power(x if k >= 0 else numbers.function("inv", x), abs(k))

    return run


def _eq(term: Term, a: Code, b: Code) -> Code:
    sort = term.operands[0].sort
    if sort is PROP or sort.kind == "variable":
        return lambda env, r: a(env, r) == b(env, r)
    return lambda env, r: r.equal(a(env, r), b(env, r), sort)


def _series(term: Term, env: Env, reading: Reading) -> Value:
    numbers = reading.numbers
    count = numbers.integer(reading.value(term.operands[0], env))
    if count is None or count < 0:
        raise Undefined(term, env)
    runs = tallies.runs(term.operands[1], count, env)
    reading.spend(len(runs) if runs else count)
    combine, result = (numbers.add, 0) if term.op == "sum" else (numbers.mul, 1)
    summand = reading.value(term.operands[1], env)
    if runs:
        repeat = numbers.mul if term.op == "sum" else numbers.power
        return reduce(combine, (repeat(summand.at(i, reading), length) for i, length in runs))
    for i in range(1, count + 1):
        result = combine(result, summand.at(i, reading))
    return result


@memo
def _mean(term: Term) -> Term:
    return call("E", *term.operands)


def _integrable(term: Term, env: Env, reading: Reading) -> bool:
    """On a finite support, whatever has a value is integrable."""
    distributions.outcomes(_mean(term), env, reading)
    try:
        reading.value(_mean(term), env)
    except Unknown:
        return True
    return True


_OPERATORS: dict[str, Callable[..., Code]] = {
    "true": lambda term: lambda env, r: True,
    "false": lambda term: lambda env, r: False,
    "not": lambda term, a: lambda env, r: not a(env, r),
    "and": _connective(False, False),
    "or": _connective(True, True),
    "implies": _connective(False, True),
    "if": _if,
    "eq": _eq,
    "le": lambda term, a, b: lambda env, r: r.numbers.order(a(env, r), b(env, r)) <= 0,
    "lt": lambda term, a, b: lambda env, r: r.numbers.order(a(env, r), b(env, r)) < 0,
    "int": lambda term, a: lambda env, r: r.numbers.integer(a(env, r)) is not None,
    "add": lambda term, a, b: lambda env, r: r.numbers.add(a(env, r), b(env, r)),
    "mul": _mul,
    "inv": _partial(-1, 1),
    "log": _partial(1),
    "sqrt": _partial(0, 1),
    "exp": lambda term, a: lambda env, r: r.numbers.function("exp", a(env, r)),
    "pi": lambda term: lambda env, r: r.numbers.pi(),
    "pad": lambda term, i: lambda env, r: r.junk(term.sort),
    # The axiom file defines these two, by a supremum over the integers and by a product.
    "floor": lambda term, a: lambda env, r: r.numbers.floor(a(env, r)),
    "pow": _pow,
    WITHIN.name: _within,
}
#: What is costly enough to remember.
_BINDERS: dict[str, Callable[[Term, Env, Reading], Value]] = {
    "sum": _series,
    "prod": _series,
    "integrable": _integrable,
    "all": quantifiers.quantified,
    "exists": quantifiers.quantified,
    "sup": quantifiers.supremum,
    "convex": convexity.convex,
    "convex_set": convexity.convex,
    **distributions.MEANINGS,
}
