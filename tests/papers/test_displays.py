"""How displays are read."""

import pytest

MEANS = "given D : dist X, f, g : X -> real, t > 0"
LAWS = "given rho, pi : dist H, q, p : real, w : H -> real, density(rho, pi, w)"
TERMS = "given n : nat, G : nat -> real, a, b : real"
READINGS = [
    (MEANS, r"\mathbb{E}_{x \sim D} f(x) + t = t", "E[x ~ D] f(x) + t = t"),
    (MEANS, r"\mathbb{E}_{x \sim D} f(x) + g(x) = t", "E[x ~ D] (f(x) + g(x)) = t"),
    (MEANS, r"𝔼_{x ∼ D} f(x)² ≤ t", "E[x ~ D] f(x)^2 <= t"),
    (MEANS, r"\Pr_{x \sim D}\{f(x) > t\} \le 1", "Pr[x ~ D](f(x) > t) <= 1"),
    (MEANS, r"\mathbb{P}(f > t) \le 1", "Pr[omega ~ D](f(omega) > t) <= 1"),
    (MEANS, r"\mathbf{1}\{t > 1\} = \mathbb{I}[t > 1]", "1[t > 1] = 1[t > 1]"),
    (LAWS, r"D_{\mathrm{KL}}(\rho \| \pi) \ge \mathrm{KL}(q \| p)", "KL(rho, pi) >= kl(q, p)"),
    (LAWS, r"\mathbb{E}_{h \sim \pi} \frac{d\rho}{d\pi}(h) = 1", "E[h ~ pi] w(h) = 1"),
    (TERMS, r"\sum_{t \in [n]} G_{t-1} = a(b + 1)", "sum[t = 1..n] G(t - 1) = a * (b + 1)"),
    (TERMS, r"G(n) \overset{(a)}{\le} \underbrace{a}_{= b} \quad \text{by (3)}. \label{x}", "G(n) <= a"),
    (TERMS, r"{a \over b} \le \max_{1 \le j \le n} G_j", "a / b <= sup[j in 1..n] G(j)"),
    (TERMS, r"a^2 \ge a \quad \text{for } a \ge 1", "a >= 1 => a^2 >= a"),
    ("given r_star, Hcal, x' : real", r"r^\ast \le {\cal H} x^{\prime}", "r_star <= Hcal * x'"),
]
MACROS = [
    (r"\newcommand{\sq}[2][2]{#2^{#1}}", r"\[ \sq{a} \le \sq[3]{b} \]", "a^2 <= b^3"),
    (r"\def\pair#1,#2.{#1 + #2} \let\leqq\le", r"$$ \pair a,b. \leqq 1 $$", "a + b <= 1"),
    (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\[ \abs*{a} \le \abs[\big]{b} \]", "|a| <= |b|"),
    (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}}", r"\eq{a &\le b}", "a <= b"),
    (r"\def\({\left(} \def\){\right)}", r"\[ \ln\(2 a\) \le b \]", "ln(2 * a) <= b"),
    (r"\def\*{\cdot} \newcommand{\x}{a} \renewcommand{\x}{b}", r"\[ 2 \* \x \le 1 \]", "2 * b <= 1"),
    (r"\newif\iflong \iflong \def\x{a} \else \def\x{b} \fi", r"\[ \x \le 1 \]", "b <= 1"),
    (r"\def\small{\setsize\small}", r"\[ \small a \le 1 \]", "a <= 1"),
]


@pytest.mark.parametrize("given, display, reading", READINGS)
def test_a_link_is_read_as_its_author_means_it(links, proof, given, display, reading):
    (link,) = links(proof(rf"\[ {display} \]", given))
    assert (link.kind, link.nodes[-1].text) == ("have", reading)


@pytest.mark.parametrize("preamble, display, reading", MACROS)
def test_macros_are_expanded_first(links, proof, preamble, display, reading):
    assert [link.nodes[-1].text for link in links(proof(display, TERMS, preamble))] == [reading]


def test_each_link_stands_at_its_relation_and_a_side_may_break(links, proof):
    rows = "\\begin{align*}\na &\\le b \\\\\n&\\quad + 1 \\\\\n&= b + 1 < b + 2\n\\end{align*}"
    found = [
        (link.position.line, link.position.column, link.nodes[-1].text) for link in links(proof(rows, TERMS))
    ]
    assert found == [(4, 4, "a <= b + 1"), (6, 2, "b + 1 = b + 1"), (6, 10, "b + 1 < b + 2")]


@pytest.mark.parametrize(
    "display",
    [
        r"a \le c",
        r"a \le b \quad \text{with high probability}",
        r"a \le b \quad \text{for large } n",
        r"a \overset{?}{\le} b",
        r"a \approx b",
        r"a \le O(b)",
        r"a \le \int_0^1 b \, dx",
        r"\le b",
        r"\mathbb{E}_{x \sim D} a = t",
        r"\operatorname{argmin}_{x} a = b",
    ],
)
def test_a_link_that_may_rest_on_the_text_cannot_be_refuted(links, proof, display):
    (link,) = links(proof(rf"\[ {display} \]", f"{TERMS}; {MEANS}"))
    assert link.kind in ("try", "unread") and link.label


def test_an_abbreviation_does_not_follow_a_new_draw(links, proof):
    given = "given D : dist real, S : sample real; let m = S(1)"
    (link,) = links(proof(r"\[ \mathbb{E}_{S \sim D^2} m = \mathbb{E}_{x \sim D} x \]", given))
    assert link.kind == "unread" and "outer `S`" in link.label


def test_declarations_last_to_the_end_of_their_environment(links, write):
    paper = r"""
        \begin{lemma}\label{one}
        %pac given x > 0
        \end{lemma}
        \begin{lemma} Another. \end{lemma}
        \begin{proof} \[ x \le x^2 \] \end{proof}
        \begin{proof}[Proof of Lemma~\ref{one}] \[ x \le x^2 \] \end{proof}
        \begin{proof} \[ x \le x^2 \] \end{proof}
    """
    assert [link.kind for link in links(write(paper))] == ["try", "have", "try"]
