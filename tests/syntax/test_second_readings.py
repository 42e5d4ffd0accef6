"""Claims that a mathematician may read in another way are refused, and their clear twins are not."""

import pytest

import pacsym
from pacsym.errors import InputError
from pacsym.language.claims import read_claim


def read(text):
    """Assumptions follow the claim, each after a semicolon."""
    claim, *assume = text.split("; ")
    return read_claim(claim, assume)


REFUSED = {
    "is the constant": [
        "log(1/pi) <= 0; pi > 0",
        r"\log(1/\pi) \le 0; 0 < \pi \le 1",
        "q/π >= 1; 0 < π <= q",
        "e^2 <= e; e in [0, 1]",
        "2*e >= 0; 2*e <= 1",
        r"\pi(h) \le h",
        r"\pi\left(h\right) \le 1; h > 0",
        "π(1 - π) <= 1/4",
        "pi²(h) <= 1",
        "e(x + y) >= 0",
        "kl(q, pi) >= 0",
        r"e \le \hat{e} + 1",
        "pi/pi_0 >= 1",
    ],
    "may be a function": [
        r"|L(\theta) - L(\theta_0)| \le L|\theta - \theta_0|; L > 0",
        "R(h) <= 1; R <= 1",
        "u(x) <= u",
        "u(2x) <= 2u",
        "u(-x) = u",
        r"e^u(x) \le u",
        "u(0) = 0; u > 0",
        "u(x/2)^2 <= u",
        "u(log(x)) <= u",
        "f(x + y) >= f(x - y); f > 0",
        r"L_S(w + v) \ge 0; L_S \ge 0",
        r"\hat{R}(1 - q) \le \hat{R}",
        r"\sigma^2(x) \ge 0",
        "u⁻¹(x) <= u",
        "E[x + y] >= 0; E > 0",
        "a[n + 1] <= a",
    ],
    "number": [
        "max(x, 1,000) <= 1",
        "max(1,000) <= 1",
        "min(x, 1, 000) <= 1",
        "max(x,12,500) <= 1",
        "min(0,5, x) <= 1",
        r"\max\{x, 2,5\} \le 1",
        "x in [1,000]",
        "(q − p)2 >= 0",
    ],
    "sqrt.x.2": [
        "√x^2 = x",
        "√x² = x",
        "√(x - 1)² >= 0",
        "√|x|^2 >= 0",
        "sqrt x^2 = x",
        r"\sqrt x^2 = x",
        r"\sqrt(x)^2 = x",
    ],
    "where the argument": ["√x(y) >= 0; x > 0", "ln 2*x <= x", "√1-x² <= 1"],
    "one name or a product": [
        "xy <= x + y",
        "xe^x >= x",
        "n*delta <= ndelta",
        "x_1x_2 <= x_1 + x_2",
        "x1x2 <= x1 + x2",
    ],
    "hold the function": ["nlogn <= n^2"],
    "operator": ["Δx >= 0", r"\Delta t \ge t", "E X^2 >= (E X)^2", "Σ x_i >= x_i"],
    "means nothing": ["𝔼 x >= x"],
    "fractional part": ["[x] <= x", "x - [x/2] >= 0", r"\{x\} < 1", "{x} < 1", "[x]^2 >= 0"],
    "ambiguous": [
        "n^1/2 <= n",
        "n^-1/2 <= n",
        "e^-x/2 <= 1",
        "e^-x^2/2 <= 1",
        "log(2) / 2*n <= 1",
        "log (1 + x)^2 >= 0",
        "x <= 2 (3)",
        "x <= 0.1(6)",
        "x <= 0·5",
        "n >= 2x10^3",
        "x <= 1 +- y",
        "R* - R <= 0",
        "x* + 1 > x",
        "x != y != z",
        "x ³√y >= 0",
    ],
    "looks like": [
        "x + eps > x; esp > 0",
        r"x + \epsilon > x; eps > 0",
        "log(1/delta) > 0; delta > 0; detla < 1",
        "n^2 >= n; N >= 1",
        "exp(-2nt^2) <= 1; n > 0",
        "x_1 > 0; x1 > 1",
        "x <= 1; x <= esp; eps <= 1",
        "lambda > 0; lamda > 1",
    ],
}


@pytest.mark.parametrize(("reason", "text"), [(why, text) for why in REFUSED for text in REFUSED[why]])
def test_refused_with_a_remedy(reason, text):
    with pytest.raises(InputError, match=reason) as refusal:
        read(text)
    assert refusal.value.remedy and refusal.value.position.column


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("p(1 - p) + n(n+1) >= 0", "p*(1 - p) + n*(n + 1) >= 0"),
        ("L(1 - L) + t(b - a) >= t", "L*(1 - L) + t*(b - a) >= t"),
        ("n(log n)^2 >= n(q - p)^2", "n*log(n)^2 >= n*(q - p)^2"),
        (r"p^2(1 - q) \le e^{x}(2y) + e^x(1 + x); x > 0", "p^2*(1 - q) <= e^x*(2*y) + e^x*(1 + x)"),
        (r"\pi^2(n + 1) \ge 2\pi n; 0 < x < \pi; e \le n", "pi^2*(n + 1) >= 2*pi*n"),
        ("e^x >= e_1", "e^x >= e_1"),
        (
            "max(0,1-x) + kl(0,1/2) <= max(x, 1, 500); x in (0,100)",
            "max(0, 1 - x) + kl(0, 1/2) <= max(x, 1, 500)",
        ),
        (r"\sqrt{x}^2 = \sqrt{x^2}", "sqrt(x)^2 = sqrt(x^2)"),
        ("(√x)² = √(x²) + √2*x", "sqrt(x)^2 = sqrt(x^2) + sqrt(2)*x"),
        (r"\Delta n \ge 0; \Delta > 0", "Delta*n >= 0"),
        ("[x(1 - x)] + [log x]^2 + 2[x + y] >= 0", "x*(1 - x) + log(x)^2 + 2*(x + y) >= 0"),
        (r"\frac1n\left[\ln\frac2\delta\right] > n", "1/n*log(2/delta) > n"),
        (r"\frac1n(2x) > n", "1/n*(2*x) > n"),
        ("x^3/6 + e**-x/2 + 10^-3/2 >= (n+1)2^n", "(x^3)/6 + (e^(-x))/2 + 1/2000 >= (n + 1)*2^n"),
        ("a / b * c + a/b*c >= x*-1", "(a/b)*c + (a/b)*c >= x*(-1)"),
        ("x <= 1; x <= x_2; x_2 <= x_1; n <= N; n >= x", "x <= 1"),
        ("beta > 0; eta > 0; zeta > 0", "beta > 0"),
        ("xbar > 0; x > 0", "xbar > 0"),
    ],
)
def test_clear_twins_are_read(text, plain):
    assert read(text).goal.term is read(plain).goal.term


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("log(1/pi) <= 0", "pi is the constant"),
        ("eps + esp > 0; eps > 0", "`eps` and `esp` are two variables"),
        ("n^2 >= n; m >= 1", "`m >= 1` says nothing"),
        ("eps <= p + s", "`eps` is read as one variable"),
        (r"\pi(h) \le 1", "`pi(h)` is read as one variable"),
    ],
)
def test_what_may_be_a_slip_is_noted(text, note):
    (found,) = read(text).notes
    assert note in found


@pytest.mark.parametrize("text", ["e^x >= 1 + x", "n <= N; n <= 1", "x <= 1; x <= y; y <= z; z <= 1"])
def test_an_ordinary_claim_has_no_note(text):
    assert read(text).notes == ()


def test_a_note_is_in_every_form_of_the_answer():
    decision = pacsym.prove("n^2 >= n", "m >= 1")
    assert all(
        "says nothing" in text for text in (str(decision), decision.latex(), *decision.to_json()["notes"])
    )


def test_a_name_that_is_declared_a_number_multiplies_a_sum_but_is_not_applied():
    assert read_claim("L(x - y) <= 1", known=["L"]).goal.term is read("L*(x - y) <= 1").goal.term
    with pytest.raises(InputError, match="may be a function"):
        pacsym.audit("R(u) <= 1", ["u > 0"])
