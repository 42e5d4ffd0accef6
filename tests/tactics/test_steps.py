"""Single steps, none of them from the library: each true claim beside a false neighbour."""

import pytest

HEADER = """theorem step
  given D : dist X, P : dist Y, f, g : X -> [0, 1], u : (X, Y) -> [0, 1], G : X -> prop, w : X, G(w)
  given n : nat, n >= 1, S : sample X, a, b : real, c > 0
  show """

PAIRS = {
    "linearity": ("E[x ~ D] (a * f(x) - g(x) + b) = a * E[x ~ D] f(x) - E[x ~ D] g(x) + b", ("+ b)", ")")),
    "a product inside": ("E[x ~ D] (f(x) * g(x)) <= E[x ~ D] f(x)", ("<=", ">=")),
    "nested": ("E[x ~ D] E[y ~ P] u(x, y)^2 <= E[x ~ D] E[y ~ P] u(x, y)", ("^2", " * 2")),
    "a squared mean": ("(E[x ~ D] f(x))^2 = E[x ~ D] E[z ~ D] f(x) * f(z)", ("f(z)", "g(z)")),
    "under a logarithm": ("log(E[x ~ D] exp(f(x) * g(x))) <= log(E[x ~ D] exp(f(x)))", ("* g", "+ g")),
    "events": ("Pr[x ~ D](f(x) > 1/2) <= Pr[x ~ D](f(x) + g(x) >= 1/2)", ("+ g", "- g")),
    "a mean lies in the range": ("(sum[i = 1..n] f(S(i))) / n <= 1", ("<=", "<")),
    "a constant sum": ("sum[i = 1..n] (f(S(i)) + c) >= n * c", ("n * c", "(n + 1) * c")),
    "suprema": ("sup[x in G] (f(x) + g(x)) <= sup[x in G] f(x) + sup[x in G] g(x)", ("<=", ">=")),
    "a scaled supremum": ("sup[x in G] c * f(x) = c * sup[x in G] f(x)", ("c *", "a *")),
    "updates": ("S[1 := w][1 := S(1)] = S", ("S(1)", "S(2)")),
    "integers": ("for all k in int with k < n + 1: k <= n", ("k in int", "k")),
    "the sign of exp": ("exp(-c) < 1", ("-c", "a")),
    "cancelling in exp": ("exp(a + b) = exp(a) * exp((c + 1) * (b / (c + 1)))", ("a + b", "a - b")),
    "logarithms": ("log(n / c) = log(n) - log(c)", ("- log", "+ log")),
    "dividing through": (
        "n * a <= log(exp(b) / c) + sqrt(c) => a <= (log(exp(b) / c) + sqrt(c)) / n",
        ("n *", "c *"),
    ),
    "powers": ("c^n > 0", ("c^n", "a^n")),
    "witnesses": ("exists x in G: f(x) <= 1", ("<=", "<")),
    "a named value": ("exists t: t = a + c and t > a", ("a + c", "a - c")),
    "boundedness": ("(x -> exp(a * f(x)) / c) bounded", ("/ c", "/ g(x)")),
    "Markov": ("Pr[x ~ D](f(x)^2 >= c) <= (E[x ~ D] f(x)^2) / c by markov_tail", ("/ c", "/ (2 * c)")),
    "Jensen": (
        "exp(E[x ~ D] f(x)) <= E[x ~ D] exp(f(x)) by jensen_line(phi := t -> exp(t), C := t -> true)",
        ("<=", ">="),
    ),
    "Fubini": ("E[x ~ D] E[y ~ P] u(x, y) = E[y ~ P] E[x ~ D] u(x, y) by fubini", (" by", " * 2 by")),
}


@pytest.mark.parametrize("name", PAIRS)
def test_true_step_is_proved(failures, name):
    assert failures(HEADER + PAIRS[name][0]) == {}


@pytest.mark.parametrize("name", PAIRS)
def test_false_neighbour_is_not(failures, name):
    claim, (old, new) = PAIRS[name]
    assert old in claim
    assert list(failures(HEADER + claim.replace(old, new))) == [4]


@pytest.mark.parametrize(
    ("claim", "kind"),
    [
        ("log(a) <= a", "undefined"),
        ("a <= b by jensen_log", "mismatch"),
        ("Pr[x ~ D](f(x) - g(x) >= c) <= (E[x ~ D] (f(x) - g(x))) / c by markov_tail", "premise"),
        ("a <= b", "open"),
    ],
)
def test_failures_are_told_apart(failures, claim, kind):
    assert failures(HEADER + claim)[4].kind == kind


@pytest.mark.parametrize(
    ("size", "is_proved"), [("|v(x) * w(x)| <= g(x)", True), ("v(x) * w(x) <= g(x)", False)]
)
def test_a_stated_bound_dominates_only_if_it_bounds_both_sides(failures, size, is_proved):
    given = f"D : dist X, g, v, w : X -> real, finite E[x ~ D] g(x), for all x: {size}"
    text = f"lemma step\n  given {given}\n  show finite E[x ~ D] (v(x) * w(x)) by dominated\n"
    assert is_proved != bool(failures(text))
