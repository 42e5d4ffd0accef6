"""Marks that the reader leaves in a term, where the term alone does not show what was written.

They follow a term through abbreviations, for `provisos` to find. The kernel gets the `plain` term.
"""

from collections.abc import Callable, Sequence

from pacsym.kernel.sorts import PROP, sort_variable
from pacsym.kernel.terms import Term, Var, define, lam, var
from pacsym.logic.naming import name_in, note
from pacsym.logic.notation import WITHIN, call, fresh_for, heads, lambdas

_a, _b = var("a", sort_variable("A")), var("b", sort_variable("A"))
#: `READ_AS(a, b)` is `a`, where the author wrote `b` and left its conditions unsaid.
READ_AS = define("read as", lambdas([_a, _b], _a))
#: `IGNORING(c, a)` is `a`, the value of a function that ignores an argument. `c` has a value if that has.
IGNORING = define("ignoring an argument", lambdas([var("c", PROP), _a], _a))
#: `IMPLIED(a, b)` is `a`, the range of a variable that the author left to be seen from `b`.
IMPLIED = define("implied by", lambdas([_a, _b], _a))
#: Each mark, and the place of the operand that it stands for.
_MARKS = {READ_AS.name: 0, IMPLIED.name: 0, IGNORING.name: 1, WITHIN.name: 1}


def is_marked(term: Term) -> bool:
    return not heads(term).isdisjoint(_MARKS)


def plain(term: Term) -> Term:
    """The term without its marks."""
    done: dict[Term, Term] = {}

    def visit(node: Term) -> Term:
        if not is_marked(node):
            return node
        if node not in done:
            if node.sort.kind == "function":
                x = fresh_for(node)
                done[node] = lam(x, visit(node(x)))
                note(done[node], name_in(node), overrule=True)
            elif node.op in _MARKS:
                done[node] = visit(node.operands[_MARKS[node.op]])
            else:
                done[node] = node.head(*map(visit, node.operands))
        return done[node]

    return visit(term)


def _pointwise(mark: Callable[..., Term], terms: Sequence[Term], taken: frozenset[Var]) -> Term:
    """A function is marked at each of its values, so that a mark is never applied."""
    if terms[0].sort.kind != "function":
        return mark(*terms)
    x = fresh_for(terms[0], taken.union(*(term.free for term in terms)))
    return lam(x, _pointwise(mark, [term(x) for term in terms], taken | {x}))


def read_as(meant: Term, written: Term) -> Term:
    if meant is plain(written):
        return written
    return _pointwise(lambda *pair: call(READ_AS, *pair), [meant, written], frozenset())


def ignoring(argument: Term, value: Term) -> Term:
    has_value = call("eq", argument, argument)
    return _pointwise(lambda term: call(IGNORING, has_value, term), [value], argument.free)


def within(condition: Term, value: Term) -> Term:
    return _pointwise(lambda term: call(WITHIN, condition, term), [value], condition.free)
