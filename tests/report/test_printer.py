"""The printer is trusted, so what it prints is read back."""

from dataclasses import replace

import pytest

from pacsym.errors import InputError
from pacsym.kernel.formulas import add, and_, conjunction, le
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Lam, lam, substitute, var
from pacsym.language.elaborator import elaborate
from pacsym.language.readback import show_term
from pacsym.language.statements import Setting
from pacsym.logic.notation import conjuncts
from pacsym.printing.text import show_node
from pacsym.syntax.parser import parse


def without_groups(node):
    if node.kind == "group":
        return without_groups(node.children[0])
    return replace(node, children=tuple(map(without_groups, node.children)))


def flattened(term, depth=0):
    """The term with `and` nested to the right, and without repeats."""
    if isinstance(term, Lam):
        x = var(f"#{depth}", term.sort.args[0])
        return lam(x, flattened(term(x), depth + 1))
    term = term.head(*(flattened(operand, depth) for operand in term.operands))
    return conjunction(conjuncts(term)) if term.op == "and" else term


def test_nodes_read_back_with_and_without_their_brackets(random_texts, read):
    for text in random_texts(300, 4):
        node = read(text)
        assert read(show_node(node)) == node
        bare = without_groups(node)
        assert without_groups(read(show_node(bare))) == bare, text


def test_terms_read_back(random_texts, read, scope):
    for text in random_texts(500, 4):
        try:
            term = elaborate(read(text), scope)
        except InputError as error:  # A guard about `e` or `pi` alone is refused.
            assert "not a variable" in error.cause
            continue
        shown = show_term(term, scope.locals)
        assert flattened(elaborate(read(shown), scope)) is flattened(term), (text, shown)


@pytest.mark.parametrize(
    "text",
    [
        "a - b / (a - 2) - -a",
        "(a + b)^3 * a^n / 2",
        "2.001 * a <= 1 / 3",
        "Pr[w ~ D](loss(w) >= 1) = E[w ~ D] (1[a != b] * loss(w))",
        "(E[z ~ D] loss(z)) * a",
        "sum[j = 0..n] f(j) * j = prod[k = a..b] g(k, a)",
        "for all i in 1..n, t in (0, 1] with f(t) > 0: 0 <= f(i) < t",
        "S[n + 1 := z] = S",
        "with probability 1 - delta over T ~ D^n: for all P with finite KL(P, D): a.s. w ~ P: T(1) != w",
        "exists k in nat: |f(k)| <= e",
    ],
)
def test_a_term_is_shown_as_one_would_write_it(text, read, scope):
    with scope.names.consulted():
        assert show_term(elaborate(read(text), scope)) == text


def test_abbreviations_are_folded_back_in(read, scope):
    lets = "setting s\n let r(T, c) = sum[i = 1..n] c * loss(T(i))\n let m = E[T ~ D^n] r(T, 2)\n let one = 1"
    inner = Setting(scope).extended(parse(lets, "")[0].body).scope
    text = "m + 1 <= E[w ~ D] r(S[n := w], a) - r(S, a + b)"
    with scope.names.consulted():
        assert show_term(elaborate(read(text), inner), inner.locals) == text


def test_a_bound_name_never_captures(read, scope):
    term = elaborate(read("sum[i = 1..n] g(i, i * a)"), scope)
    assert show_term(substitute(term, {scope.locals["a"]: var("i", REAL)})) == "sum[i' = 1..n] g(i', i' * i)"


def test_two_variables_never_look_alike(read, scope):
    first, second = var("x#1", REAL), var("x#2", REAL)
    assert show_term(and_(le(first, second), le(first, first)), {"x": second}) == "x' <= x and x' <= x'"
    assert show_term(add(elaborate(read("e"), scope), var("e", REAL))) == "exp(1) + e"
