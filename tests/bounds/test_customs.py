"""`audit` on the commonest bounds, as papers write them."""

import pytest

import pacsym

BUDGET = "R <= Rhat + sqrt((K + log(1/delta))/(2*n))"
BERNSTEIN = "R <= Rhat + (e-2)*lambda*{} + (KL + log(2/delta))/(lambda*n)"


@pytest.mark.parametrize(
    "claim, assume, count",
    [
        ("R <= Rhat + sqrt(log(1/delta)/(2*n))", ["KL == 0"], 1),
        ("|R - Rhat| <= sqrt(log(2/delta)/(2*n))", ["KL == 0"], 2),
        ("kl(Rhat, R) <= log(1/delta)/n", ["KL == 0", "Rhat <= R"], 1),
        (BUDGET, ["KL <= K", "K >= 0"], 1),
        ("R <= (log(H) + log(1/delta))/n", ["H >= 1", "KL <= log(H)", "Rhat == 0"], 1),
        (BERNSTEIN.format("R*(1-R)"), ["0 < lambda <= 1"], 1),
        (BERNSTEIN.format("V"), ["0 < lambda <= 1"], 1),
        ("R <= Rhat + sqrt((log(|H|) + log(1/delta))/(2*m))", [], 1),
        ("R <= Rhat + sqrt((KL(Q||P) + log2(2*sqrt(N)/delta))/(2*N))", [], 1),
    ],
)
def test_it_is_proved(claim, assume, count):
    found = pacsym.audit(claim, assume, timeout=600)
    assert (found.verdict, len(found.sources)) == ("proved", count)


@pytest.mark.parametrize(
    "claim, assume",
    [
        ("|R - Rhat| <= sqrt(log(1/delta)/(2*n))", ["KL == 0"]),
        (BUDGET.replace("K + ", "K/9 + "), ["KL <= K", "K >= 0"]),
        ("R <= Rhat + sqrt(log(1/delta)/(2*m)) + 0*|H|", []),
        ("R <= Rhat + V/100 + (KL + log(2/delta))/n", []),
    ],
)
def test_its_false_neighbour_is_refuted(claim, assume):
    assert pacsym.audit(claim, assume, timeout=600).verdict == "refuted"


def test_each_reading_is_said():
    text = str(pacsym.audit("R <= Rhat + V + c + KL(P||Q) + 1/m", ["c >= 1"], timeout=600))
    for words in (
        "`m` is read as n",
        "`V` is read as the variance",
        "`c` is read as an arbitrary constant",
        "KLrev",
    ):
        assert words in text
