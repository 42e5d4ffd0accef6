"""`lock` and `diff`."""

import shutil
import tomllib
from pathlib import Path

import pytest

PAPER = """
    define half(x) = x / 2
    setting unit
      given 0 <= x <= 1
      let y = x^2
    lemma base in unit
      show y <= 2 * x
    lemma middle in unit
      show half(y) <= x by base, half
    theorem top in unit
      show half(y) <= 3 by middle
    lemma apart
      given a > 0
      show a + 1 > 0
"""
TAIL = """
    assume tail
      given D : dist X, P : dist H, f : (X, dist H) -> real, n >= 1, 0 < delta < 1
      show with probability 1 - delta over S ~ D: for all Q with finite KL(Q, P):
        f(S, Q) <= (KL(Q, P) + log(2 / delta)) / n
"""


@pytest.fixture
def changes(pacsym):
    def changes(old, new, text=PAPER):
        pacsym("lock", paper=text)
        run = pacsym("diff", "--json", paper=text.replace(old, new))
        assert run.status == (1 if run.json["changes"] else 0)
        return {change["name"]: change for change in run.json["changes"]}

    return changes


def test_the_lock_is_readable_and_can_move(pacsym, tmp_path):
    assert pacsym("lock", paper=PAPER).status == 0
    text = Path("pacsym.lock").read_text()
    entry = next(entry for entry in tomllib.loads(text)["entry"] if entry["name"] == "base")
    assert entry["statement"] == ["given 0 <= x <= 1", "let y = x^2", "show y <= 2 * x"]
    assert str(tmp_path) not in text
    Path("moved").mkdir()
    shutil.move("paper.pac", "moved")
    Path("moved/pacsym.lock").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert pacsym("diff", "--lock", "moved/pacsym.lock").status == 0


def test_layout_is_no_change(changes):
    assert changes("show y <= 2 * x", "# a comment\n      show (x²) ≤ 2 * x") == {}


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("a + 1 > 0", "a + 2 > 0", "weaker"),
        ("a + 1 > 0", "a + 1 >= 0", "weaker"),
        ("a + 1 > 0", "a + 1 > 1", "stronger"),
        ("given a > 0", "given a >= 0", "stronger"),
        ("given a > 0", "given a > 0, a < 5", "weaker"),
        ("a + 1 > 0", "a > -1", "equivalent"),
        ("a > 0\n      show a +", "b > 0\n      show b +", "equivalent"),
        ("a + 1 > 0", "a + 1 > 0 and a^2 > 0", "stronger"),
        ("a + 1 > 0", "a^2 + 1 > 0", "not comparable"),
        ("a > 0\n      show a + 1 > 0", "a > 3\n      show a + 1 > 1", "not comparable"),
    ],
)
def test_true_statements_are_still_told_apart(changes, old, new, expected):
    assert {name: change["change"] for name, change in changes(old, new).items()} == {"apart": expected}


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("log(2 /", "log(4 /", "weaker"),
        ("log(2 /", "log(1 /", "stronger"),
        ("1 - delta", "1 - 2 * delta", "weaker"),
    ],
)
def test_bounds_are_compared_inside_their_events(changes, old, new, expected):
    assert changes(old, new, TAIL)["tail"]["change"] == expected


def test_weakenings_of_form(pacsym):
    given = "given D : dist Z, f : (Z, real) -> [0, 1]\n show"
    edits = [
        ("show x^2 >= 0", "show 0 >= 0"),
        ("show x^2 >= 0", "given x^2 >= 0\n show x^2 >= 0"),
        ("show x^2 >= -1", "show x^2 >= -2"),  # No hypothesis that it takes declares `x`.
        ("show for all y: y^2 >= 0", "show x^2 >= 0"),
        ("show exists y > 0: y <= 1", "show exists y > 0: y <= 2"),
        (f"{given} a.s. z ~ D: f(z, 1) <= 1", f"{given} a.s. z ~ D: f(z, 1) <= 2"),
        (
            f"{given} with probability 1/2 over z ~ D: for all y: f(z, y) <= 1",
            f"{given} for all y: with probability 1/2 over z ~ D: f(z, y) <= 1",
        ),
    ]
    old, new = (
        "setting s\n given x <= b\n" + "".join(f"assume t{i} in s\n {text}\n" for i, text in enumerate(texts))
        for texts in zip(*edits, strict=True)
    )
    pacsym("lock", paper=old)
    found = pacsym("diff", "--json", paper=new).json["changes"]
    assert [change["change"] for change in found] == ["weaker"] * len(edits)


def test_a_stronger_claim_is_a_weaker_erratum(changes):
    found = changes("<= 5", "<= 1", "erratum t\n given x > 0\n show x <= 5")["t"]
    assert found["change"] == "stronger" and "the less it says" in found["notes"][1]


def test_a_new_hypothesis_and_what_it_reaches(changes):
    base = changes("lemma base in unit", "lemma base in unit\n      given x < 1")["base"]
    assert (base["change"], base["new_hypotheses"], base["affected"]) == (
        "weaker",
        ["x < 1"],
        ["middle", "top"],
    )


def test_a_proof_replaced_by_an_assumption(changes):
    found = changes(
        "lemma middle in unit\n      show half(y) <= x by base, half",
        "assume middle in unit\n  show half(y) <= x",
    )
    assert found["top"]["new_assumptions"] == ["middle"] and "now conditional" in found["top"]["notes"][0]


def test_a_changed_definition_changes_statements_whose_text_is_the_same(changes):
    found = changes("x / 2", "x / 4")
    assert (found["half"]["change"], found["half"]["affected"]) == ("redefined", ["middle", "top"])
    assert found["top"]["change"] == "not comparable"


def test_a_definition_reaches_through_other_definitions_and_through_proofs(changes, pacsym):
    text = """
        define c(x) = 2 * x
        define d(x) = c(x) + 1
        lemma stated
          show 1 <= d(1) by d, c
        lemma used
          show 1 <= 5
        proof
          have c(1) >= 1 by c
        qed
    """
    pacsym("--version", other="define c(x) = 7 * x\nlemma namesake\n show c(0) = 0 by c")
    found = changes("2 * x", "3 * x", text)
    assert found["c"]["affected"] == ["stated", "used"]
    assert found["d"]["notes"] == ["A definition in it has changed."]


def test_a_file_with_no_theorem_is_compared_but_not_locked(changes, pacsym):
    assert changes("lemma t\n show 1 > 0", "", "lemma t\n show 1 > 0")["t"]["change"] == "removed"
    assert pacsym("lock").status == 2


def test_lock_says_what_it_stops_covering(pacsym):
    pacsym("lock", one="lemma t\n show 1 > 0", two="lemma u\n show 2 > 0")
    assert "no longer covers two.pac" in pacsym("lock", "one.pac").out
    assert "no longer" not in pacsym("lock", ".").out


def test_added_and_removed(changes, pacsym):
    assert {n: c["change"] for n, c in changes("apart", "aside").items()} == {
        "aside": "added",
        "apart": "removed",
    }
    assert pacsym("diff", "paper.pac:top").status == 0
    Path("paper.pac").unlink()
    run = pacsym("diff")
    assert run.status == 1 and "top (paper.pac): removed" in run.out


def test_lock_replaces_a_lock_and_nothing_else(pacsym):
    assert [pacsym("lock", paper=PAPER).status for _ in range(2)] == [0, 0]
    assert pacsym("lock", "-o", "paper.pac").status == 2 and "half" in Path("paper.pac").read_text()


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "<<<<<<< HEAD",
        "version = 2",
        "version = 1\ntargets = 3\nentry = []",
        'version = 1\ntargets = ["."]\n[[entry]]\nname = 1',
        "a = " + "[" * 5000,
        "version = " + "9" * 50_000,
    ],
    ids=range(8),
)
def test_a_bad_lock_file(pacsym, text):
    if text is not None:
        Path("pacsym.lock").write_text(text)
    run = pacsym("diff", paper=PAPER)
    assert run.status == 2 and "pacsym.lock: error" in run.err and "pacsym lock" in run.err


def test_lock_lists_what_it_accepts(pacsym):
    first, weaker = (f"lemma a\n  given x >= 1\n  show x >= {k}" for k in (1, 0))
    assert pacsym("lock", "--json", own=first).json["changes"] is None
    pending = pacsym("diff", own=weaker).out.split("\n\n")[0]
    accepted = pacsym("lock")
    assert "+ show x >= 0" in pending and accepted.status == 0
    assert accepted.out.startswith(f"{pending}\n\nAccepted 1 change.\nWrote")
    assert pacsym("lock").out.startswith("Wrote")
    changes = pacsym("diff", "--json", own=first).json["changes"]
    assert pacsym("lock", "--json").json["changes"] == changes != []
    Path("pacsym.lock").write_text("damaged")
    assert "cannot be listed" in pacsym("lock", "--force").out


def test_a_lock_file_of_the_first_release_shows_no_change(pacsym, tmp_path):
    """It names library files, and lemmas in them, that lie elsewhere now."""
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    assert pacsym("diff")[:2] == (0, "No change in 8 statements.\n")
    assert pacsym("lock").status == 0 and pacsym("diff").out == "No change in 8 statements.\n"
