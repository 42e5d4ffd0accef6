import pytest


@pytest.mark.parametrize(
    ("file", "name", "old", "new", "step"),
    [
        ("sauer", "thresholds_vc", "above, 1)", "above, 0)", "conclude by vc_at_most"),
        ("sauer", "sauer", "n) <= (e * n / h)^h", "n) <= (n / h)^h", "conclude by growth"),
        ("vc", "pattern_mgf", "<= exp(s^2 / (2 * n))\nproof", "<= exp(s^2 / (3 * n))\nproof", "qed"),
        ("vc", "vc_bound", "h <= 2 * n because", "h <= 3 * n because", "log(2 * e * n / h) >= 1"),
    ],
)
def test_a_false_edit_fails_where_it_breaks(failures_after_edit, file, name, old, new, step):
    failures = failures_after_edit(file, name, old, new)
    assert failures
    assert step in failures[0]
