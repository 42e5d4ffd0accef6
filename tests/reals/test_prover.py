"""Each method proves what it is for, and fails on the nearest false claim."""

import pytest

from pacsym.kernel import rules
from pacsym.kernel.formulas import FALSE, ONE, ZERO, add, exp, forall, le, log, lt, mul, sub
from pacsym.kernel.sorts import REAL, function
from pacsym.kernel.terms import num, var
from pacsym.language.claims import read_claim
from pacsym.language.readback import show_term
from pacsym.reals.prover import Budget, prove
from pacsym.resources import DERIVATIONS

COINS = "0 <= q <= 1; 0 < p < 1"

# The method, a true claim, and a change that makes it false or undefined.
CASES = [
    ("derivatives", f"kl(q, p) >= 2*(q - p)^2; {COINS}", ("2*", "2.001*")),
    ("derivatives", "log(1 - p + p*exp(t)) - p*t <= t^2/8; 0 <= p <= 1", ("/8", "/8.001")),
    ("derivatives", "exp(x) > 1 + x + x^2/2; x > 0", ("x > 0", "x >= 0")),
    ("derivatives", "x*log(x) >= -1/e; x > 0", (">=", ">")),
    ("derivatives", "log(1 + x) >= 2*x/(2 + x); x >= 0", ("x >= 0", "x >= -1/10^9")),
    ("taking logarithms", "cosh(x) <= exp(x^2/2)", ("/2", "/2.000001")),
    ("taking logarithms", "9^9^9 > 10^300", (">", "<")),
    ("changing variables", "(1 + 1/x)^(x + 1/2) > e; x > 0", ("1/2", "0.499999")),
    ("changing variables", "log(1 + x) <= x/sqrt(1 + x); x >= 0", ("x >= 0", "x > -1")),
    ("squaring", "abs(q - p) <= sqrt(1 - exp(-kl(q, p))); 0 < q < 1; 0 < p < 1", ("-kl", "-0.99*kl")),
    ("interval subdivision", "exp(x) + log(x)^2 - 3*x > -0.3; 1/2 <= x <= 2", ("0.3", "0.28")),
    ("splitting ranges", "exp(x) - log(x) > 2.3303; x > 0", ("2.3303", "2.3304")),
    ("concavity", "exp(x) + exp(x^2) <= 2 + 2*(e - 1)*x; 0 <= x <= 1", ("x <= 1", "x <= 1.0001")),
    (
        "tangents",
        "a*log(a/c) + b*log(b/d) >= (a + b)*log((a + b)/(c + d)); a > 0; b > 0; c > 0; d > 0",
        (">=", ">"),
    ),
    ("Taylor and Pade bounds", f"p <= q + sqrt(2*q*c) + 2*c; kl(q, p) <= c; {COINS}", ("2*q", "1.9*q")),
    ("integer cases", "2^n >= n + 1; n >= 0; int n", ("; int n", "")),
    ("integer cases", "(1 - p)^n <= exp(-n*p); 0 <= p <= 1; n >= 0; int n", ("n >= 0", "n >= -1")),
    ("algebra", "log(6*x/y) == log(2*x) - log(y/3); x > 0; y > 0", ("x > 0; y > 0", "x*y > 0")),
    ("algebra", "sqrt(8*x^3)/x == 2*sqrt(2*x); x > 0", ("x > 0", "x >= 0")),
    ("ball arithmetic", "log(1 + exp(-100)) > 0", ("> 0", "> exp(-100)")),
    ("solving hypotheses", "x*exp(-x) >= 1/(2*e^2); log(x)^2 <= 1; x > 0", ("2*e^2", "e")),
    ("absorbing logarithms", "a*log(x) + b <= x; a >= 1; x >= 2*a*log(2*a) + 2*b; x > 0", ("2*b", "b")),
    ("contraposition", "n <= 2*c*log(c/d); n <= c*log(n/d); c >= 1; 0 < d < 1; n >= 1", ("2*c", "1.3*c")),
    ("exponentiating", "log(x) - log(x - log(x)) <= 0.46; x >= 1", ("0.46", "0.458")),
    ("naming logarithms", "log(1 + sqrt(log(k/d))) <= sqrt(log(k/d)); k >= 1; 0 < d < 1", ("<=", "<= 0.99*")),
    ("comparing parts", "(a + b)^19*c^3 < (a + 2*b + 1)^30; a > 0; b > 0; 0 < c < 1", (" + 1)", ")")),
    (
        "comparing parts",
        "sqrt(a*b*c/d) + f <= sqrt(a*b) + 1; 0 < a < b; 0 < c < d; f < 1",
        ("< d;", "< 2*d;"),
    ),
    ("lowering powers", "(x + y + 2)^41 > x^2 + 3*y; x > 0; y > 0", (" + 2)", ")")),
    ("taking logarithms", "(1 + x)^60 <= exp(60*x); x > -1", ("exp(60", "exp(59")),
    ("algebra", "log(x + y) <= x; x >= 0; y >= 0; y^2 - x^2 == 1", ("== 1", "== 1.001")),
    ("algebra", "y <= 1 + x; x >= 0; y > 0; log(y) == x/(2 + x)", ("x/(2 + x)", "x")),
    ("ball arithmetic", "pi^3 > 31.00627668029982017547631506710139", ("139", "140")),
    ("polynomial arithmetic", "x*(pi - x) <= 2.4674011002723396547086227499690378", ("378", "377")),
    ("integer cases", "1/(2*m + 4*n + 1)^2 <= 1; int m; int n", ("2*m", "3*m")),
    ("integer cases", "n^2 - 7 != 0; int n", ("7", "9")),
    ("polynomial arithmetic", "floor(x)^2 <= x^2; x >= 0", ("x >= 0", "x >= -1")),
]


@pytest.mark.parametrize(("method", "claim", "change"), CASES)
def test_true_claims_are_proved(attempt, method, claim, change):
    result = attempt(claim)
    assert result.proof
    assert result.budget.tried[method]


@pytest.mark.parametrize(("method", "claim", "change"), CASES)
def test_their_false_neighbours_are_not(attempt, method, claim, change):
    assert change[0] in claim
    assert attempt(claim.replace(*change), work=400).proof is None


@pytest.mark.parametrize(
    "claim",
    [
        "x/x == 1; -1 <= x <= 1",
        "1/(x^2 - 2)*(x^2 - 2) == 1; 1 <= x <= 2",
        "exp(log(x)) == x; x >= 0",
        "sqrt((x - 1/3)^2 - 1/10^80)^2 == (x - 1/3)^2 - 1/10^80",
        "exp(-10^30*(x - 0.7310585)^2) <= 1/2; 0 <= x <= 1",
        "log(x) <= 1000; x >= 1",
        "exp(x) >= 1 + x + 1/10^40",
        "exp(x - 1/3) > x + 2/3",
    ],
)
def test_what_no_sample_can_see_is_still_not_proved(attempt, claim):
    assert attempt(claim, work=400).proof is None


@pytest.mark.parametrize(
    ("given", "show"),
    [
        ("kl_domain(q, p)", "kl(q, p) >= 2 * (q - p)^2"),
        ("0 <= q <= 1, 0 < p < 1", "kl_domain(q, p)"),
        ("x != 0", "exp(x) != 1 + x"),
        ("x : real", "x < 0 or log(1 + x) <= x"),
        ("x : real", "x > 0 => sinh(x) > x and tanh(x) < x"),
        ("x : real", "cosh(x) = 1 <=> x = 0"),
        ("exp(x) <= 1 + x", "x = 0"),
        ("x * y = x * log(2), x > 0", "exp(y) = 2"),
        ("A : prop, A, A => x > 1", "log(x) * 1[A] < x - 1"),
    ],
)
def test_any_quantifier_free_goal(loader, real_lemmas, given, show):
    path = DERIVATIONS / f"unsaved_{len(loader.modules)}.pac"
    (result,) = loader.load(path, f"lemma claim\n  given {given}\n  show {show}\n").results
    proof = prove(result.claim, [*map(rules.assume, result.premises)], real_lemmas, Budget(seconds=600))
    assert proof.theorem.conclusion is result.claim


def test_a_hypothesis_may_be_the_only_link_between_two_bounds(attempt):
    assert attempt("a*b/n + a/n <= u; 0 <= a <= 2*c; b >= 1; u > 0; n > 0; 4*b/u*c <= n").proof


def test_a_search_takes_up_where_its_budget_ended(real_lemmas):
    goal = read_claim("cosh(x) <= exp(x^2/2)").goal.term
    whole = Budget.of_work(6000)
    assert prove(goal, [], real_lemmas, whole)
    budget, searches = Budget.of_work(0.7 * whole.spent), {}
    assert prove(goal, [], real_lemmas, budget, searches) is None
    budget.work = 1.3 * whole.spent
    assert prove(goal, [], real_lemmas, budget, searches).theorem.conclusion is goal


def test_contradictory_facts_give_false(real_lemmas):
    claim = read_claim("x > 0", ["cosh(x) > exp(x^2/2)"])
    proof = prove(FALSE, [*map(rules.assume, claim.hypotheses)], real_lemmas, Budget(seconds=600))
    assert proof.theorem.conclusion is FALSE


def test_other_terms_are_variables_and_other_facts_are_ignored(real_lemmas):
    x, z, f = var("x", REAL), var("z", REAL), var("f", function(REAL, REAL))
    u = f(exp(x))
    goal = le(sub(u, mul(u, u)), log(add(ONE, u)))
    needed = rules.assume(le(ZERO, u))
    noise = [forall(z, le(f(z), ONE)), *(lt(num(k), log(f(num(k)))) for k in range(12))]
    proof = prove(goal, [needed, *map(rules.assume, noise)], real_lemmas, Budget(seconds=600))
    assert proof.theorem.conclusion is goal
    assert proof.theorem.hypotheses == {needed.conclusion}
    pieces = [piece for _, step in proof.explanation.walk() for piece in step.pieces]
    assert all(piece.free <= {x, f} for piece in pieces if not isinstance(piece, str))
    assert prove(goal, [*map(rules.assume, noise)], real_lemmas, Budget(seconds=600)) is None


def test_a_fact_passes_on_its_own_hypotheses(real_lemmas):
    x = var("x", REAL)
    fact = rules.smt([rules.assume(le(ONE, x))], lt(ZERO, x))
    proof = prove(le(log(x), x), [fact], real_lemmas, Budget(seconds=600))
    assert proof.theorem.hypotheses == {le(ONE, x)}


@pytest.mark.parametrize("missing", ["inverse", "exp_add", "exp_pos", "log_mul", "log_mono", "pow_exp", ""])
def test_a_missing_lemma_is_no_error(attempt, real_lemmas, missing):
    def lemmas(name):
        return None if missing in (name, "") else real_lemmas(name)

    result = attempt("(1 + 1/n)^n <= e; n >= 1; int n", work=300, lemmas=lemmas)
    assert result.proof is None or not any(p.name.endswith(f":{missing}") for p in result.proof.theorem.basis)


def test_the_budget_says_why_it_stopped(attempt, real_lemmas):
    false = attempt("exp(x) <= 1 + x + x^2")
    assert (false.budget.stopped, false.budget.spent < 20) == ("looks false", True)
    assert attempt("cosh(x) <= exp(x^2/2)", work=10).budget.stopped == "work"
    late = Budget(seconds=0)
    assert prove(false.claim.goal.term, [], real_lemmas, late) is None
    assert late.stopped == "time"


def test_the_same_work_and_proof_every_time(attempt):
    first, second = (attempt("sinh(x)/x <= exp(x^2/6); x > 0") for _ in range(2))
    assert first.proof.explanation == second.proof.explanation
    assert first.budget.spent == second.budget.spent


def test_pinsker_is_explained(attempt):
    steps = attempt(f"kl(q, p) >= 2*(q - p)^2; {COINS}").proof.explanation.walk()
    assert [step.text(show_term) for _, step in steps][-1] == (
        "The difference is 0 at p = q, and its derivative in p, which is"
        " (p - q) * (1 - 2 * p)^2 / (p * (1 - p)), has the sign of p - q."
    )


@pytest.mark.parametrize(
    ("claim", "last"),
    [
        ("log(x) < x; x > 0", "has the sign of x - 1."),
        ("log(1 + x) <= sqrt(x) + 1; x >= 0", "is nonnegative for s > 0."),
        ("exp(x) >= x^2; x >= 0", "By ball arithmetic, (exp(2) - 4) / exp(2) >= 0."),
    ],
)
def test_an_explanation_works_out_the_numbers_that_it_puts_in(attempt, claim, last):
    *_, (_, step) = attempt(claim).proof.explanation.walk()
    assert step.text(show_term).endswith(last)
