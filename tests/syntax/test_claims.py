"""A claim is read as its author meant it, or refused with the reason."""

import random

import pytest
import sympy

from pacsym.errors import InputError
from pacsym.language.claims import read_claim, to_sympy
from pacsym.printing.latex import latex_node
from pacsym.printing.text import show_node


def term(text, *assume):
    return read_claim(text, assume).goal.term


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("kl(q‖p) ≥ 2(q − p)²", "kl(q, p) >= 2*(q - p)^2"),
        ("kl(q||p) >= 0", "kl(q, p) >= 0"),
        (r"$\mathrm{kl}(q\|p) \ge 2\left(q-p\right)^{2}.$", "kl(q, p) >= 2*(q - p)^2"),
        (r"\operatorname{kl}\bigl(q \,\middle\|\, p\bigr) \geq 0", "kl(q, p) >= 0"),
        (
            r"\sqrt{\frac{KL + \ln\frac{2\sqrt n}{\delta}}{2n}} \le 1",
            "sqrt((KL + log(2*sqrt(n)/delta))/(2*n)) <= 1",
        ),
        (r"\sqrt{ab} \le \frac{a+b}2", "sqrt(a*b) <= (a + b)/2"),
        (r"e^{\lambda x} \le \frac12 x_1 + x_{2}", "e^(lambda*x) <= 1/2*x_1 + x_2"),
        (r"x \ln x \ge \log_2 x - \ln^2 x", "x*log(x) >= log(x)/log(2) - log(x)^2"),
        (r"\hat{R} + \sqrt[3]{x} \ne \lvert x \rvert", "Rhat + x^(1/3) != abs(x)"),
        (r"\min\{a, b\} \le \lfloor a \rfloor", "min(a, b) <= floor(a)"),
        ("2λx ≤ δ₁ + √n + x⁻¹", "2*lambda*x <= delta_1 + sqrt(n) + x^(-1)"),
        ("R̂\u00a0≠ 2|x| + |y - |x||", "Rhat != 2*abs(x) + abs(y - abs(x))"),
        ("2p(1 - p) <= 1/2", "2*p*(1 - p) <= 1/2"),
        ("2e^x = 2e-3 + x**2", "2*e^x == 0.002 + x^2"),
        (r"x \in (0, 1]", "0 < x <= 1"),
        ("x in [1, ∞)", "1 <= x"),
        ("-x^2 <= 2^3^2", "-(x^2) <= 512"),
        ("a/b*c <= a - b - c", "(a/b)*c <= (a - b) - c"),
    ],
)
def test_spellings_agree(pasted, plain):
    assert term(pasted) is term(plain)
    assert term(show_node(read_claim(pasted).goal.node)) is term(plain)


@pytest.mark.parametrize(
    "name", ["E", "I", "lambda", "KL", "sum", "by", "in", "int", "pow", "true", "Pr", "if"]
)
def test_any_other_name_is_a_variable(name):
    assert [v.name for v in read_claim(f"{name} + 1 > 2*{name}^x").variables] == [name, "x"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/2n <= 1", "ambiguous"),
        (r"\ln 2n <= 1", "ambiguous"),
        ("log x/2 <= 1", "ambiguous"),
        ("√2n <= 1", "ambiguous"),
        ("e^2x <= 1", "ambiguous"),
        (r"2\frac{1}{2} > 2", "ambiguous"),
        (r"\tanh^{-1} x > 0", "ambiguous"),
        ("2xy <= x^2 + y^2", "one name or a product"),
        (r"\sqrt{nt} \le n", "one name or a product"),
        ("x > 0 and y > 0", "a word"),
        ("sin x <= 1", "a word"),
        ("sin(x) <= 1", "no function `sin`"),
        ("KL(q, p) >= 0", "Did you mean `kl`"),
        ("0 < x, y < 1", "one relation at a time"),
        ("x <= 1 000", "no spaces"),
        (r"\epsilon < \varepsilon", "same variable"),
        ("x > 0 => x > 1", "assumption"),
        (r"\sum_i x_i > 0", "means nothing"),
        ("x >= \u0445", "means nothing"),
        ("x + 1", "compares nothing"),
        ("", "ends too soon"),
        ("(x > 0", "bracket"),
        ("kl(q) > 0", "two arguments"),
        ("exp > 0", "one argument"),
        ("x > \x1b[31m0", "control character"),
        ("(" * 4000 + "x" + ")" * 4000 + " > 0", "nested"),
        ("-" * 5000 + "x > 0", "nested"),
        ("x+" * 2000 + "x > 0", "operations"),
        ("max(" + "x," * 400 + "x) > 0", "operations"),
        ("1" * 50_000 + " > 0", "longer than"),
        ("1e999999999 > 0", "digits"),
        ("((((x^64)^64)^64)^64)^64 >= 0", "symbols"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        read_claim(text)


def test_an_integer_must_be_a_variable_of_the_claim():
    with pytest.raises(InputError, match="no variable `m`"):
        read_claim("n^2 >= n", integer=["m"])


def test_every_side_of_a_chain_needs_a_value():
    assert read_claim("0 < x < 1/x").goal.conditions == (term("x != 0"),)


def test_sympy_symbols_bring_their_signs():
    x, n = sympy.Symbol("x", positive=True), sympy.Symbol("n", integer=True)
    claim = read_claim(sympy.log(x) <= n**2 / x - 1)
    assert [a.term for a in claim.assumptions] == [term("x > 0")]
    assert [v.name for v in claim.integers] == ["n"]
    real = {s: sympy.Symbol(s.name, real=True) for s in (x, n)}
    assert to_sympy(claim.goal.term) == (sympy.log(x) <= n**2 / x - 1).xreplace(real)


X = sympy.Symbol("x")


@pytest.mark.parametrize(
    "relation",
    [
        X < 0.1,
        sympy.sin(X) < 2,
        sympy.true,
        False,
        X,
        sympy.oo > X,
        sympy.Symbol("e") > 1,
        sympy.Symbol("x", positive=True) > X,
    ],
    ids=str,
)
def test_sympy_input_that_would_change_meaning_is_refused(relation):
    with pytest.raises(InputError):
        read_claim(relation)


PIECES = r"""
x y p 2 0.5 1e3 e pi + + - * / ^ ( ) ( ) { } [ ] | , _ <= < = \le \frac \sqrt \ln log exp kl min \| \left(
\right) \hat \mathrm{kl} \in in ∞ √ ² ⁻ ⁿ δ ₁ ≤ − \ $ . ' ⌊ ⌋ xy \{ \} ̂ é ℝ ½ ٣
"""


def test_random_text_is_refused_or_reads_back_the_same():
    generator = random.Random(0)
    for _ in range(6000):
        sides = [
            "".join(generator.choices([*PIECES.split(), " "], k=generator.randint(1, k))) for k in (7, 1)
        ]
        try:
            claim = read_claim(" <= ".join(sides))
        except InputError as error:
            assert str(error)
        else:
            assert term(show_node(claim.goal.node)) is claim.goal.term, sides
            assert latex_node(claim.goal.node)
