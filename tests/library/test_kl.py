import pytest

COROLLARIES = [
    "maurer",
    "seeger_sqrt",
    "mcallester_2003",
    "mcallester_1999",
    "mcallester_maurer",
    "thiemann",
    "tolstikhin_seldin",
    "pac_bayes_quadratic",
    "dziugaite_roy",
]


def test_seeger_and_its_moment_are_short(proof_length):
    moments = proof_length("kl_moments", "maurer_moment") + proof_length("kl_moments", "kl_moment")
    assert moments + proof_length("kl_bounds", "seeger") <= 30


@pytest.mark.parametrize("name", COROLLARIES)
def test_each_corollary_is_short(proof_length, name):
    assert proof_length("kl_bounds", name) <= 10


@pytest.mark.parametrize(
    ("file", "name", "old", "new", "step"),
    [
        ("kl_moments", "kl_moment", "<= n + 1", "<= n", "<= n"),
        ("kl_inversions", "kl_le_root", "sqrt(c / (2 * n))", "sqrt(c / (3 * n))", "show"),
        (
            "kl_bounds",
            "dziugaite_roy",
            'n >= 8 because "the proof',
            'n >= 5 because "the proof',
            "2 * sqrt(n)",
        ),
        ("maximal", "lower_tail_union", "g(x) > q\n", "g(x) >= q\n", "top(g(x))"),
    ],
)
def test_a_false_edit_fails_where_it_breaks(failures_after_edit, file, name, old, new, step):
    failures = failures_after_edit(file, name, old, new)
    assert failures
    assert step in failures[0]
