"""Formulas far longer than any line must still fit in any column."""

import pytest

from pacsym.printing import latex_subset as subset
from pacsym.printing.latex_layout import row
from pacsym.printing.latex_names import check_notation
from pacsym.report.document import Clause, Code, Document, Exhibit, Fault, Name, Prose, Row
from pacsym.report.mathml import mathml
from pacsym.report.rendering import render
from pacsym.report.writer import Writer
from pacsym.syntax.trees import Node

WRITER = Writer({"g": r"\hat{L}_{#1}(#2)", "f": r"\|#1\|_2"}, {}, {})
EXTREMES = [
    "1" * 300,
    "a_very_long_name" * 8,
    "f(" * 30 + "a" + ")" * 30,
    "exp(" * 30 + "a" + ")" * 30,
    "sqrt(" * 20 + "a" + ")" * 20,
    "a^" * 30 + "a",
    " / ".join(["delta"] * 40),
    " * ".join(["delta"] * 80),
    "E[h ~ Q] " * 30 + "h",
]


def entry(place, node):
    math, inline = WRITER.display(node), WRITER.inline(node)
    reasons = (Name("a_lemma_whose_name_goes_on_and_on_and_on_and_on_and_on"), " with ", inline)
    link = Row(formula=row(r"{}\le ", math), reasons=reasons, verdict="conditional")
    proof = (
        Row(place % 7, "tag", formula=math, links=(link,)),
        Row(place % 7, formula=math, verdict="proved"),
    )
    clauses = (Clause("Given", (inline,)), Clause("Then", display=math))
    fault = Fault("refuted", (("Too ", "long" * 40, "."),), (("x = " + "9" * 200,),))
    return Exhibit("Theorem", f"t{place}", f"pac:t{place}", (), "refuted", clauses, None, False, proof, fault)


def fragment(blocks):
    return render(Document((), "", (), tuple(blocks), (), fragment=True), "tex")


@pytest.mark.parametrize("options", ["onecolumn", "twocolumn", "twocolumn,12pt"])
def test_no_formula_overflows(options, random_texts, read, compiles, paper):
    nodes = [read(text) for text in (*random_texts(60, 5), *random_texts(30, 6, arithmetic=True), *EXTREMES)]
    blocks = [
        block for i, node in enumerate(nodes) for block in (entry(i, node), Prose((WRITER.inline(node),)))
    ]
    compiles(paper(fragment(blocks), options=options))


@pytest.mark.parametrize("preamble", ["", r"\usepackage{amsmath,amssymb}"])
def test_all_notation_that_is_allowed_can_be_typeset(preamble, compiles, paper, read):
    signs = [*subset.GREEK, *subset.SYMBOLS, *subset.OPERATORS, *subset.LARGE, *subset.FENCES, *subset.WORDS]
    commands = [
        f"{name}{{L}}_S'" for name in (*subset.ACCENTS, *sorted(subset.FONTS), r"\sqrt", r"\operatorname")
    ]
    blocks = [Prose((WRITER.display(read("if a > 0 then 1 else 0")),))]
    for notation in (
        *sorted(signs),
        *commands,
        r"\binom{n}{k}\tfrac12",
        r"\Bigl(a\ \text{b c}\Bigr)",
        "^a",
        "x'^2",
    ):
        check_notation(notation)
        math = Writer({"x": notation}, {}, {}).display(
            Node("pow", "", (Node("name", "x"), Node("name", "x")))
        )
        assert "\\" not in mathml(math)
        blocks.append(Prose((math,)))
    compiles(paper(fragment(blocks), preamble=preamble))


def test_any_character_can_be_typeset(compiles, paper):
    blocks = [
        (0, 0x250),
        (0x370, 0x3FF),
        (0x1E00, 0x1F00),
        (0x2000, 0x2310),
        (0x27E0, 0x2800),
        (0xDC80, 0xDC90),
    ]
    texts = [" ".join(map(chr, range(*block))) for block in blocks]
    compiles(paper(fragment(Prose((text, Code(text), Name(text))) for text in texts)))


def test_every_formula_becomes_mathml(random_texts, read):
    for text in (*random_texts(60, 5), *EXTREMES):
        assert "\\" not in mathml(WRITER.display(read(text)), display=True)
