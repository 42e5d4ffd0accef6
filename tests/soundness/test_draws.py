"""Attempts to abuse successive draws, and the notation that rests on them. Each has a twin that is true."""

import pytest

from pacsym.errors import InputError

DRAWS = "lemma t ; given P : dist X, K : X -> dist Y, f : Y -> real ; "
PROCESS = "lemma t ; given K : (real, sample Z) -> dist Z, f : Z -> [0, 1] ; "
ONE = "lemma t ; given D : dist X, A, B : X -> prop, f : X -> [0, 1] ; "

TWINS = {
    "the tower rule, when the iterated mean exists": (
        DRAWS + "given finite E[x ~ P] E[y ~ K(x)] {} ; "
        "show E[y ~ bind(P, K)] f(y) = E[x ~ P] E[y ~ K(x)] f(y) by bind_E",
        "f(y)",
        "|f(y)|",
    ),
    "an exchange of means, when the inner law depends on the outer draw": (
        "lemma t ; given P : dist X, K : X -> dist Y, a : X, f : Y -> [0, 1] ; "
        "show E[x ~ P] E[y ~ K({})] f(y) = E[y ~ K(a)] E[x ~ P] f(y) by join_swap",
        "x",
        "a",
    ),
    "recursion without nat": (
        PROCESS + "given n : {} ; show process(K, n + 1) = "
        "bind(process(K, n), S -> bind(K(n + 1, S), z -> point(S[n + 1 := z]))) by process_rec",
        "int",
        "nat",
    ),
    "a law that is given the point that it draws": (
        PROCESS + "given n : nat ; show E[S ~ process(K, n + 1)] f(S(n + 1)) = "
        "E[S ~ process(K, n)] E[z ~ K(n + {}, S)] f(z) by process_succ(F := S -> f(S(n + 1)))",
        "2",
        "1",
    ),
    "a point past the end": (
        PROCESS + "given n : nat ; show E[S ~ process(K, n + 1)] f(S(n + {})) <= 1", "2", "1",
    ),
    "a process that looks ahead": (PROCESS + "show adapted((t, S) -> sum[i = 1..{}] f(S(i)))", "t + 1", "t"),
    "a rate that sees the present": (
        PROCESS + "show predictable((t, S) -> sum[i = 1..{}] f(S(i)))", "t", "t - 1",
    ),
    "conditioning on a null event": (
        ONE + "given Pr[x ~ D](B(x)) {} 0 ; show Pr[x ~ D](A(x) | B(x)) >= 0", ">=", ">",
    ),
    "a variance that may be infinite": (
        "lemma t ; given D : dist X, f : X -> real, finite E[x ~ D] {} ; show Var[x ~ D] f(x) >= 0",
        "f(x)",
        "f(x)^2",
    ),
    "a series with negative terms": (
        "lemma t ; given a : nat -> real, for all k in nat: sum[j = 1..k] a(j) <= 1 ; "
        "given for all j in nat with j >= 1: a(j) >= {} ; show sum[j = 1..inf] a(j) <= 1 by series_le",
        "-1",
        "0",
    ),
    "a series that converges has no negative term": (
        "lemma t ; given a : real -> {}, finite sum[j = 1..inf] a(j) ; show true", "real", "[0, 1]",
    ),
    "two draws, and a law without a value": (
        "lemma t ; given c {} 0, exists k: with probability 1 over x ~ point(k), y ~ point(log(c)): y = y ; "
        "show true",
        ">=",
        ">",
    ),
    "two draws, and an event without a value": (
        "lemma t ; given L : dist X, A : X -> dist H, f : H -> {}0, 1] ; "
        "show with probability 1 over S ~ L, h ~ A(S): log(f(h)) <= 0",
        "[",
        "(",
    ),
    "the inverse of kl, at a negative level": (
        "lemma t ; given 0 <= q <= 1, c >= {} ; show q <= kl_upper(q, c) by kl_upper_range", "-1", "0",
    ),
    "a norm in more dimensions": (
        "lemma t ; given d : nat, u, v : real^d ; show inner(u, {}) >= 0", "v", "u",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TWINS)
def test_only_the_sound_twin_is_derived(derived, name):
    text, unsound, sound = TWINS[name]
    assert derived(text.format(sound))
    assert not derived(text.format(unsound))


@pytest.mark.parametrize("name", ["Var", "process", "binom", "bind", "kl_upper", "adapted"])
def test_an_author_keeps_a_name_that_the_library_has_too(derived, name):
    assert derived(f"define {name}(x, y) = x - y ; lemma t ; show {name}(5, 2) = 3 by {name}")
    assert derived(f"lemma t ; given {name} > 0 ; show 2 * {name} > 0")


def test_the_librarys_lemmas_do_not_speak_of_an_authors_constant(derived):
    assert not derived("define binom(n, k) = 7 ; lemma t ; show binom(3, 0) = 1 by binom_zero")


@pytest.mark.parametrize(
    "claim", ["inner(u, v) >= 0", "‖v[1 := 0] - u‖ >= 0", "a.s. S ~ normal^k: ⟨S, u⟩ >= 0"]
)
def test_vectors_of_two_dimensions_are_not_combined(load, claim):
    with pytest.raises(InputError, match="do not have one dimension"):
        load(f"lemma t ; given d, k : nat, u : real^d, v : real^k ; show {claim}")


def test_a_drawn_vector_has_the_dimension_of_its_law(derived):
    assert derived(
        "lemma t ; given d : nat, u : real^d ; "
        "show a.s. S ~ normal^d: ‖S - u‖ = sqrt(sum[i = 1..d] ((S(i) - u(i)) * (S(i) - u(i))))"
    )


def test_a_finite_divergence_from_a_prior_with_a_domain_is_a_guard(derived):
    text = "lemma t ; given prior : nat -> dist H, t : {} ; "
    text += "show for all Q with finite KL(Q, prior(t)): KL(Q, prior(t)) >= 0"
    assert derived(text.format("nat"))
    assert not derived(text.format("int"))
