"""Each rule, used and abused."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pacsym.kernel import formulas as f
from pacsym.kernel import rules
from pacsym.kernel.rules import Theorem, assume
from pacsym.kernel.sorts import PROP, REAL, Refused, function, sort_variable
from pacsym.kernel.terms import const, define, lam, num, substitute_sorts, var

X = sort_variable("X")
x, y, p, q = var("x", REAL), var("y", REAL), var("p", PROP), var("q", PROP)
a, b, g = var("a", X), var("b", X), var("g", function(REAL, REAL))
POSITIVE = lam(x, f.lt(f.ZERO, x))
FORGED = SimpleNamespace(conclusion=f.FALSE, hypotheses=frozenset(), basis=frozenset())


def sequent(theorem):
    return set(theorem.hypotheses), theorem.conclusion


def test_implication():
    both = rules.modus_ponens(assume(f.implies(p, q)), assume(p))
    assert sequent(both) == ({f.implies(p, q), p}, q)
    assert sequent(rules.discharge(p, both)) == ({f.implies(p, q)}, f.implies(p, q))


def test_quantifiers():
    general = rules.generalise(x, rules.reflexivity(x))
    assert sequent(general) == (set(), f.forall(y, f.eq(y, y)))
    assert rules.specialise(general, f.PI).conclusion is f.eq(f.PI, f.PI)
    nested = assume(f.forall(x, f.forall(y, f.le(x, y))))
    assert rules.specialise(nested, y).conclusion is f.forall(x, f.le(y, x))


def test_instantiation_reaches_the_hypotheses():
    assert sequent(rules.instantiate(assume(POSITIVE(x)), {x: y})) == ({POSITIVE(y)}, POSITIVE(y))
    same = f.eq(var("a", REAL), var("b", REAL))
    assert sequent(rules.instantiate_sorts(assume(f.eq(a, b)), {X: REAL})) == ({same}, same)


def test_equality():
    moved = rules.substitute_equals(assume(f.eq(x, y)), POSITIVE, assume(POSITIVE(x)))
    assert sequent(moved) == ({f.eq(x, y), POSITIVE(x)}, POSITIVE(y))
    pointwise = rules.specialise(assume(f.forall(x, f.eq(g(x), x))), y)
    assert rules.extensionality(y, pointwise).conclusion is f.eq(g, lam(x, x))


def test_a_definition_holds_at_each_of_its_sorts():
    same = substitute_sorts(define("same", lam(a, a)), {X: REAL})
    assert sequent(rules.definition(same)) == (set(), f.eq(same, lam(x, x)))


@pytest.mark.parametrize(
    "rule",
    [
        lambda t: rules.discharge(p, t),
        lambda t: rules.modus_ponens(assume(f.implies(t.conclusion, p)), t),
        lambda t: rules.modus_ponens(rules.discharge(p, t), assume(p)),
        lambda t: rules.specialise(rules.generalise(x, t), y),
        lambda t: rules.instantiate(t, {x: y}),
        lambda t: rules.instantiate_sorts(t, {X: REAL}),
        lambda t: rules.substitute_equals(t, f.le(x), assume(f.le(x, x))),
        lambda t: rules.substitute_equals(rules.reflexivity(y), f.eq(x, y).head(x), t),
        lambda t: rules.extensionality(x, t),
        lambda t: rules.smt([t], f.le(x, y)),
        lambda t: rules.smt(iter([t]), f.le(x, y)),
    ],
)
def test_no_rule_forgets_what_a_premise_rests_on(rule):
    premise = rules.modus_ponens(rules.postulate("taken", f.implies(q, f.eq(x, y))), assume(q))
    theorem = rule(premise)
    assert q in theorem.hypotheses and [taken.name for taken in theorem.basis] == ["taken"]


ABUSES = {
    "assume a number": lambda: assume(x),
    "assume an open term": lambda: assume(POSITIVE(y).head(lam(x, x).body, y)),
    "postulate a number": lambda: rules.postulate("n", x),
    "affirm the consequent": lambda: rules.modus_ponens(assume(f.implies(p, q)), assume(q)),
    "take or for implies": lambda: rules.modus_ponens(assume(f.or_(p, q)), assume(p)),
    "generalise a hypothesis": lambda: rules.generalise(x, assume(POSITIVE(x))),
    "generalise a function of a hypothesis": lambda: rules.generalise(g, assume(POSITIVE(g(x)))),
    "generalise a constant": lambda: rules.generalise(f.PI, rules.reflexivity(f.PI)),
    "specialise at another sort": lambda: rules.specialise(assume(f.forall(x, POSITIVE(x))), a),
    "specialise at an index": lambda: rules.specialise(assume(f.forall(x, POSITIVE(x))), lam(x, x).body),
    "specialise no quantifier": lambda: rules.specialise(assume(p), x),
    "instantiate at another sort": lambda: rules.instantiate(assume(p), {p: x}),
    "substitute by an inequality": lambda: rules.substitute_equals(
        assume(f.le(x, y)), POSITIVE, assume(POSITIVE(x))
    ),
    "substitute into something else": lambda: rules.substitute_equals(
        assume(f.eq(x, y)), POSITIVE, assume(p)
    ),
    "substitute by a Python function": lambda: rules.substitute_equals(
        assume(f.eq(x, y)), lambda side: p if side is x else f.FALSE, assume(p)
    ),
    "extend from one point": lambda: rules.extensionality(x, assume(f.eq(g(x), x))),
    "unfold a primitive": lambda: rules.definition(f.PI),
    "unfold a variable": lambda: rules.definition(x),
    "a forged premise": lambda: rules.discharge(p, FORGED),
    "a forged premise of smt": lambda: rules.smt([FORGED], f.FALSE),
    "construct": lambda: Theorem(),
    "subclass": lambda: type("Mine", (Theorem,), {}),
    "assign": lambda: setattr(assume(p), "hypotheses", frozenset()),
    "delete": lambda: delattr(assume(p), "basis"),
    "pickle": lambda: pickle.dumps(assume(p)),
    "copy": lambda: copy.copy(assume(p)),
}


@pytest.mark.parametrize("name", ABUSES)
def test_is_refused(name):
    with pytest.raises(Refused):
        ABUSES[name]()


@pytest.mark.parametrize(
    "goal",
    [
        f.or_(p, f.not_(p)),
        f.le(f.ZERO, f.mul(f.log(x), f.log(x))),
        f.implies(f.eq(a, b), f.eq(b, a)),
        f.eq(f.eq(p, q), f.eq(q, p)),
        f.le(f.ZERO, f.if_(f.le(f.ZERO, x), x, f.neg(x))),
        f.lt(num(-(2**13_000)), num(1 - 2**13_000)),
        f.eq(var(") (assert false) (", REAL), var(") (assert false) (", REAL)),
    ],
    ids=range(7),
)
def test_smt_proves(goal):
    assert sequent(rules.smt([], goal)) == (set(), goal)


@pytest.mark.parametrize(
    "goal",
    [
        f.lt(f.ZERO, f.mul(x, x)),
        f.eq(f.inv(f.ZERO), f.ZERO),
        f.eq(f.mul(x, f.inv(x)), f.ONE),
        f.le(f.ZERO, f.sqrt(x)),
        f.eq(a, b),
        f.eq(var("pi", REAL), f.PI),
        f.eq(define("c", f.ONE), define("c", f.ZERO)),
        f.eq(const("pad", function(REAL, REAL))(x), var("pad", function(REAL, REAL))(x)),
        f.implies(f.eq(var("x", X), a), f.eq(x, var("a", REAL))),
        f.implies(POSITIVE(x), f.forall(x, POSITIVE(x))),
        var("true", PROP),
        var("p Bool) (assert false) (declare-const q", PROP),
    ],
    ids=range(12),
)
def test_smt_refuses(goal):
    assert rules.decide([], goal) is rules.Answer.SAT
    with pytest.raises(Refused):
        rules.smt([], goal)


def test_the_guards_hold_under_python_O():
    code = (
        "from pacsym.kernel import rules, terms, sorts\n"
        "p = terms.var('p', sorts.PROP)\n"
        "rules.generalise(p, rules.assume(p))"
    )
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert "is not arbitrary" in done.stderr


def test_the_kernel_is_small_and_alone_in_making_theorems():
    kernel = Path(rules.__file__).parent
    assert sum(len(path.read_text("utf-8").splitlines()) for path in kernel.glob("*.py")) < 1200
    others = [path for path in kernel.parent.rglob("*.py") if path.parent != kernel]
    words = ("rules._", "import _theorem", "__new__(Theorem", "terms._")
    assert not [path for path in others if any(word in path.read_text("utf-8") for word in words)]
