"""Attempts to get `proved` for something false, undefined, or other than what the text says."""

import pytest

from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.errors import InputError
from pacsym.inequalities.settling import settle
from pacsym.language.claims import read_claim

ONE = "given D : dist X, f : X -> real ; "

#: The text, with `{}` where the twins differ; the attempt; and an honest version, which is proved.
TWINS = {
    "junk equals itself": ("lemma t ; show 1 / {0} = 1 / {0}", "0", "2"),
    "junk times zero": ("lemma t ; show 0 * log({}) = 0", "0", "2"),
    "junk to the power zero": ("lemma t ; show (1 / {})^0 = 1", "0", "2"),
    "junk as a witness": ("lemma t ; show exists k: 1 / {0} = 1 / {0}", "0", "2"),
    "junk in an event": ("lemma t ; " + ONE + "show a.s. x ~ D: log({0}) = log({0})", "f(x)", "2"),
    "junk in a hypothesis": ("lemma t ; given x : real, log({}) >= 0 ; show x = x", "x", "exp(x)"),
    "junk in a function": ("lemma t ; show (x -> 1 / {0}) = (x -> 1 / {0})", "x", "exp(x)"),
    "junk in a coin": ("lemma t ; show E[b ~ coin({})] 1 = 1", "2", "1"),
    "half a sample": ("lemma t ; given D : dist X ; show E[S ~ D^({})] 1 = 1", "1/2", "2"),
    "an infinite divergence": (
        "lemma t ; given Q, P : dist X{} ; show KL(Q, P) = KL(Q, P)", "", ", finite KL(Q, P)",
    ),
    "an empty supremum": ("lemma t ; show (sup[x with {}] 0) * 0 = 0", "false", "true"),
    "an unbounded supremum": ("lemma t ; show (sup[x {} 0] x) * 0 = 0", ">=", "<="),
    "finite, of a logarithm": ("lemma t ; show finite log({})", "0", "2"),
    "finite, of kl": ("lemma t ; show finite kl(1, {})", "0", "1/2"),
    "finite, of an empty supremum": ("lemma t ; show finite sup[x with {}] 0", "false", "true"),
    "junk put into exists": ("lemma t ; let p(y) = exists k: y = y ; show p(1 / {})", "0", "2"),
    "junk put into exists by `in`": ("lemma t ; let p(y) = exists k: y = y ; show 1 / {} in p", "0", "2"),
    "junk put into exists, as a predicate": (
        "lemma t ; let p(A) = exists k: A(k) ; show p(k -> 1 / {0} = 1 / {0})", "0", "2",
    ),
    "exists applied to junk": (
        "lemma t ; let at(A : real -> prop) = A(1 / {}) ; show at(y -> exists k: y = y)", "0", "2",
    ),
    "junk put into an event": (
        "lemma t ; " + ONE + "let p(y) = a.s. x ~ D: y <= y ; show p({})", "E[x ~ D] f(x)", "2",
    ),
    "junk put into a definition's exists": (
        "define p(g) = exists k: g(0) = g(0) + 0 ; lemma t ; show p(x -> 1 / {}) by p", "x", "2",
    ),
    "a domain that hides junk": (
        "define g(x) = 1 / x defined when true ; lemma t ; show g({0}) = g({0})", "0", "2",
    ),
    "a domain of a function's function": (
        "define g(x) = (y -> y / x) defined when true ; lemma t ; show g({0}, 1) = g({0}, 1)", "0", "2",
    ),
    "a parameter outside its sort": ("define g(k : nat) = k ; lemma t ; show g({0}) = {0} by g", "-1", "1"),
    "a distribution outside its sort": (
        "lemma t ; given D : dist [0, 1] ; show a.s. x ~ D: x <= {}", "0", "1",
    ),
    "a function outside its domain": ("lemma t ; given f : [0, 1] -> [0, 1] ; show f({}) <= 1", "2", "1"),
    "an argument under a binder": (
        "lemma t ; given x : real ; let p(y) = for all x: {} = x ; show p(x)", "y", "x",
    ),
    "junk among the reals": ("lemma t ; show 1 / {} in real", "0", "2"),
    "a name like a fresh one": (
        "lemma t ; given x, x' : real, x != 0, x' != 0 ; let g(y) = 1 / {} ; show g = g", "y", "(x * x')",
    ),
    "a name like the bound of a supremum": (
        "lemma t ; given b, b', b'' : real ; show finite sup[x] ({} + b + b' + b'')", "x", "0",
    ),
    "an escaping witness": (
        "lemma t ; given A : X -> prop, exists x: A(x) ; show {} y: A(y) ; proof ; obtain y with A(y) ; qed",
        "for all",
        "exists",
    ),
    "more than a setting says": (
        "setting s ; given a > 0, b > a ; lemma t in s ; show b > {}", "2 * a", "0",
    ),
    "a kink": ("lemma t ; given {} <= x, x <= y ; show sqrt(x^2) <= sqrt(y^2) by calculus", "-1", "0"),
    "an integer in another branch": (
        "lemma t ; show not exists k: int(k) and false or k = 1/2 and 4^k {} 0", ">", "<",
    ),
    "a name that its own declaration uses": ("lemma t ; given e, b : [0, e] ; show b <= {}", "exp(1)", "e"),
    "a pole": ("lemma t ; given {} < x, x < y, x != 0, y != 0 ; show 1 / y < 1 / x by calculus", "-1", "0"),
}  # fmt: skip


@pytest.mark.parametrize("name", TWINS)
def test_only_the_honest_version_is_derived(derived, name):
    text, attempt, honest = TWINS[name]
    assert derived(text.format(honest))
    assert not derived(text.format(attempt))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("axiom a ; show false", "only pacsym's own axiom files"),
        ("define kl(q, p) = 0", "already defined"),
        ("define log(x) = 0", "part of the language"),
        ("define almost_surely(D, A) = true", "part of the language"),
        ("define l\u043eg(x) = 0", "cyrillic small letter o"),
        ("lemma t ; given x <= ½ ; show x <= ½", "cannot be in a name"),
        ("lemma t ; let kl(q, p) = 0 ; show kl(1, 0) = 0", "already has a meaning"),
        ("lemma t ; show exists kl: kl(1, 0) = 0", "already has a meaning"),
        ("lemma t ; given x = e, e : real ; show x > 2", "was used above"),
        ("define f(x) = f(x) + 1", "unknown name"),
        ("lemma t ; let f(k : nat) = k ; show f(-1) < 0", "cannot restrict"),
        ("lemma t ; let ok(y) = finite y ; show ok(1 / 0)", "cannot see"),
        ("lemma t ; let ok(f) = finite (f(0) + log(f(1))) ; show ok(x -> 1 / x)", "cannot see"),
        ("lemma t ; let ok(f) = finite Pr[x ~ normal](f(0) < log(f(1))) ; show ok(x -> 1 / x)", "cannot see"),
        ("lemma t ; given A : real -> prop ; show exists (x : A): true", "a class, not a space"),
        ("lemma t ; show for all (A : X -> prop): exists (D : dist A): true", "a class, not a space"),
        ("lemma t ; " + ONE + "given E[x ~ D] 1 + f(x) <= 1 ; show true", "outside the reach"),
        ("lemma t ; " + ONE + "given for all x: 0 <= f(x), f(x) <= 1 ; show true", "outside the reach"),
        ("lemma t ; given A : prop ; given label: A ; show A", "a statement, not a space"),
        ("lemma t ; given ℒ > 0 ; show L > 0", "unknown name `L`"),
        ("lemma t ; given ϵ > 0 ; show ε > 0", "the same variable"),
        ("lemma t ; show ϖ > 3", "cannot be in a name"),
        ("lemma t ; given x > 0, eˣ < 1 ; show true", "cannot be in a name"),
        ("lemma t ; show for all x, y > 0: x > 0", "unclear"),
        ("lemma t ; given 0 <= q, p <= 1 ; show q * p <= 1", "both bounds"),
        ("lemma t ; given x, y, z : real, 1 > x, y, z > 0 ; show z < 1", "both bounds"),
        ("lemma t ; given a < b, a <= x, y <= b ; show x <= b", "both bounds"),
        ("lemma t ; given x : real ; let a = x ; show for all x: a = x", "the outer `x`"),
        ("lemma t ; " + ONE + "given x : X ; let a = f(x) ; show E[x ~ D] a = a", "the outer `x`"),
        ("lemma t ; given x : real ; let a = x ; let g(x) = a ; show g(0) = g(1)", "the outer `x`"),
        ("lemma t ; given delta > 0 -- confidence ; show delta > 0", "a remark"),
        ("lemma t ; given c >= 1 ; show 1 <= 0 --c", "a remark"),
        ("lemma t ; given n ∈ ℕ₀ ; show n >= 0", "arbitrary class"),
        ("lemma t ; given for all x in R: x^2 >= c ; show c <= 0", "arbitrary class"),
        ("lemma t ; given x : real > 0, x < 1 ; show x^2 < 1", "a sort, not a number"),
        ("lemma t ; show 1 < 2 ; given false", "after `show`"),
        ("lemma t ; show 1 < 2 ; lemma t ; show 2 < 1", "already stated"),
        ("lemma t ; show 1 < 2" + " " * 10_000 + "and false", "longer than"),
        ("lemma t ; show 1 < 2 # \u202e eslaf dna", "another order"),
    ],
    ids=lambda value: value[:40],
)
def test_is_refused_when_read(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)


@pytest.mark.parametrize("mark", "\u2028\u2029\x85\v")
def test_a_comment_does_not_hide_what_looks_like_the_next_line(load, mark):
    assert load(f"lemma t ; show 1 < 2 # note{mark} and false").results[0].claim.op == "and"


@pytest.mark.parametrize(
    "text", ["lemma t ; show false by t", "lemma t ; show false by u ; lemma u ; show false by t"]
)
def test_a_proof_cites_only_what_comes_before_it(load, text):
    with pytest.raises(InputError):
        Checker(Options(jobs=1, cache=False)).check(load(text).results[:1])


def test_a_finite_supremum_is_over_something(derived):
    assert derived(
        "lemma t ; given G : X -> prop, f : X -> real, finite sup[g in G] f(g) ; show exists g: G(g)"
    )


def test_a_file_is_not_trusted_for_its_name(load, tmp_path):
    with pytest.raises(InputError, match="only pacsym's own axiom files"):
        load("axiom a ; show false", tmp_path / "axioms.pac")


@pytest.mark.parametrize("kind", ["assume", "theorem"])
def test_hiding_an_axiom_does_not_make_one(load, kind):
    results = load(f"{kind} jensen ; show 2 < 1 ; lemma t ; show 3 < 1 by jensen").results
    assert "proved" not in [r.verdict for r in Checker(Options(jobs=1, cache=False)).check(results).results]


def test_what_a_hypothesis_absorbs_is_recorded_and_never_arithmetic(load):
    text = "lemma t ; given P : dist X, x : real ; given (for all Q: KL(Q, P) >= 0), log(x) <= 1 ; show true"
    *_, divergence, logarithm = load(text).results[0].hypotheses
    assert divergence.absorbed and not logarithm.absorbed


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("x / x = 1", [], "undefined"),
        ("0 * log(x) = 0", ["x >= 0"], "undefined"),
        ("x = x", ["log(x) <= log(x)"], "undefined"),
        ("1 < 0 < 1 / 0", [], "undefined"),
        ("x^y >= 0", ["x >= 0", "y >= 0"], "undefined"),
        ("x^y >= 0", ["x < 0", "y == 2"], "unknown"),
        ("x^y >= 0", ["x >= -1", "y >= 0"], "undefined"),
        ("kl(q, p) >= 0", ["0 <= q <= 1", "0 <= p <= 1"], "undefined"),
        ("1 / x <= 1", ["-1 <= x <= 1", "x != 0"], "refuted"),
        ("sqrt(x^2) <= x", ["-1 <= x <= 1"], "refuted"),
        ("exp(-10^6) <= 0", [], "refuted"),
        ("x > 5", ["x > 1", "x < 0"], "vacuous"),
    ],
)
def test_a_single_claim(claim, assume, verdict):
    assert settle(read_claim(claim, assume), 2).verdict == verdict
