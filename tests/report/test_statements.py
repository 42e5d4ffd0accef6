"""The sentences of a statement say what was proved: they are read back, and give the same terms."""

import re
from dataclasses import replace

import pytest

from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.kernel.formulas import TRUE, ZERO, le
from pacsym.kernel.terms import Num
from pacsym.language.elaborator import elaborate
from pacsym.language.presentation import definition
from pacsym.language.statements import Setting
from pacsym.logic.notation import conjuncts
from pacsym.printing.latex_layout import row
from pacsym.printing.text import show_node
from pacsym.report.document import Tall
from pacsym.report.statements import statement
from pacsym.report.writer import Writer
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Node

#: What each phrase of a `Let` sentence means to a reader. `«...»` is a formula.
PHRASES = [
    (r"«(.*)» (?:be )?(?:a distribution|distributions) on «(.*)»", "{} : dist ({})"),
    (r"«(.*)» (?:be )?(?:a sequence|sequences) in «(.*)»", "{} : sample ({})"),
    (r"«(.*)» (?:be )?(?:a statement|statements)", "{} : prop"),
    (r"«(.*)» (?:be )?(?:an integer|integers) in «(.*)»", "{0} : int, {0} in {1}"),
    (r"«([\w', ]*) ([<>].*)» (?:be )?(?:an integer|integers)", "{0} : int, {0} {1}"),
    (r"«(.*)» (?:be )?(?:an integer|integers)", "{} : int"),
    (r"«([\w', ]*) ([<>].*)»", "{0} : real, {0} {1}"),
    (r"«([\w', ]*) ((?::|in) .*)»", "{} {}"),
]
CASES = {
    "n : nat, n >= 1, d : real, 0 < d, d <= 1": "Let «n >= 1» be an integer and «d : (0, 1]».",
    "D : dist Z, P, Q : dist H": "Let «D» be a distribution on «Z» and «P, Q» distributions on «H».",
    "a > 0, 0 < b, c >= 0": "Let «a, b > 0» and «c >= 0».",
    "m, n : nat, n > 2": "Let «m >= 0» be an integer and «n > 2» an integer.",
    "n : nat, k : nat, k < n": "Let «n >= 0» be an integer and «k» an integer in «[0, n)».",
    "n : nat, n >= -3": "Let «n >= 0» be an integer. Suppose that «n >= -3».",
    "a : real, n : nat, n >= a": "Let «a : real» and «n >= 0» be an integer. Suppose that «n >= a».",
    "k : int, k >= -3, j : int": "Let «k >= -3» be an integer and «j» an integer.",
    "x > 0, x > 1, x != 2": "Let «x > 0». Suppose that «x > 1» and «x != 2».",
    "x : real, x < y, y < 1": "Let «x : real» and «y : (x, 1)».",
    "x < y, y < 1": "Suppose that «x < y» and «y < 1».",
    "x : real, x < x^2": "Let «x : real». Suppose that «x < x^2».",
    "x : [0, 1], x > 1/2": "Let «x : [0, 1]». Suppose that «x > 1 / 2».",
    "x, y : real, x > 0": "Let «x, y : real». Suppose that «x > 0».",
    "1 >= x > 0, 0 < y < 1 < 2": "Let «x : (0, 1]». Suppose that «0 < y < 1 < 2».",
    "x : real, x > 0 or x < 0, x < 1": "Let «x : real». Suppose that «x > 0 or x < 0», and that «x < 1».",
}


class Quoting(Writer):
    """Writes each formula as `.pac` text."""

    def inline(self, node):
        if node.kind == "declaration" and node.children[-1].kind in ("name", "range", "call"):
            return f"«{show_node(Node('binders', '', node.children[:-1]))} in {show_node(node.children[-1])}»"
        return f"«{show_node(node)}»"

    display = inline

    def equation(self, line):
        return row(f"«{definition(line)}»")


def said(result):
    """Its sentences, without their full stops."""
    text = ""
    for clause in statement(result, (), Quoting({}, {}, {})):
        text += "".join(str(span.math) if isinstance(span, Tall) else span for span in clause.text)
        text += f" {clause.display}. " if clause.display else " " * bool(clause.text)
    sentences = split(text.replace(r"\quad\quad", ""), r"\. ")[:-1]
    return [sentence for sentence in sentences if not sentence.startswith("It is understood")]


def split(text, separator):
    """Only outside formulas."""
    return re.split(f"(?:{separator})(?![^«]*»)", text)


def meaning(sentence):
    """The sentence as lines of a `.pac` file."""
    word, rest = sentence.split(" ", 1)
    for item in split(rest, ", and |, | and "):
        if word == "Let":
            found, form = next((m, form) for pattern, form in PHRASES if (m := re.fullmatch(pattern, item)))
            names, *others = found.groups()
            yield from (f"given {form.format(name, *others)}" for name in names.split(", "))
        else:
            formula = re.fullmatch("(?:that )?«([^»]*)»", item)[1]
            yield {"Suppose": "given ", "Define": "let "}[word] + formula


def read_back(result):
    *sentences, conclusion = said(result)
    lines = [line for sentence in sentences for line in meaning(sentence)]
    *phrases, claim = split(re.sub("^(Then|It holds that|It is claimed that) ", "", conclusion), ", ")
    quantifiers = "".join(f": {phrase}" if phrase[0] != "«" else f", {phrase}" for phrase in phrases)
    text = re.sub("[«»]|at least |^: ", "", f"{quantifiers}: {claim}")
    *body, show = parse("\n ".join(["lemma t", *lines, f"show {text}"]), "t.pac")[0].body
    scope = result.scope
    marked = {name: term for name, term in scope.marked.items() if name not in scope.locals}
    empty = replace(scope, locals={}, marked=marked, integers=frozenset(), signs=frozenset())
    setting = Setting(empty).extended(body)
    return setting, elaborate(show.nodes[0], setting.scope)


def facts(hypotheses):
    """Their conjuncts, less `0 <= n` beside a bound such as `1 <= n`."""
    parts = {part for hypothesis in hypotheses for part in conjuncts(hypothesis.term)} - {TRUE}
    bounds = [part.operands for part in parts if part.op in ("le", "lt")]
    implied = {le(ZERO, x) for low, x in bounds if isinstance(low, Num) and low.value > 0}
    return parts - implied


def require_the_same(result):
    setting, claim = read_back(result)
    assert setting.variables == result.variables, result.name
    assert facts(setting.hypotheses) == facts(result.hypotheses), result.name
    assert claim is result.claim, result.name


@pytest.fixture
def stated(tmp_path):
    def last(text):
        (tmp_path / "t.pac").write_text(text)
        return Sources(Options()).load(tmp_path / "t.pac").results[-1]

    return last


def test_every_statement_of_the_library_reads_back(sources):
    results = [result for module in sources.modules.values() for result in module.results]
    assert len(results) > 700
    for result in results:
        require_the_same(result)


def test_hypotheses_are_sentences(tmp_path):
    lemmas = (f"lemma t{k}\n given {given}\n show 0 < 1\n" for k, given in enumerate(CASES))
    (tmp_path / "t.pac").write_text("".join(lemmas))
    for result, words in zip(Sources().load(tmp_path / "t.pac").results, CASES.values(), strict=True):
        assert ". ".join(said(result)) == f"{words} Then «0 < 1»"
        require_the_same(result)


def test_an_abbreviation_comes_before_the_hypothesis_that_uses_it(stated):
    result = stated("setting s\n given c > 0\n let V = 2 * c\n given t >= V\nlemma t in s\n show t > 0")
    assert said(result)[:3] == ["Let «c > 0»", "Define «V = 2 * c»", "Let «t >= V»"]


def test_a_label_and_a_reason_stay_with_their_hypothesis(stated):
    result = stated('lemma t\n given x : real\n given big: x > 1\n given x < 2 because "so."\n show x > 0')
    clauses = statement(result, (), Quoting({}, {}, {}))[:3]
    assert [(c.word, "".join(c.text), len(c.notes)) for c in clauses] == [
        ("", "Let «x : real».", 0),
        ("(big)", "Suppose that «x > 1».", 0),
        ("", "Suppose that «x < 2».", 1),
    ]
