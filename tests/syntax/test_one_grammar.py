"""What `prove` reads can be pasted into a file, and means the same there."""

import json
from pathlib import Path

import pytest

import pacsym
from pacsym.errors import InputError
from pacsym.language.claims import read_claim
from pacsym.language.modules import Loader
from pacsym.resources import DERIVATIONS
from pacsym.syntax.parser import parse


@pytest.fixture(scope="module")
def stated():
    loader = Loader()

    def stated(text):
        return loader.load(Path(f"/nowhere/file{len(loader.modules)}.pac"), text).results[-1]

    return stated


def pasted(claim, text, assume=()):
    lines = [f"{v.name} : {'int' if v in claim.integers else 'real'}" for v in claim.variables]
    return "theorem t\n" + "".join(f"  given {line}\n" for line in (*lines, *assume)) + f"  show {text}"


@pytest.mark.parametrize(
    "text",
    [
        "kl(q‖p) ≥ 2(q − p)²",
        "kl(q||p) >= 0",
        r"$\mathrm{kl}(q\|p) \ge 2\left(q-p\right)^{2}.$",
        r"\sqrt{\frac{c + \ln\frac{2\sqrt n}{\delta}}{2n}} \le 1",
        r"\sqrt{ab} \le \frac{a+b}2",
        r"e^{\lambda x} \le \frac12 x_1 + x_{2}",
        r"x \ln x \ge \log_2 x - \ln^2 x",
        r"\hat{R} + \sqrt[3]{x} \ne \lvert x \rvert",
        r"\min\{a, b\} \le \lfloor a \rfloor",
        "2λx ≤ δ₁ + √n + x⁻¹ + λ",
        "exp(-2nε²) ≤ ε + n",
        "R̂ ≠ 2|x| + |y - |x||",
        "2p(1 - p)^2 <= t(b - a) + t",
        "(a + b)(a - b) + n log n + log(n)(1 + n) >= 2[a + b]",
        "2e^x = 2e-3 + x**2",
        "x in [1, ∞)",
        "x in (-inf, 0)",
        "x * 1[x > 0] = (if x > 0 and y > 0 then x else 0)",
    ],
)
def test_a_claim_reads_the_same_in_a_file(stated, text):
    claim = read_claim(text)
    assert stated(pasted(claim, text)).claim is claim.goal.term


@pytest.mark.parametrize("corpus", ["inequalities", "traps", "classical", "fresh"])
def test_so_does_each_claim_of_the_corpora(stated, corpus):
    lines = (DERIVATIONS.parent / "benchmarks" / "corpus" / f"{corpus}.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        claim = read_claim(case["claim"], case.get("assume", ()), case.get("integer", ()))
        result = stated(pasted(claim, case["claim"], case.get("assume", ())))
        assert result.claim is claim.goal.term or "rpow" in repr(claim.goal.term), case["id"]


def test_prove_settles_conditions_as_a_file_writes_them():
    assert pacsym.prove("x * 1[x > 0] >= 0").verdict == "proved"
    assert pacsym.prove("(if x > 0 then x else 1) >= 1").verdict == "refuted"


@pytest.mark.parametrize(
    ("lines", "plain"),
    [
        ("given f : real -> real, x : real ; show f(x + 1) > x", "f(x + 1) > x"),
        ("given f : real -> real -> real, x : real ; show f(x)(1 + x) > x", "f(x, 1 + x) > x"),
        ("given Δt, Δ, t : real ; show Δt > Δ + t", "Deltat > Delta + t"),
        (r"given n, a, t : real, k : nat ; show k \le n + a + t", "k <= n + a + t"),
        ("given D : dist X, f : X -> real ; show 2 E[x ~ D] f(x) > 0", "2 * (E[x ~ D] f(x)) > 0"),
        ("given P, Q : dist X ; show KL(Q‖P) >= KL(Q || P)", "KL(Q, P) >= KL(Q, P)"),
        (
            "given x > 0 ; show (for all t: t > x) or (for all (t : real -> real): t(x + 1) > 0)",
            "(for all u: u > x) or (for all (g : real -> real): g(x + 1) > 0)",
        ),
    ],
)
def test_declarations_tell_functions_and_names_from_products(stated, lines, plain):
    given = "theorem t\n  " + lines.replace(" ; ", "\n  ")
    assert stated(given).claim is stated(given.rpartition("show")[0] + "show " + plain).claim


@pytest.mark.parametrize(
    "line",
    [
        "given x > 0 small",
        "given 0 < x < 1 y > 0",
        "given n >= 1 integer",
        "have 1/2n <= 1",
        "have log 2n <= 1",
        "have e^2x <= 1",
        "have u(x) <= u + 1",
        "have x^+ + 1 > 0",
        "have x* + 1 > 0",
        "have E[x ~ D][f(x)]^2 >= 0",
        "have log E[x ~ D] f(x) / 2 >= 0",
        "have x <= 2 (3)",
    ],
)
def test_a_second_reading_is_refused_in_a_file_too(line):
    rest = "  show 1 > 0" if line.startswith("given") else ""
    text = f"theorem t\n  {line}\n{rest}" if rest else f"theorem t\n  show 1 > 0\nproof\n  {line}\nqed"
    with pytest.raises(InputError) as refusal:
        parse(text, "paper.pac")
    assert line in refusal.value.position.source and refusal.value.remedy


def test_a_node_spans_its_text():
    (line,) = parse("theorem t\n  show 2δ + log(x) <=\n    √y  # why", "paper.pac")[0].body
    spans = {node.kind: (node.position[1:3], node.position.end) for node in line.nodes[0].walk()}
    assert spans["compare"] == ((2, 8), (3, 7)) and spans["add"] == ((2, 8), (2, 19))
    assert spans["mul"] == ((2, 8), (2, 10))


def test_an_error_in_one_result_does_not_hide_those_in_the_next(stated):
    shows = ["1 + > 0", "nothing > 0", "1 > 0", "(1 > 0", "1 $% 2"]
    with pytest.raises(InputError) as refusal:
        stated("".join(f"lemma t{k}\n  show {text}\n" for k, text in enumerate(shows)))
    assert [error.position.line for error in (refusal.value, *refusal.value.others)] == [2, 4, 8, 10]
    assert str(refusal.value).count(": error: ") == 4 and "^~~~~~~" in str(refusal.value)


@pytest.mark.parametrize("jobs", [1, 2])
def test_nor_does_one_in_a_proof(tmp_path, jobs):
    (path := tmp_path / "paper.pac").write_text(
        "lemma s\n  show 1 > 0 by none_1\nlemma t\n  show 2 > 0 by none_2"
    )
    with pytest.raises(InputError, match=r"(?s)paper.pac:2:.*none_1.*paper.pac:4:.*none_2"):
        pacsym.verify(path, jobs=jobs)


def test_what_follows_a_faulty_definition_is_not_blamed_for_it(stated):
    with pytest.raises(InputError) as refusal:
        stated("define f(x) = x +* 1\nlemma t\n  show f(1) > 0")
    assert not refusal.value.others
