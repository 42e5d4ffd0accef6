"""The lemmas that Python asks for by name stand in one table."""

import ast
from pathlib import Path

import pytest

import pacsym
from pacsym.inequalities import library
from pacsym.logic.lemmas import KNOWN_LEMMAS
from pacsym.resources import library_files


@pytest.fixture(scope="module")
def stated():
    return {result.name: result for path in library_files().values() for result in library.load(path).results}


def test_each_is_an_axiom_or_a_result_of_the_library(stated):
    assert {name for name in KNOWN_LEMMAS if name not in stated or stated[name].kind == "erratum"} == set()


def test_the_source_names_no_other(stated):
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(pacsym.__file__).parent.rglob("*.py"))
    strings = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert strings & stated.keys() - {*pacsym.__all__} - KNOWN_LEMMAS == set()


def test_a_search_is_given_no_other(stated):
    assert library.lemma("exp_pos") is stated["exp_pos"].cited
    assert {name for name in library.results() if library.lemma(name)} <= KNOWN_LEMMAS
