"""What the search found: in the output, the JSON, `--suggest` and `--fix`."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("searching")
LEMMA = "lemma own\n  given D : dist X, f : X -> [0, 1]\n  show E[x ~ D] f(x)^3 <= E[x ~ D] f(x)\n"
STEP = """lemma step
  given D : dist X, f : X -> [0, 1]
  show log(E[x ~ D] exp(-f(x))) ≤
\t-E[x ~ D] f(x) + 1/8"""


def test_a_result_that_was_found_is_named(pacsym):
    run = pacsym("verify", "a.pac", "--suggest", a=STEP)
    assert run.status == 0
    assert "(found: hoeffding_mgf)" in run.out
    assert run.out.endswith("a.pac:3: by hoeffding_mgf\n")
    result = pacsym("verify", "a.pac", "--json", "--suggest").json["results"][0]
    assert result["steps"][0]["found"] == ["hoeffding_mgf"]
    assert "hoeffding_mgf" in result["uses"]
    assert Path("a.pac").read_text("utf-8") == STEP


def test_fix_changes_no_other_byte(pacsym):
    saved = f"\ufeff{STEP}  # Hoeffding\n".replace("\n", "\r\n").encode()
    Path("a.pac").write_bytes(saved)
    assert "wrote the citations of 1 step" in pacsym("verify", "a.pac", "--fix").out
    assert Path("a.pac").read_bytes() == saved.replace(b"1/8", b"1/8  by hoeffding_mgf")
    assert "no citation to add" in pacsym("verify", "a.pac", "--fix").out


def test_the_library_is_searched_beyond_the_files_in_use(pacsym):
    text = "lemma sample\n  given Q, P : dist X, n : nat, finite KL(Q, P)\n"
    run = pacsym("verify", "a.pac", "--json", a=text + "  show KL(Q^n, P^n) <= n * KL(Q, P)\n")
    assert run.status == 0
    assert run.json["results"][0]["steps"][0]["found"] == ["iid_KL"]


@pytest.mark.parametrize("kind", ["assume", "erratum", "lemma"])
def test_a_false_result_under_a_library_name_proves_nothing(pacsym, kind):
    false = STEP.replace("1/8", "1/9")
    run = pacsym(
        "verify", "a.pac", "--json", a=false.replace("lemma step", f"{kind} hoeffding_mgf") + "\n" + false
    )
    own, step = run.json["results"][:2]
    assert own["verdict"] == "refuted"
    assert step["verdict"] == "refuted" or (step["verdict"], step["unproved"]) == (
        "conditional",
        [own["name"]],
    )


def test_a_name_of_the_author_does_not_take_the_library_result_away(pacsym):
    run = pacsym("verify", "a.pac", "--json", "--fix", a=LEMMA.replace("own", "hoeffding_mgf") + STEP)
    assert run.status == 0
    assert run.json["results"][1]["steps"][0]["found"] == ["library.hoeffding_mgf"]
    assert " by " not in Path("a.pac").read_text("utf-8")
    alone = pacsym("verify", "b.pac", "--json", b=STEP)  # The cache has the same step, from the other file.
    assert alone.json["results"][0]["steps"][0]["found"] == ["hoeffding_mgf"]
