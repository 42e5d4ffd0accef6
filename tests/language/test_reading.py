"""Files as people lay them out and save them, and what formulas mean."""

import pytest

from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.errors import InputError
from pacsym.kernel.sorts import parameters
from pacsym.printing.latex import latex_node
from pacsym.printing.latex_names import latex_name
from pacsym.printing.text import show_node

CLEAN = """\
-- Some prose.
theorem t "A title"
  given D : dist X, f : X -> real, 0 < delta <= 1, n : nat
  let m = E[x ~ D] f(x)
  show for all y in [0, 1]: y != 2 and sqrt(delta) * y^2 - m >= -1
proof
  m <= m + 1   by algebra
    <= m + 2
qed
"""
SIGNS = {
    "<=": "≤", ">=": "≥", "!=": "≠", "->": "→", "delta": "δ", "for all ": "∀", " in ": " ∈ ", " and ": " ∧ ",
    "sqrt": "√", "^2": "²", " * ": " · ", " - ": " − ", "nat": "ℕ", "real": "ℝ", " ~ ": " ∼ ",
    '"A title"': "“A title”",
}  # fmt: skip


def typeset(text):
    for plain, sign in SIGNS.items():
        text = text.replace(plain, sign)
    return text


SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "Unicode": typeset(CLEAN).encode(),
    "tabs": CLEAN.replace("  ", "\t").encode(),
    "no-break spaces": CLEAN.replace(" <= ", "\xa0<=\xa0").encode(),
    "blank lines and comments": CLEAN.replace("prose.", "prose.\n").replace("\n  ", " # why\n\n  ").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "a break after an operator": CLEAN.replace(" * ", " *\n    ").replace(": y", ":\n    y").encode(),
    "a break before an operator": CLEAN.replace(" and ", "\n and ").replace("   by", "\n by").encode(),
    "a break inside brackets": CLEAN.replace("f(x)", "f(\n x\n)").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_reads_as_the_clean_file_does(load, name):
    (clean,), (saved,) = load(CLEAN).results, load(SAVED[name]).results
    assert saved.statement is clean.statement and saved.title == "A title"
    assert saved.proof == clean.proof


def test_indentation_groups_steps(load):
    text = (
        "lemma t ; show true ; proof ;   have a: 1 < 2 ;     fix x: ;       x = x ;     1 < 2 ;   2 < 3 ; qed"
    )

    def shape(line):
        return [line.kind, *map(shape, line.body)] if line.body else line.kind

    assert shape(load(text).results[0].proof) == ["proof", ["have", ["fix", "have"], "have"], "have", "qed"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("-x^2 = 0", "-(x^2) = 0"),
        ("x^y^2 = 0", "x^(y^2) = 0"),
        ("x / 2 * y - x - y = 0", "(((x / 2) * y) - x) - y = 0"),
        ("0.1 + 2e-1 = x", "3/10 = x"),
        ("E[z ~ D] z * x / y + 1 = 0", "(E[z ~ D] (z * x / y)) + 1 = 0"),
        ("x^n = x^y", "pow(x, n) = rpow(x, y)"),
        ("(-1)^y = x^1[p]", "pow(-1, y) = pow(x, 1[p])"),
        ("exists k in {0, 2}: x^k = 1", "exists k in {0, 2}: pow(x, k) = 1"),
        ("exists k in {1/2, 2}: x^k = 1", "exists k in {1/2, 2}: rpow(x, k) = 1"),
        ("exists k with k = 1 or n = 2: x^k = 1", "exists k with k = 1 or n = 2: rpow(x, k) = 1"),
        ("for all (f : X -> nat), z: x^f(z) = 1", "for all (f : X -> nat), z: pow(x, f(z)) = 1"),
        ("for all (f : nat -> nat): x^f(y) = 1", "for all (f : nat -> nat): rpow(x, f(y)) = 1"),
        ("sum[i = 1/2..3/2] 4^i = 10", "sum[i = 1/2..3/2] rpow(4, i) = 10"),
        ("x--y = --x - -y", "x - (-y) = -(-x) - (-y)"),
        ("0 < x <= y", "0 < x and x <= y"),
        ("x in (0, 1]", "0 < x and x <= 1"),
        ("not p and q or p => q => p", "(((not p) and q) or p) => (q => p)"),
        ("p and for all z: z > 0 or q", "p and (for all z: (z > 0 or q))"),
        ("for all z > 0: q", "for all w: w > 0 => q"),
        ("(inf[z > 0] z) = 0", "-(sup[z > 0] -z) = 0"),
        ("Pr[z ~ D](z > 0) = 0", "E[z ~ D] 1[z > 0] = 0"),
    ],
)
def test_means(load, written, meant):
    text = "lemma {} ; given D : dist real, x, y : real, n : nat, p, q : prop ; show {} ; "
    first, second = load(text.format("a", written) + text.format("b", meant)).results
    assert first.claim is second.claim


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("given ∀ x ∈ ℝ: g(x) >= 0", "given for all x: g(x) >= 0"),
        ("given for all h in H: f(h) >= 0", "given for all h: f(h) >= 0"),
        ("given H > 0", "given H : real, H > 0"),
        ("given f bounded, h in G", "given f bounded, G : real -> prop, h in G"),
        ("given w : (H, Z) -> {0, 1}, h : H, z : Z, c^w(h, z) = 1",
         "given w : (H, Z) -> {0, 1}, h : H, z : Z, pow(c, w(h, z)) = 1"),
        ("given 0 < x, x < 1", "given 0 < x ; given x < 1"),
        ('given 0 < x because "<"', "given 0 < x"),
        ("given a < b, c < d", "given a < b ; given c < d"),
    ],
)  # fmt: skip
def test_hypotheses_mean(load, written, meant):
    text = "lemma {} ; given f : H -> real, g : real -> real ; {} ; show true ; "
    first, second = load(text.format("a", written) + text.format("b", meant)).results
    assert first.statement is second.statement


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("a: for all k with A(k, j -> j): k > 0", "a"),
        ("a: (x -> x) integrable under normal", "a"),
        ("a: G(1)", "a"),
        ("a: G(k)", "a"),
        ("a: nat(k)", "a"),
        ("a: (real -> real) -> real", ""),
        ("a: ([0, 1], Z) -> real", ""),
        ("a: dist(Z)", ""),
        ("a: Z, k > 0", ""),
    ],
)
def test_a_label_is_told_from_a_declaration(load, text, label):
    names = "given A : (real, real -> real) -> prop, G : real -> prop, k : real"
    (result,) = load(f"lemma t ; {names} ; given {text} ; show true").results
    assert result.hypotheses[-1].line.label == label


def test_any_one_condition_of_obtain_may_be_labelled(load):
    def obtain(conditions):
        return (
            load(f"lemma t ; show true ; proof ; obtain y with {conditions} ; qed").results[0].proof.body[0]
        )

    assert obtain("y > 0, a: y < 1") == obtain("a: y > 0, y < 1") != obtain("y > 0, y < 1")
    with pytest.raises(InputError, match="one label"):
        obtain("a: y > 0, b: y < 1")


def test_a_result_takes_the_hypotheses_of_a_setting_that_bear_on_it(load):
    (result,) = load("setting s ; given a > 0, b > a, c > 0 ; use s ; lemma t ; show b > 0").results
    assert [variable.name for variable in result.variables] == ["a", "b"] and len(result.premises) == 2
    assert len(result.background) == 1


def test_a_neighbour_comes_before_the_library(load):
    assert not load("use germain", germain="lemma germain ; show 1 < 2").visible["germain"].in_library


def test_a_table_of_one_row_reads_as_counterexamples_print_it(load):
    text = "erratum t ; given w : (H, Z) -> [0, 1], h : H, z : Z ; show w(h, z) < 1 ; model w = ((1, 0))"
    (checked,) = Checker(Options(jobs=1, cache=False)).check(load(text).results).results
    assert checked.counterexample.values["w"] == "((1, 0))"


def test_accents_do_not_pile_up():
    assert latex_name("xbarhat") == r"\hat{\bar{x}}"
    assert latex_name("x" + "hat" * 3000).startswith(r"\mathrm")


@pytest.mark.parametrize(
    ("interval", "meaning"),
    [
        ("(0, 1]", "0 < # <= 1"),
        ("(a, b]", "a < # <= b"),
        ("[a, b)", "a <= # < b"),
        ("(a, b)", "a < # < b"),
        ("(A, B)", "A < # < B"),
        ("(0, 1 / 2)", "0 < # < 1 / 2"),
        ("((a + b) / 2, max(a, 1)]", "(a + b) / 2 < # <= max(a, 1)"),
        ("(sqrt(2), e)", "sqrt(2) < # < e"),
        ("[0, inf)", "0 <= #"),
        ("(a, inf)", "a < #"),
        ("(-inf, b]", "# <= b"),
    ],
)
def test_a_sort_may_be_any_interval(load, interval, meaning):
    sorts = f"c : {interval}, f : (X, Y) -> {interval}, D : dist {interval}"
    meant = f"{meaning.replace('#', 'c')}, (for all x, y: {meaning.replace('#', 'f(x, y)')})"
    spelt = f"c : real, f : (X, Y) -> real, D : dist real, {meant}, a.s. x ~ D: {meaning.replace('#', 'x')}"
    short, long = load(
        " ; ".join(
            f"lemma t{k} ; given a, b, A, B : real ; given {given} ; show true"
            for k, given in enumerate((sorts, spelt))
        )
    ).results
    assert short.premises == long.premises
    declaration = short.hypotheses[-2].node
    assert show_node(declaration) == f"f : (X, Y) -> {interval}"
    assert latex_node(declaration).count(r"\infty") == interval.count("inf")


def test_brackets_before_an_arrow_are_an_interval_only_if_they_cannot_be_sorts(load):
    sorts = "f : (X, Y) -> real, g : (a, 1) -> real, h : (a, a] -> real, k : ((a, a), X) -> (0, inf)"
    (result,) = load(f"lemma t ; given a : real, {sorts} ; show f = f and g = g and h = h and k = k").results
    assert [len(parameters(x.sort)) for x in result.variables] == [0, 2, 1, 1, 2]


@pytest.mark.parametrize(
    ("sort", "cause"),
    [
        ("X -> [0, inf]", "every value is finite"),
        ("X -> (-inf, inf)", "no interval with a finite end"),
        ("X -> (inf, 0)", "inf"),
        ("X -> (Y, Z)", "`Y`"),
        ("(a, a) -> real", "unknown sort `a`"),
    ],
)
def test_what_is_no_interval_is_refused(load, sort, cause):
    with pytest.raises(InputError, match=cause):
        load(f"lemma t ; given a : real, f : {sort} ; show true")
