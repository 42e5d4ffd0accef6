"""The constants of the Bernstein and tandem bounds are needed where their proofs say."""

import pytest


@pytest.mark.parametrize(
    ("file", "name", "old", "new", "at"),
    [
        ("elementary", "exp_le_quadratic", "x + (e - 2) * x^2", "x + x^2 / 2", "show"),
        ("moments", "second_order_markov", "4 * E", "3 * E", "share(z) >= 1/2"),
    ],
)
def test_a_smaller_constant_fails_at_its_line(failures_after_edit, file, name, old, new, at):
    (failure,) = failures_after_edit(file, name, old, new)
    assert at in failure
