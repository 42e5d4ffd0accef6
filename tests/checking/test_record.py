"""The library's record is true, and speaks only for what is unchanged and only cited."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import pacsym
from pacsym.checking import catalogue, record, shelf
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.language.modules import Loader
from pacsym.language.presentation import listing
from pacsym.resources import DERIVATIONS, library_files

STALE = "After a change to the library, run `make record`."
CITING = "theorem t\n  given x > 0\n  show log(x) <= x - 1 by log_tangent"


def test_the_record_is_of_the_present_library():
    assert record.record().unchanged() == {*library_files().values()}, STALE
    assert record.record().listings == [*map(listing, catalogue.stated())], STALE


def test_all_that_it_vouches_for_is_proved_from_the_axioms():
    afresh, sources = pacsym.verify(all=True), Sources(Options())
    assert not any(result.recorded for result in afresh)
    proved = {result.name: result.axioms for result in afresh if result.verdict == "proved"}
    vouched = Checker().verdicts(map(sources.stated, record.record().proofs))
    assert all(result.recorded and result.verdict == "proved" for result in vouched), STALE
    assert {result.name: result.axioms for result in vouched} == proved, STALE


def test_it_serves_what_is_cited_and_says_so(check):
    outcome = check(CITING)
    assert outcome.verdict == "proved" and [r.recorded for r in outcome] == [False] + [True] * len(
        outcome["t"].uses
    )
    assert "library's record" in str(outcome)
    assert "library's record" in str(pacsym.prove("exp(x) > 0"))
    assert "library's record" in str(pacsym.bound("maurer", n=100, risk=0, kl=1, delta=0.05))


def test_it_serves_neither_a_target_nor_a_run_without_the_cache(check):
    assert not pacsym.verify("log_tangent", jobs=1)["log_tangent"].recorded
    outcome = check(CITING, cache=False)
    assert all(result.steps and not result.recorded for result in outcome) and "record" not in str(outcome)


def test_it_does_not_serve_a_result_that_now_means_something_else(check, monkeypatch):
    proofs = record.record().proofs
    monkeypatch.setitem(proofs, "log_tangent", proofs["log_tangent"]._replace(meaning="other"))
    assert not check(CITING)["log_tangent"].recorded


def test_nor_an_author_s_namesake(check):
    outcome = check(
        "lemma log_tangent\n  given x > 0\n  show log(x) <= x - 2\n" + CITING.replace("- 1", "- 2")
    )
    assert (outcome["log_tangent"].verdict, outcome["t"].verdict) == ("refuted", "refuted")


@pytest.fixture
def copy(tmp_path):
    """Runs a command of a copy of pacsym, whose library may be edited, and gives its JSON by name."""
    for folder in (Path(pacsym.__file__).parent, DERIVATIONS):
        shutil.copytree(folder, tmp_path / folder.name)

    def run(*arguments):
        command = [sys.executable, "-m", "pacsym", *arguments, "--json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return {result["name"]: result for result in json.loads(done.stdout)["results"]}

    return run


def test_an_edit_to_a_proof_ends_its_word_on_that_file_and_on_those_that_use_it(copy, tmp_path):
    path = tmp_path / "derivations/foundations/markov.pac"
    head, _, rest = path.read_text("utf-8").partition("\nproof\n")
    path.write_text(
        f"{head}\nproof\n  have 2 < 1\nqed{rest.partition('qed')[2]}\nlemma added\n  show 1 < 2\n"
    )
    found = copy("verify", "germain", "-j1")
    assert (found["germain"]["verdict"], found["germain"]["unproved"]) == ("conditional", ["markov_tail"])
    assert not found["markov"]["recorded"] and found["change_of_measure"]["recorded"]
    assert "added" in copy("list")


def test_a_damaged_record_speaks_for_nothing(monkeypatch, tmp_path):
    (tmp_path / "record.jsonl").write_bytes(record.PATH.read_bytes()[:5000])
    monkeypatch.setattr(record, "PATH", tmp_path / "record.jsonl")
    assert record.record.__wrapped__() == record.Record()


def test_the_shelf_gives_back_what_the_reader_made(own_cache, monkeypatch):
    path, first = library_files()["markov"], shelf.Shelf()
    fresh = Loader().load(path)
    first.load(path)
    first.save()
    monkeypatch.delattr("pacsym.language.modules.parse")
    stored = shelf.Shelf().load(path)
    for one, other in zip(fresh.visible.values(), stored.visible.values(), strict=True):
        assert one.statement is other.statement and listing(one) == listing(other)
        assert [line.position for line in one.syntax.walk()] == [
            line.position for line in other.syntax.walk()
        ]


def test_a_worker_is_sent_the_text_that_was_read_and_not_the_shelf_s():
    path = library_files()["markov"]
    edited = Sources(Options()).load(path, path.read_text("utf-8").replace("<=", "<", 1)).results[0]
    assert not shelf.shelf().holds(edited) and shelf.shelf().holds(edited.visible["E_nonneg"])
    assert not shelf.shelf().holds(replace(edited.visible["E_nonneg"]))
