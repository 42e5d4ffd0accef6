"""`pacsym search`."""

import pytest

OWN = """
    theorem tail "A bound of Čebyšëv's"
      given D : dist X, f : X -> [0, 1], t > 0, s >= 2 * t
      let m = E[x ~ D] f(x)
      show t * 3 + m >= Pr[y ~ D](f(y) > s) - 1
    lemma other
      given a, b : real
      show a * b <= (a^2 + b^2) / 2
"""


def names(pacsym, *arguments):
    run = pacsym("search", *arguments, "--json", "--limit", "1000", own=OWN)
    assert run.status == 0, run.err
    return [result["name"] for result in run.json["results"]]


@pytest.mark.parametrize(
    "query, name",
    [
        ("Hoefding's lemma", "hoeffding_lemma"),
        ("CAUCHY–SCHWARZ for sums", "sum_cauchy_schwarz"),
        ("log_tangent", "log_tangent"),
        ("csiszar", "change_of_measure"),
        ("E[x ~ _] exp(_) <= _", "independent_mgf"),
        ("KL(_, _) ≥ 0", "KL_nonneg"),
        ("ln(u) <= u - 1", "log_tangent"),
        ("Pr[z ~ _](_ >= t) <= _ / t", "markov_tail"),
    ],
)
def test_the_library_has_it_among_the_first(pacsym, query, name):
    assert name in names(pacsym, query)[:3]


@pytest.mark.parametrize(
    "query, found",
    [
        ("cebysev", ["tail"]),
        ("_ <= (E[z ~ D] f(z)) + 3 * _", ["tail"]),  # through `let`, the other way round, in another order
        ("Pr[z ~ _](_ < g(z))", ["tail"]),
        ("2 * _ <= _", ["tail"]),  # a hypothesis
        ("u * v <= (v^2 + u^2) / _", ["other"]),
        ("u * u <= _", []),
        ("_ <= _ / 3", []),
        ("exp(_)", []),
        ("nothing like it", []),
    ],
)
def test_what_matches_and_what_does_not(pacsym, query, found):
    assert names(pacsym, query, "--in", "own.pac") == found


def test_statements_are_printed_whole_and_the_rest_counted(pacsym):
    out = pacsym("search", "markov", "inequality", "--limit", "1").out
    assert "given      D : dist" in out and "show  " in out and "shows all" in out
    assert "No result matches" in pacsym("search", "zzzz").out


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["x <= ("], "pattern:7"),
        ([" "], "nothing"),
        (["--frist", "x"], "no option"),
        (["(" * 400 + "_"], "nested"),
    ],
)
def test_a_bad_query(pacsym, arguments, cause):
    run = pacsym("search", *arguments)
    assert run.status == 2 and cause in run.err
