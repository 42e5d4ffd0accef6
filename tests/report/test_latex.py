import itertools
import re
from fractions import Fraction

import pytest

from pacsym.errors import InputError
from pacsym.kernel.terms import num
from pacsym.language.claims import read_claim
from pacsym.language.elaborator import elaborate
from pacsym.language.readback import read_back
from pacsym.printing.latex import Typesetter, latex_node
from pacsym.printing.latex_layout import Break, Fit, joined
from pacsym.printing.latex_names import check_notation, latex_name
from pacsym.reals.refutation import Point
from pacsym.report.mathml import mathml


def loosest(math):
    """As it is set in a column of no width."""
    return joined(
        [loosest(p.loose) if isinstance(p, Fit) else p for p in math.parts if not isinstance(p, Break)]
    )


def value(term):
    values = {"a": Fraction(3, 7), "b": Fraction(5, 11), "x1": Fraction(2, 13), "x_1": Fraction(9, 17)}
    return Point({x: num(values.get(x.name, Fraction(1, 19))) for x in term.free}).decimal(term, 12)


@pytest.mark.parametrize("form", ["display", "text", "narrow", "term"])
def test_arithmetic_reads_back_with_the_same_value(form, random_texts, read, scope):
    compared = 0
    for text in random_texts(250, 4, arithmetic=True):
        node = read(text.replace("x1", "b"))
        term, math = (
            elaborate(node, scope),
            Typesetter({}, "text" if form == "text" else "display").math(node),
        )
        latex = {"narrow": loosest(math), "term": latex_node(read_back(term, {}))}.get(form, str(math))
        if value(term) != "?" and r"\uparrow" not in latex:
            compared += 1
            assert value(read_claim(f"{latex} < 0").goal.term.operands[0]) == value(term), (text, latex)
    assert compared > 100


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("-a * (a + b) * a", r"-a\cdot (a+b)\,a"),
        ("a * -b", r"a\cdot (-b)"),
        ("2 * (1 / 2)", r"2\cdot \frac{1}{2}"),
        ("(a^b)^c", r"(a^{b})^{c}"),
        ("(a / b)^2", r"\biggl(\frac{a}{b}\biggr)^{2}"),
        ("a - (b - c)", "a-(b-c)"),
        ("1e-6", "10^{-6}"),
        ("(E[h ~ Q] f(h)) * a", r"(\mathbb{E}_{h\sim Q}\,f(h))\,a"),
        ("E[h ~ Q] f(h) * a", r"\mathbb{E}_{h\sim Q}\,[f(h)\,a]"),
        ("A or B and C", r"A\ \text{or}\ (B\ \text{and}\ C)"),
        ("(for all x: A) and B", r"(\text{for all}\ x\colon\ A)\ \text{and}\ B"),
    ],
)
def test_brackets(text, latex, read):
    assert latex_node(read(text)) == latex


def test_cases(read):
    node = read("y = (if a < 0 then -1 else (if a < 1 then a / 2 else 1))")
    rows = r"{-1}&\text{if}\ a<0\\{a/2}&\text{else if}\ a<1\\{1}&\text{otherwise}"
    assert latex_node(node) == rf"y=\begin{{cases}}{rows}\end{{cases}}"
    assert mathml(Typesetter({}).math(node)).count("<mtr>") == 3
    assert latex_node(read("(if A then 1 else 0) + a")).endswith(r"\end{cases}\Biggr)+a")
    assert "cases" not in latex_node(read("a^(if A then 1 else 0)"))


def test_different_names_look_different():
    parts = ["x", "R", "delta", "Alpha", "hat", "1", "_", "'", "é", "中", "log"]
    names = {"".join(name) for k in (1, 2, 3) for name in itertools.product(parts, repeat=k)}
    names = [name for name in names if name[0] not in "1'"]
    assert len({latex_name(name) for name in names}) == len(names)


def test_notation(read):
    notation = {"r": r"\hat{L}_{#1}(#2)", "R": "L^*"}
    assert latex_node(read("r(S, h) <= R^2"), notation) == r"\hat{L}_{S}(h)\le ({L^*})^{2}"
    assert latex_node(read("r(S, a + b) + r"), notation) == r"\hat{L}_{S}(a+b)+r"


@pytest.mark.parametrize(
    ("notation", "text", "shown"),
    [
        ("1-d", "a - u + 2 * u", "a-(1-d)+2(1-d)"),
        ("{1-d}", "u^2 <= u", "(1-d)^2<=1-d"),
        ("-v", "a * u", "a*(-v)"),
        ("m/n", "u^2", "(m/n)^2"),
        ("2n", "u^2 + u", "(2n)^2+2n"),
        ("2(a+b)", "u^2", "(2(a+b))^2"),
        ("(a)+(b)", "2 * u", "2((a)+(b))"),
        ("#1+#2", "a - u(a, b)", "a-(a+b)"),
        ("(#1)+(#2)", "a - u(a, b)", "a-((a)+(b))"),
        ("f+g", "u(a)", "(f+g)(a)"),
        ("dR", "u(a)", "dR(a)"),
        ("R(a-b)", "a - u", "a-R(a-b)"),
        ("|a-b|", "a - u", "a-|a-b|"),
        (r"K(#1\|#2)", "a - u(a, b)", r"a-K(a\|b)"),
        (r"\langle#1,#2\rangle", "u(a + b, a)", r"\langlea+b,a\rangle"),
    ],
)
def test_notation_is_bracketed_like_what_it_looks_like(notation, text, shown, read):
    latex = latex_node(read(text), {"u": notation}).replace(r"\cdot", "*").replace(r"\le ", "<=")
    assert re.sub(r"[{} ]|\\,", "", latex) == shown


@pytest.mark.parametrize(
    "notation",
    [
        r"\input{x}", r"\write18{x}", r"\csname input\endcsname", "^^5cinput", r"\def\a{b}",
        r"\text{\input x}", "a$b", "a%", "a&b", "{a", "a}", "}a{", "a_b_c", "a^b'", "a^", r"\hat",
        r"\frac{a}", "a\\", "", "#2", "a#", r"a\\b", r"\left(", r"\big x", "x" * 201, "é", r"x^\hat{a}",
        r"\bigl", r"\begin{cases}a&b\end{cases}",
    ],
)  # fmt: skip
def test_notation_is_mathematics_and_nothing_else(notation):
    with pytest.raises(InputError, match="notation cannot be used"):
        check_notation(notation)


def test_nested_fractions_are_set_once_in_each_style(monkeypatch):
    calls, divide = [], Typesetter._div
    monkeypatch.setattr(Typesetter, "_div", lambda self, node: calls.append(node) or divide(self, node))
    assert latex_node(read_claim("x" + " / y" * 100 + " > 0").goal.node).count("y") == 100
    assert len(calls) < 200
