"""`pacsym prove` and `pacsym sharpen`, as a script sees them."""

import json

import pytest

from pacsym.cli import main


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-h^2 <= 0"], 0),
        (["x^2 <= 1", "--assume", "-1 <= x <= 1", "--latex"], 0),
        (["x^2 > 0"], 1),
        (["1/x > 0"], 1),
        (["x > 0", "--assume", "x^2 < 0"], 1),
        (["1/2n > 0"], 2),
        (["--asume"], 2),
        ([], 2),
        (["x > 0", "--timeout", "0"], 2),
        (["--batch", "missing.jsonl"], 2),
        (["exp(exp(exp(exp(100)))) < exp(exp(exp(exp(99)))) + floor(pi)", "--timeout", "0.01"], 3),
    ],
)
def test_exit_statuses(arguments, status):
    assert main(["prove", *arguments]) == status


def test_json_stands_alone(capsys):
    main(["prove", "δ² ≥ δ", "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert (answer["verdict"], answer["witness"]) == ("refuted", {"delta": "1/2"})
    assert answer["read_as"]["claim"] == "delta^2 >= delta"


def test_bad_lines_of_a_batch_cost_no_others(tmp_path, capsys):
    lines = [
        '{"id": "a", "claim": "x^2 >= x", "assume": ["x >= 1"], "note": 1}',
        "not json",
        "",
        '{"id": "b", "claim": "x +"}',
        '{"id": "c", "claim": "x^2 >= x", "assumptions": ["x >= 1"]}',
        '{"id": "d", "claim": "x > 0", "assume": [1]}',
        "[" * 50_000,
        '{"claim": "x² ≥ x", "assume": "x > 0", "integer": null}',
    ]
    path = tmp_path / "claims.jsonl"
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert main(["prove", "--batch", str(path)]) == 2
    out, err = capsys.readouterr()
    answers = [(answer["id"], answer["verdict"]) for answer in map(json.loads, out.splitlines())]
    assert answers == [("a", "proved"), *((name, "error") for name in (2, "b", "c", "d", 7)), (8, "refuted")]
    assert "claims.jsonl:4" in err


def test_sharpen_prints_both_ends(capsys):
    assert main(["sharpen", "x^2 + 1 >= c*x", "--for", "c", "--step", "0.1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["proved"], answer["refuted"]) == ("2", "2.1")
