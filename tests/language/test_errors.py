"""Bad input is an `InputError` with a position, a cause and a remedy. So is input past a limit."""

import pytest

from pacsym.errors import InputError
from pacsym.language.modules import Loader

SHOW = "lemma t ; given x : real, f : X -> real ; show "


@pytest.mark.parametrize(
    ("text", "line", "column", "cause", "remedy"),
    [
        (SHOW + "x 2 > 0", 3, 8, "did not expect `2`", "Write `*`"),
        (SHOW + "(x > 0", 3, 12, "ends too soon", "not closed"),
        (SHOW + "x @ 1", 3, 8, "means nothing", "Remove"),
        (SHOW + "x² ≤ lgo(x)", 3, 11, "unknown name `lgo`", "`log`"),
        (SHOW + "x + ;   f > 0", 4, 3, "is a function", "all its arguments"),
        (SHOW + "f(x) > 0", 3, 8, "is a number", "order of the arguments"),
        (SHOW + "x(1) > 0", 3, 6, "not a function", "write `*`"),
        (SHOW + "x + 1", 3, 6, "a statement is needed", "an inequality"),
        (SHOW + "x = x ; proof ; x = x", 4, 1, "does not end", "`qed`"),
        ("theorm t", 1, 8, "did not expect", "`theorem`"),
        ("lemma t ; given x : reel ; show true", 2, 11, "unknown sort", "`real`"),
        ("lemma t ; given x > 0", 1, 1, "exactly one `show`", "show"),
        ("lemma t ; given x < infinity ; show true", 2, 11, "not a real number", "`finite"),
        ("use markof", 1, 5, "no file or setting", "`markov`"),
        ("use maurer", 1, 5, "no file or setting", "`use kl_bounds`"),
        (
            "use comparators ; lemma t ; show risk(P) <= n / delta",
            3,
            6,
            "unknown name",
            "`use gibbs_setting`",
        ),
        (
            "use gibbs_setting ; lemma t ; show for all (h : H): r(h) > 0",
            3,
            25,
            "a sample",
            "number and order",
        ),
        ("use paper", 1, 5, "circular", "third"),
        ("lemma t [fakt] ; show true", 1, 10, "unknown tag", "`fact`"),
        (b"\x7fELF\x00\x01", 1, 0, "binary", "UTF-8"),
    ],
)
def test_says_where_why_and_what_to_do(load, text, line, column, cause, remedy):
    with pytest.raises(InputError) as caught:
        load(text)
    error = caught.value
    assert error.position.file.endswith("paper.pac") and error.position[1:3] == (line, column)
    assert cause in error.cause and remedy in error.remedy


@pytest.mark.parametrize(
    ("claim", "remedy"),
    [
        ("KL(Q | P) >= 0", "`KL(Q, P)`"),
        ("KL(Q x Q, P x P) >= 0", "`Q^2`"),
        ("Q ⊗ Q = P", "`Q^2`"),
        ("E[(h, g) ~ Q^2] 1 = 1", "one variable at a time"),
        ("E[h ~ Q, g ~ Q] 1 = 1", "one variable at a time"),
        ("E_{h ~ Q} 1 = 1", "`E[x ~ D] f(x)`"),
        ("sum_{i = 1}^n i > 0", "square brackets"),
        ("Pr[h ~ Q][true] = 1", "round brackets"),
        ("P[h ~ Q](true) = 1", "`Pr[x ~ D](A)`"),
        ("min[j = 1..3] j = 1", "`inf[j in 1..k]`"),
        ("S[1] = S[2]", "`S(i)`"),
        ("with probability >= 1/2 over h ~ Q, true", "at least"),
        ("for all Q with finite KL(Q, P), j in 1..3: true", "after all the variables"),
        ("for all h, f(h) > 0", "colon"),
        ("true ; given x > 0, sure: a.s. h ~ Q: true", "its own `given`"),
    ],
)
def test_notation_from_paper_is_told_its_spelling(load, claim, remedy):
    with pytest.raises(InputError) as caught:
        load(SHOW + claim)
    assert remedy in caught.value.remedy


def test_a_circle_of_files_is_named(load):
    with pytest.raises(InputError, match="paper uses a uses b uses paper"):
        load("use a", a="use b", b="use paper")


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "missing.pac", tmp_path):
        with pytest.raises(InputError):
            Loader().load(path)


def tower(first, step, count):
    return " ; ".join([first, *(step.format(k=k + 1, j=k) for k in range(count))])


TOO_LARGE = {
    "5,000 parentheses": SHOW + "(" * 5000 + "x" + ")" * 5000 + " > 0",
    "2,000 parentheses": SHOW + "(" * 2000 + "x" + ")" * 2000 + " > 0",
    "5,000 parentheses, one a line": SHOW + "( ; " * 5000 + "x" + " ; )" * 5000 + " > 0",
    "50,000 digits": SHOW + "x > " + "9" * 50_000,
    "5,000 digits": SHOW + "x > " + "9" * 5000,
    "a huge exponent": SHOW + "x > 1e999999999",
    "a tiny exponent": SHOW + "x > 1e-999999999",
    "powers of powers": SHOW + "(((x^64)^64)^64)^64 > 0",
    "2,000 arguments": SHOW + "max(" + "x, " * 2000 + "x) > 0",
    "doubling let": tower("lemma t ; given a0 : real", "let a{k} = a{j} + a{j}", 60) + " ; show a60 > 0",
    "squaring let": tower("lemma t ; let f0(x) = exp(x)", "let f{k}(x) = f{j}(f{j}(x))", 60) + " ; show true",
    "a long chain of let": tower("lemma t ; given a0 : real", "let a{k} = exp(a{j})", 2000)
    + " ; show a2000 > 0",
    "doubling define": tower("define f0(x) = 1 / x", "define f{k}(x) = f{j}(f{j}(x))", 60)
    + " ; lemma t ; show f60(2) > 0",
    "branching define": tower("define f0(x) = x", "define f{k}(x) = f{j}(x + 1) + f{j}(2 * x)", 60)
    + " ; lemma t ; show f60(2) > 0",
    "nested blocks": "lemma t ; show true ; proof ; " + "fix x ; " * 500 + "qed",
    "a long file name": "use " + "a" * 300,
    "a large file": "# comment\n" * 250_000,
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_is_too_large(load, name):
    with pytest.raises(InputError) as caught:
        load(TOO_LARGE[name])
    assert caught.value.position and caught.value.remedy and len(str(caught.value)) < 1000


@pytest.mark.parametrize(
    "formula",
    ["(" * 140 + "x" + ")" * 140 + " > 0", "x > " + "9" * 1000, "x > 1e1000", "x > 9^9^9^9"],
    ids=range(4),
)
def test_is_within_the_limits(load, formula):
    assert load(SHOW + formula).results


@pytest.mark.parametrize("start", ["use one, two", "setting base ; given x > 1 ; use two"])
def test_a_setting_is_not_replaced_by_a_namesake(load, start):
    files = {"one": "setting base ; given x > 1", "two": "setting base ; given x > 5"}
    with pytest.raises(InputError, match=r"`base` is stated in both \w+.pac and two.pac"):
        load(f"{start} ; theorem t in base ; show x > 4", **files)


def test_a_setting_of_the_library_does_not_replace_the_authors(load):
    module = load(
        "setting gibbs_setting ; given n > 7 ; use germain ; theorem t in gibbs_setting ; show n > 0"
    )
    assert [given.line.text for given in module.results[0].hypotheses] == ["given n > 7"]


@pytest.mark.parametrize(
    "user", ["theorem u in s ; show c > 4", "use s ; lemma u ; show c > 4", "setting u in s"]
)
def test_a_later_definition_does_not_capture_the_variable_of_a_setting(load, user):
    with pytest.raises(InputError, match="both a definition and a variable") as refusal:
        load(f"setting s ; given c > 0 ; define c = 5 ; {user}")
    assert refusal.value.position.line >= 4
