"""Which arguments become subscripts."""

import pytest

from pacsym.report.mathml import mathml
from pacsym.report.sequences import sequences
from pacsym.report.writer import Writer
from pacsym.syntax.parser import parse


@pytest.mark.parametrize(
    ("given", "text", "notation", "latex"),
    [
        ("S : sample Z", "S(n + 1) = S(k(1))", {}, "S_{n+1}=S_{k(1)}"),
        ("x : real", "E[S ~ D^n] S(1)^2", {}, "[S_{1}^{2}]"),
        ("a : nat -> real, w : real^d", "a(j) * w(j)", {}, r"a_{j}\,w_{j}"),
        ("a : real -> real", "sum[i = 1..n] a(i) * log(i)", {}, r"a_{i}\,\log(i)"),
        ("f : real -> real, n : nat", "f(n) + f(x)", {}, "f(n)+f(x)"),
        ("f : real -> real", "f(0)", {}, "f(0)"),
        ("f : (nat, Z) -> real, n : nat", "g(f(n), f(n, z))", {}, "g(f(n),f(n,z))"),
        ("S' : sample real", "S'(i) + S'(i)^2", {}, "S'_{i}+(S'_{i})^{2}"),
        ("S_1, S_2 : sample Z", "S_1(i) = S_2(i)", {}, "(S_{1})_{i}=(S_{2})_{i}"),
        ("S : sample Z, S_1 : Z", "S(1) = S(i)", {}, "S(1)=S(i)"),
        ("S' : sample Z", "for all S_i': S'(i) = z", {}, "S'(i)=z"),
        ("a : sample real", "a(1) = alpha_1", {}, r"a_{1}=\alpha_{1}"),
        ("S : sample Z", "S(i) = y", {"y": "{S}_i"}, "S(i)={{S}_i}"),
        ("S : sample Z", "S(i) = r(i)", {"r": "S_{#1}"}, "S(i)="),
        ("S : sample Z", "S(i) = z_i", {"S": "z"}, "z(i)=z_{i}"),
        ("S : sample Z", "S(i)", {"S": r"\mathbf{z}"}, r"\mathbf{z}_{i}"),
        ("S : sample Z", "S(i)", {"S": r"\hat{L}_S"}, r"({\hat{L}_S})_{i}"),
        ("S : sample Z", "S(i)", {"S": "u+v"}, "({u+v})_{i}"),
        ("S : sample Z", "S(i)", {"S": "z^{(#1)}"}, "z^{(i)}"),
    ],
)
def test_subscripts(given, text, notation, latex):
    lines = parse(f"lemma t\n given {given}\n show {text}", "t.pac")
    math = Writer(notation, {}, {}, sequences(lines, notation)).display(lines[0].body[-1].nodes[0])
    assert latex in str(math) and "\\" not in mathml(math)
