import pytest


def test_mcdiarmid_is_short(proof_length):
    names = ["azuma_step", "differences_integrable", "mcdiarmid_mgf", "mcdiarmid"]
    assert sum(proof_length("mcdiarmid", name) for name in names) <= 35


def test_symmetrization_with_its_swap_is_short(proof_length):
    names = ["iid_pair_succ", "swap", "swap_random", "swap_split", "ghost_sample", "ghost_splits"]
    assert sum(proof_length("symmetrization", name) for name in [*names, "symmetrization"]) <= 45


@pytest.mark.parametrize(
    ("file", "name", "old", "new", "step"),
    [
        (
            "signs",
            "signs_mgf",
            "<= exp((sum[i = 1..n] a(i)^2) / 2)",
            "<= exp((sum[i = 1..n] a(i)^2) / 3)",
            "qed",
        ),
        ("mcdiarmid", "mcdiarmid", "exp(-2 * t^2 / v)", "exp(-3 * t^2 / v)", "subgaussian_tail"),
        ("rademacher", "signed_average_moves", "f(g, S(k))| <= 1\n  let", "f(g, S(k))| <= 2\n  let", "|s(k)"),
        ("kakade", "kakade_sharp", "17/16", "1", "<= u(K)"),
        ("rademacher_margin", "inner_product_le", "ball(w), t > 0", "t > 0", "|sum"),
        (
            "rademacher_errata",
            "shi_best_margin",
            "w^2 <= 1, gamma > 0",
            "w^2 <= 4, gamma > 0",
            "gamma * (slack(1, 1)",
        ),
    ],
)
def test_a_false_edit_fails_where_it_breaks(failures_after_edit, file, name, old, new, step):
    failures = failures_after_edit(file, name, old, new)
    assert failures
    assert step in failures[0]
