"""Counterexamples are small, read well, and can be supplied."""

import json
import pickle
import re
from fractions import Fraction

import pytest

from pacsym.errors import InputError
from pacsym.kernel.formulas import sqrt
from pacsym.kernel.terms import num
from pacsym.models import refute
from pacsym.results import as_json

JENSEN = "given Q : dist H, w : H -> real, for all h: w(h) > 0\nshow E[h ~ Q] log(w(h)) >= log(E[h ~ Q] w(h))"
RISK = "given D : dist Z, loss : (H, Z) -> [0, 1], h : H, c > 0\nshow E[z ~ D] loss(h, z) <= c"


@pytest.mark.parametrize("seed", range(8))
def test_shrinking_ends_at_a_witness_for_the_back_of_an_envelope(refuted, seed):
    found = refuted(JENSEN, seed=seed)
    assert found.spaces == {"H": 2}
    assert found.values["Q"] == "(1/2, 1/2)" and found.values["w"] in ("(1, 2)", "(2, 1)")


@pytest.mark.parametrize("seed", range(8))
def test_shrinking_drops_points_that_do_not_matter(refuted, seed):
    found = refuted(RISK, seed=seed)
    assert found.spaces == {"H": 1, "Z": 1}
    assert found.values == {"loss": "((1))", "c": "1/2", "D": "(1)", "h": "h1"}


def test_the_sides_are_the_authors(refuted):
    found = refuted(JENSEN, relation=">=")
    assert found.description.endswith("Q = (1/2, 1/2): left 0.3466 < right 0.4055.")
    assert found.reverse_holds


def test_the_reverse_is_not_said_to_hold_when_it_fails_too(refuted):
    assert not refuted("given x : real\nshow x^2 <= x").reverse_holds


def test_close_sides_get_more_digits(refuted):
    found = refuted("show log(2) + 1e-7 <= log(2)")
    assert len({*re.findall(r"(?:left|right) ([^ ]+?)\.?(?: |$)", found.description)}) == 2


def test_a_counterexample_is_plain_data(refuted):
    found = refuted(JENSEN)
    assert pickle.loads(pickle.dumps(found)) == found
    assert json.loads(json.dumps(as_json(found))) == {"text": found.text, "values": found.values}


def _terms(given):
    if isinstance(given, tuple):
        return tuple(map(_terms, given))
    return num(Fraction(given)) if isinstance(given, int | str) else given


@pytest.fixture
def supply(state):
    def run(statement, **given):
        result = state(statement)
        variables = {variable.name: variable for variable in result.variables}
        supplied = {variables[name]: _terms(value) for name, value in given.items()}
        return refute(result.premises, result.claim, supplied=supplied, tries=100)

    return run


def test_a_whole_model_is_confirmed_as_it_stands(supply):
    found = supply(JENSEN, Q=("1/2", "1/2"), w=(1, 4))
    assert found.description == "Take H = {h1, h2}, w = (1, 4), Q = (1/2, 1/2): left 0.9163 > right 0.6931."


def test_part_of_a_model_is_completed(supply):
    found = supply(RISK, D=("1/7", "2/7", "4/7"), h=2)
    assert found.spaces == {"H": 2, "Z": 3} and found.values["D"] == "(1/7, 2/7, 4/7)"


def test_a_model_may_hold_an_irrational_number(supply):
    assert supply("given x > 0\nshow x^2 <= 1.999", x=sqrt(num(2))).values == {"x": "sqrt(2)"}


def test_a_table_over_one_point_needs_no_outer_brackets(supply):
    assert supply(RISK, h=1, D=("1/2", "1/2"), loss=(0, 1)).values["loss"] == "((0, 1))"
    assert supply(RISK, loss=(0, 1), D=("1/2", "1/2")).values["loss"] == "((0, 1))"


@pytest.mark.parametrize("w", [(2, 2), (-1, 4)], ids=["the claim holds", "an assumption fails"])
def test_a_model_that_refutes_nothing_is_not_believed(supply, w):
    assert supply(JENSEN, Q=("1/2", "1/2"), w=w) is None


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"Q": ("1/2", "1/3")}, "not a distribution"),
        ({"Q": (2, -1)}, "not a distribution"),
        ({"Q": ("1/2", "1/2"), "w": (1, 2, 3)}, "has 3 entries"),
        ({"w": ((1, 2), 3)}, "needs a rational number"),
        ({"w": (sqrt(num(-1)), 3)}, "no value"),
    ],
)
def test_a_malformed_model_is_bad_input(supply, given, cause):
    with pytest.raises(InputError, match=cause):
        supply(JENSEN, **given)
