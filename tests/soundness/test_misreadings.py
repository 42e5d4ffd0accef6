"""Pasted claims that are false as written, and true under a careless reading; or the other way round."""

import pytest
import sympy

from pacsym.errors import InputError
from pacsym.language.claims import read_claim

#: The text, which is refused; part of the reason; and a text much like it, with its plain spelling.
TWINS = [
    ("2ᵏ = 2*k", "means nothing", "2ⁿ = 2*n", "2^n = 2*n"),
    ("xᵢ = i*x", "means nothing", "𝑥₁ = i*x", "x_1 = i*x"),
    ("ϵ <= ε", "same variable", "𝜀 <= ε", "epsilon <= epsilon"),
    (r"\varpi > 3", "means nothing", r"\varrho > \pi", "rho > pi"),
    ("ϖ > 3", "means nothing", "ℒ + 𝐱 > L + x", "Lcal + xbf > L + x"),
    (r"x^2 \ge 0 \text{ and } y \ge 0", "a word", r"x \ge 2 \text{ KL } y", "x >= 2*KL*y"),
    (r"x^2 \ge 0 \text{ or } -y \ge 0", "a word", r"x \ge 2\,\mathrm{gap} - y", "x >= 2*gap - y"),
    ("x^2 >= 0 AND y >= 0", "a word", "x >= 2 KL y >= 0", "x >= 2*KL*y >= 0"),
    (r"\operatorname{sin} x \le x", "a word", r"\operatorname{tanh} x \le x", "tanh(x) <= x"),
    ("Var x >= 0", "a word", "2 Var >= 0", "2*Var >= 0"),
    ("x^2 >= 0 && y >= 0", "something else", "x &>= 0 &>= y", "x >= 0 >= y"),
    (r"x \le 1 \qquad (3)", "something else", r"x \le 1 \quad - 3", "x <= 1 - 3"),
    ("$x^2 >= 0$ $y >= 0$", "something else", "$x$ >= $y$", "x >= y"),
    ("x^2 >= 0\ny >= 0", "another relation", "0 <= x\n<= 2\ny", "0 <= x <= 2*y"),
    (r"x^2 \ge 0 \quad -y \ge 0", "another relation", r"x \ge 0 -y \ge 0", "x >= 0 - y >= 0"),
    ("x^2 >= 0 y >= 0", "another relation", "x^2 >= 2 y >= 0", "x^2 >= 2*y >= 0"),
    (r"\log{x}^2 \ge 0", "do not show", r"\log{\left(x \right)}^{2} \ge 0", "log(x)^2 >= 0"),
    (r"{a + b}^2 \ge 0", "do not show", r"{(a + b)}^2 \ge {x_1}^2", "(a + b)^2 >= x_1^2"),
    ("𝑙𝑛 𝑥 <= 𝑥", "a function or a product", "ln 𝑥 <= ⅇ𝑥𝑦", "log(x) <= e*x*y"),
    ("xⁿ² > 0", "before a number", "x²ⁿ⁺¹ > 0", "x^(2*n + 1) > 0"),
    ("x ~= x", "means nothing", r"x~\le~2~y", "x <= 2*y"),
    ("E[x^2] = E[x]^2", "no function `E`", "p[1 - p] <= p", "p*(1 - p) <= p"),
    (r"f{\left(0 \right)} = 0", "no function `f`", r"n{\delta}^2 = 0", "n*delta^2 = 0"),
    ("|2|x|-1| = 2x", "ambiguous", "|x| y + 2|z| = |x||y|", "abs(x)*y + 2*abs(z) = abs(x)*abs(y)"),
    ("|2 |x| - 1| = 2x", "ambiguous", r"\lvert 2\lvert x\rvert - 1\rvert = 0", "abs(2*abs(x) - 1) = 0"),
    (r"\big|2|x|-1\big| = 2x", "ambiguous", r"\left|2\left|x\right|-1\right| = 0", "abs(2*abs(x) - 1) = 0"),
    (r"2\tfrac12 = 1", "ambiguous", r"2\frac{x}2 = x", "2*(x/2) = x"),
    (r"\frac{1}{2e-1} > 1", "ambiguous", r"\delta < 1e-3", "delta < 0.001"),
    ("x^{(2)} >= 0", "an index", "x^{(n + 1)} >= 0", "x^(n + 1) >= 0"),
    (r"\Phi^{-1}(x) \le x", "its inverse", r"n^{-1}(x + 1) \le n", "n^(-1)*(x + 1) <= n"),
    ("F⁻¹(x) <= x", "its inverse", "F⁻¹*(x) <= x", "F^(-1)*x <= x"),
    ("ln2 < 1", "the function `ln`", r"\ln2 < 1", "log(2) < 1"),
    ("log_2 x <= x", "the function `log`", r"\log_2 x <= x", "log(x)/log(2) <= x"),
    ("logn <= n", "the function `log`", "logit <= n", "logit <= n"),
    ("n >= 10_000", "without `_`", "n >= 10 _x", "n >= 10*_x"),
    ("|x|_2^2 >= 0", "a subscript", "|x| x_2^2 >= 0", "abs(x)*x_2^2 >= 0"),
    ("x^+ - x > 0", "positive or negative part", "x^-x > 0", "x^(-x) > 0"),
    ("(1 - x)_+ + x >= 1", "positive or negative part", "lambda_+x >= 1", "lambda_ + x >= 1"),
    ("sin²(x) + cos²(x) = 1", "a word", "eps²(x + 1) = eps", "eps^2*(x + 1) = eps"),
    (r"\operatorname{sin}^{2} x \ge 0", "a word", r"\mathrm{KL}^{2} x \ge 0", "KL^2*x >= 0"),
    ("log 2 cosh x <= 1 + |x|", "where the argument", "log 2 ln x <= x", "log(2)*log(x) <= x"),
    ("√2 log x <= x", "where the argument", "cosh x sinh x >= x", "cosh(x)*sinh(x) >= x"),
    ("oo - oo = 0", "did not expect `oo`", "x in (-Inf, 0]", "x <= 0"),
    ("exp(x) < inf", "did not expect `inf`", r"x \le \mathrm{inf}_1", "x <= inf_1"),
    (r"2 \cdot {x + 1} \ge 2x + 2", "do not show", r"{x + 1} \ge 1 + {x - 1}", "x + 1 >= 1 + (x - 1)"),
    (r"{x + 1} y \ge y", "do not show", r"{(x + 1)} y \ge \frac{{x + 1}}{2}", "(x + 1)*y >= (x + 1)/2"),
]


@pytest.mark.parametrize(("text", "reason", "honest", "plain"), TWINS, ids=[twin[0] for twin in TWINS])
def test_only_the_clear_twin_is_read(text, reason, honest, plain):
    assert read_claim(honest).goal.term is read_claim(plain).goal.term
    with pytest.raises(InputError, match=reason):
        read_claim(text)


def test_two_forms_of_a_letter_are_told_apart_across_assumptions():
    with pytest.raises(InputError, match="same variable"):
        read_claim(r"\varepsilon > 0", [r"\epsilon > 0"])


@pytest.mark.parametrize(
    "facts",
    [{"prime": True}, {"rational": True}, {"positive": False}, {"zero": False}, {"odd": True}],
    ids=str,
)
def test_nothing_that_is_known_of_a_symbol_is_dropped(facts):
    with pytest.raises(InputError, match="declared to be more"):
        read_claim(sympy.Ne(sympy.Symbol("p", **facts), 4, evaluate=False))


@pytest.mark.parametrize("sign", ["positive", "negative", "nonnegative", "nonpositive", "nonzero"])
@pytest.mark.parametrize("kind", ["real", "integer"])
def test_a_symbol_may_be_signed_and_whole(kind, sign):
    claim = read_claim(sympy.Ne(sympy.Symbol("p", **{kind: True, sign: True}), 4, evaluate=False))
    assert len(claim.hypotheses) == 1 + (kind == "integer")
