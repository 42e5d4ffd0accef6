import pytest

from pacsym.language.modules import Loader
from pacsym.proofs import attempt
from pacsym.resources import library_files

CONSTANT_EVENT = """
lemma constant_event
  given D : dist X, f : X -> [0, 1], a, b : real, a.s. x ~ D: a = b
  show exp(E[x ~ D] exp(a * f(x))) = exp(E[x ~ D] exp(b * f(x)))
"""


def test_the_average_classifier_cannot_see_the_gaussian_axioms(library_loader):
    visible = library_loader.load(library_files()["margin_sandwich"]).visible
    assert "average_classifier" in visible
    assert not {"normal_shift", "normal_symmetric"} & set(visible)


@pytest.mark.parametrize(
    ("file", "name", "old", "new", "step"),
    [
        ("densities", "iid_KL", "= n * KL(Q, P)", "= KL(Q, P)", "qed"),
        (
            "gaussians",
            "gaussian_kl",
            "normal^d) = dot(d, w, w) / 2",
            "normal^d) = dot(d, w, w) / 3",
            "conclude",
        ),
        (
            "gaussian_margins",
            "gaussian_vote_symmetry",
            "phi(z)) > 0\n",
            "phi(z)) >= 0\n",
            "gaussian_vote_sign",
        ),
        ("margin_sandwich", "committee_size", "<= 5.5 *", "<= 4 *", "qed"),
        ("margin_errata", "rate_vanishes", "n >= 1, n > 400 * C^4", "n >= 1, n > C^4", "20 * C^2"),
    ],
)
def test_a_false_edit_fails_where_it_breaks(failures_after_edit, file, name, old, new, step):
    failures = failures_after_edit(file, name, old, new)
    assert failures
    assert step in failures[0]


def test_a_sure_fact_that_ignores_the_point_leaves_no_hypothesis(tmp_path):
    path = tmp_path / "constant.pac"
    path.write_text(CONSTANT_EVENT, encoding="utf-8")
    outcome = attempt(Loader().load(path).visible["constant_event"])
    assert not any(step.failure for step in outcome.steps)
    assert not outcome.theorem.hypotheses
