"""The binders of the language as terms, and ways to take terms apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from pacsym.kernel.formulas import (
    ONE,
    TRUE,
    ZERO,
    add,
    and_,
    conjunction,
    eq,
    forall,
    if_,
    is_int,
    le,
    lt,
    mul,
    not_,
    or_,
)
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import (
    PROP,
    REAL,
    Refused,
    Sort,
    dist,
    function,
    match_sort,
    parameters,
    sort_variable,
)
from pacsym.kernel.terms import Const, Lam, Term, Var, at_sort_of, const, define, lam, substitute_sorts, var

from .naming import name_in

ARITHMETIC = frozenset({"add", "mul"})
CONNECTIVES = frozenset({"true", "false", "not", "and", "or", "implies", "eq", "le", "lt", "if"})


def call(constant: Term | str, *operands: Term) -> Term:
    """Apply a polymorphic constant, or the primitive of that name, at the sorts of its operands."""
    head = const(constant) if isinstance(constant, str) else constant
    sorts: dict = {}
    if not all(match_sort(p, o.sort, sorts) for p, o in zip(parameters(head.sort), operands, strict=False)):
        raise Refused(f"{head} cannot take these arguments")
    return substitute_sorts(head, sorts)(*operands)


def indicator(event: Term) -> Term:
    return if_(event, ONE, ZERO)


_X = sort_variable("X")
_x, _p, _D, _A = var("x", _X), var("p", REAL), var("D", dist(_X)), var("A", function(_X, PROP))
_c = var("c", PROP)
EXISTS = define("exists", lam(_A, not_(forall(_x, not_(_A(_x))))))
ALMOST_SURELY = define(
    "almost_surely", lam(_D, lam(_A, eq(call("E", _D, lam(_x, indicator(not_(_A(_x))))), ZERO)))
)
WITH_PROBABILITY = define(
    "with_probability", lam(_D, lam(_p, lam(_A, le(_p, call("E", _D, lam(_x, indicator(_A(_x))))))))
)
#: `WITHIN(c, t)` is `t`, where a function or a sample is read at a point, and has a value only if `c`.
WITHIN = define("in its domain", lam(_c, lam(_x, _x)), lam(_c, lam(_x, _c)))


def exists(variable: Var, body: Term) -> Term:
    return call(EXISTS, lam(variable, body))


def almost_surely(distribution: Term, variable: Var, body: Term) -> Term:
    return call(ALMOST_SURELY, distribution, lam(variable, body))


def is_nat(term: Term) -> Term:
    return conjunction([is_int(term), le(ZERO, term)])


def in_range(term: Term, low: Term, high: Term) -> Term:
    return conjunction([is_int(term), le(low, term), le(term, high)])


def lambdas(variables: Sequence[Var], body: Term) -> Term:
    return reduce(lambda rest, variable: lam(variable, rest), reversed(variables), body)


def foralls(variables: Sequence[Var], body: Term) -> Term:
    return reduce(lambda rest, variable: forall(variable, rest), reversed(variables), body)


def total(terms: Iterable[Term]) -> Term:
    terms = list(terms)
    return reduce(add, terms) if terms else ZERO


def product(terms: Iterable[Term]) -> Term:
    terms = list(terms)
    return reduce(mul, terms) if terms else ONE


BIND, PROCESS = const("the bind"), const("the process")
_A1, _A2, _A3 = map(sort_variable, "ABC")
_P, _Q, _g = var("P", dist(_A1)), var("Q", dist(_A2)), var("g", function(_A1, _A2, _A3))
_u, _v, _t, _S = var("x", _A1), var("y", _A2), var("t", REAL), var("S", function(REAL, _A1))
#: `join(P, Q, g)` is the law of `g(x, y)` for independent draws, and `iid(D, n)` is written `D^n`.
JOIN = define(
    "join",
    lambdas([_P, _Q, _g], call(BIND, _P, lam(_u, call(BIND, _Q, lam(_v, call("point", _g(_u, _v))))))),
    lambdas([_P, _Q, _g], TRUE),
)
IID = define(
    "iid", lambdas([_P, _p], call(PROCESS, lambdas([_t, _S], _P), _p)), lambdas([_P, _p], is_nat(_p))
)
#: `SUMMAND(x)` is `x`, as a term of an infinite sum. Only of terms that are not negative is that a supremum.
SUMMAND = define("term of a series", lam(_p, _p), lam(_p, le(ZERO, _p)))


def series(terms: Term) -> Term:
    """`sum[i = 1..inf] terms(i)`."""
    i = fresh_for(terms)
    k = fresh_for(terms, [i])
    return call("sup", lam(k, is_nat(k)), lam(k, call("sum", k, lam(i, SUMMAND(terms(i))))))


def terms_of_series(term: Term) -> Term | None:
    """The inverse of `series`."""
    k, i = var("k#", REAL), var("i#", REAL)
    if (
        term.op != "sup"
        or term.operands[1].sort.args[0] is not REAL
        or (total := term.operands[1](k)).op != "sum"
    ):
        return None
    each = total.operands[1](i)
    is_like = each.head is SUMMAND and k not in each.free
    return terms if is_like and series(terms := lam(i, each.operands[0])) is term else None


def sample_length(law: Term) -> Term | None:
    """How many points a draw from this law has, if it is plainly one of samples."""
    if law.op == PROCESS.name:
        return law.operands[1]
    return sample_length(meaning) if law.op and (meaning := unfolded(law)) else None


def power(base: Term, exponent: int) -> Term:
    """`base^exponent` for a positive exponent, as a product, by repeated squaring."""
    if exponent == 1:
        return base
    half = power(base, exponent // 2)
    return mul(mul(half, half), base) if exponent % 2 else mul(half, half)


def real_power(formula: Term) -> tuple[Term, Term] | None:
    """The base and the exponent, if the formula is the condition under which a real power has a value."""
    if (
        formula.op == "or"
        and formula.operands[0].op == "lt"
        and (last := conjuncts(formula.operands[1])[-1:])
    ):
        x, y = formula.operands[0].operands[1], last[0].operands[1] if last[0].op == "lt" else ZERO
        if formula.operands == (lt(ZERO, x), and_(eq(x, ZERO), lt(ZERO, y))):
            return x, y
    return None


def whole_power(base: Term, exponent: Term) -> Term:
    """That the power has a value as a product, as it has to a reader even where the kernel's has none."""
    return conjunction([is_int(exponent), or_(le(ZERO, exponent), not_(eq(base, ZERO)))])


def signed_power(base: Term, exponent: Term) -> Term:
    """The same, but for `0^0`, which readers too leave undefined where the exponent varies continuously."""
    return and_(lt(base, ZERO), is_int(exponent))


@memo
def conjuncts(formula: Term) -> tuple[Term, ...]:
    if formula.op == "and":
        return conjuncts(formula.operands[0]) + conjuncts(formula.operands[1])
    return () if formula is TRUE else (formula,)


@memo
def unfolded(term: Term) -> Term | None:
    """The term with the defined constant at its head replaced by its body."""
    head = term.head
    if isinstance(head, Const) and head.body is not None:
        return at_sort_of(head, head.body)(*term.operands)
    return None


def _usual_name(sort: Sort) -> str:
    if sort.kind == "variable" and sort.name.isalpha():
        return sort.name[0].lower()
    return {"dist": "Q", "function": "S"}.get(sort.kind, "x")


def fresh_for(function_term: Term, taken: Iterable[Var] = ()) -> Var:
    """A variable to apply a function to, named as its author named it where that name is free."""
    names = {variable.name for variable in (*function_term.free, *taken)}
    name = name_in(function_term) or _usual_name(function_term.sort.args[0])
    while name in names:
        name += "'"
    return var(name, function_term.sort.args[0])


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm outside binders, parents first, in a repeatable order."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.operands))


@memo
def heads(term: Term) -> frozenset[str]:
    """The names of the constants in a term, under binders too."""
    if isinstance(term, Const):
        return frozenset({term.name})
    return heads(term.body) if isinstance(term, Lam) else frozenset().union(*map(heads, term.args))


def ordered(terms: Iterable[Term]) -> list[Term]:
    """Terms in the same order in every run, smallest first. Sets of terms have no such order."""
    return sorted(terms, key=lambda term: term.key)


def replaced(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace whole subterms outside binders, outermost first."""
    done = dict(replacements)

    def visit(node: Term) -> Term:
        if node not in done:
            done[node] = node.head(*map(visit, node.operands)) if node.operands else node
        return done[node]

    return visit(term)
