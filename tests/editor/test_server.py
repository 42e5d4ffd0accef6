"""`pacsym lsp`, through a real client."""

import asyncio
import os
import sys
from itertools import count
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities, make_test_lsp_client

import pacsym
from pacsym.editor.structure import TOKEN_TYPES

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("searching")]
PAPER = """\
define twice(x) = 2 * x  # a comment
lemma own "A title"
  given x > 0
  show twice(x) > x by twice
theorem main
  given x > 0, δ > 0
  show 2 * x <= x^2 + 2
proof
  have small: log(x) <= x - 1 by log_tangent
  have twice(δ) > δ by own
  2 * x <= x^2
    <= x^2 + 2 by small
qed
"""
UNCITED = """\
lemma step
  given D : dist X, f : X -> [0, 1]
  show log(𝔼[x ~ D] exp(-f(x))) ≤
\t-𝔼[x ~ D] f(x) + 1/8  # Hoeffding
"""


def listening_client():
    client = make_test_lsp_client()
    client.checked = asyncio.Queue()

    @client.feature("pacsym/checked")
    def checked(params):
        client.checked.put_nowait((params.uri, params.version))

    return client


@pytest_lsp.fixture(
    scope="module",
    config=ClientServerConfig(
        [sys.executable, "-m", "pacsym", "lsp"],
        listening_client,
        {name: value for name, value in os.environ.items() if name != "PACSYM_CITED_ONLY"},
    ),
)
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


class Editor:
    """One file of a scratch folder."""

    def __init__(self, client, path):
        self.client, self.path, self.uri = client, path, path.as_uri()
        self.document, self.versions, self.version = types.TextDocumentIdentifier(self.uri), count(1), 0

    def type(self, text):
        self.text, self.version = text, next(self.versions)
        if self.version == 1:
            item = types.TextDocumentItem(self.uri, "pac", 1, text)
            return self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def marks(self, text=None):
        """By line, counted from 1, once the check has ended."""
        if text is not None:
            self.type(text)
        while await asyncio.wait_for(self.client.checked.get(), 600) != (self.uri, self.version):
            pass
        return {mark.range.start.line + 1: mark for mark in self.client.diagnostics[self.uri]}

    def at(self, part, shift=0):
        before = self.text[: self.text.index(part) + shift].split("\n")
        return types.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)

    def under(self, span, text=None):
        lines = [line.encode("utf-16-le") for line in (text or self.text).split("\n")]
        assert span.start.line == span.end.line
        return lines[span.start.line][2 * span.start.character : 2 * span.end.character].decode("utf-16-le")

    async def hover(self, part, shift=1):
        found = await self.client.text_document_hover_async(
            types.HoverParams(self.document, self.at(part, shift))
        )
        return " ".join(found.contents.value.split()) if found else ""

    async def definition(self, part, shift=1):
        params = types.DefinitionParams(self.document, self.at(part, shift))
        found = await self.client.text_document_definition_async(params)
        path = Path(to_fs_path(found.uri))
        return path.name, self.under(found.range, None if path == self.path else path.read_text("utf-8"))

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document))


@pytest.fixture
def editor(client, tmp_path):
    yield (editor := Editor(client, tmp_path / "paper.pac"))
    editor.close()


async def test_each_step_is_marked_as_the_command_line_says(editor):
    marks = await editor.marks(PAPER)
    editor.path.write_text(PAPER, "utf-8")
    results = pacsym.verify(editor.path, cache=False, jobs=1).requested
    told = {one.line: one.verdict for result in results for one in (result, *result.steps)}
    assert {line: mark.code for line, mark in marks.items()} == told
    assert editor.under(marks[11].range) == "2 * x <= x^2" and "Take x = 1" in marks[11].message
    assert (marks[11].severity, marks[9].severity) == (
        types.DiagnosticSeverity.Error,
        types.DiagnosticSeverity.Hint,
    )
    assert {mark.code for mark in marks.values() if mark.severity == marks[9].severity} == {"proved"}
    assert {
        mark.code for mark in (await editor.marks(PAPER.replace("<= x^2\n", "<= x^2 + 1\n"))).values()
    } == {"proved"}


@pytest.mark.parametrize("old, new, part", [("> x by", "> > x by", ">"), ("by twice", "by twic", "twic")])
async def test_an_error_in_one_result_leaves_the_verdicts_of_the_others(editor, old, new, part):
    marks = await editor.marks(PAPER.replace(old, new).replace("  have twice(δ) > δ by own\n", ""))
    assert (marks[4].code, editor.under(marks[4].range)) == ("error", part)
    assert (marks[9].code, marks[10].code) == ("proved", "refuted")


@pytest.mark.parametrize("text", ["\0", "(" * 5000, "x" * 3_000_000, "use nowhere"], ids=len)
async def test_any_text_gets_an_answer(editor, text):
    assert [mark.code for mark in (await editor.marks(text)).values()] == ["error"]
    await editor.client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(editor.document))
    assert not await editor.hover(text[0], 0)


async def test_marks_keep_their_places_in_a_file_as_people_save_it(editor):
    text = "\ufeff" + UNCITED.replace("≤\n\t", "≤ ").replace("  show", "\tshow").replace("\n", "\r\n\r\n")
    (mark,) = (mark for line, mark in (await editor.marks(text)).items() if line > 1)
    assert editor.under(mark.range) == "show log(𝔼[x ~ D] exp(-f(x))) ≤ -𝔼[x ~ D] f(x) + 1/8"


async def test_a_used_file_is_read_from_its_buffer(editor, client, tmp_path):
    (tmp_path / "parts.pac").write_text("define c = 1")
    assert (await editor.marks("use parts\ntheorem t\n  show c = 1 by c"))[3].code == "proved"
    parts = Editor(client, tmp_path / "parts.pac")
    await parts.marks("define c = 2")
    assert (await editor.marks())[3].code == "refuted"
    await parts.marks("define c = (")
    assert "parts.pac:1" in (await editor.marks())[1].message
    parts.close()


async def test_only_the_last_of_many_edits_is_answered(editor):
    for k in range(30):
        editor.type(f"theorem t\n  given x > {k}\n  show x > 29")
    assert (await editor.marks())[3].code == "proved"


async def test_hover(editor):
    editor.type(PAPER)
    assert "given x > 0 show log(x) <= x - 1" in await editor.hover("log_tangent")
    assert 'lemma own "A title"' in await editor.hover("by own", 4)
    assert "define twice(x) = 2 * x" in await editor.hover("twice(δ)")
    assert "small: log(x) <= x - 1" in await editor.hover("by small", 4)
    step = await editor.hover("<= x^2\n")
    assert "goal 2 * x <= x^2 known x > 0 delta > 0 small: log(x) <= x - 1 delta < twice(delta)" in step
    assert not await editor.hover("proof")


async def test_definition(editor):
    editor.type("use markov\n" + PAPER)
    assert await editor.definition("log_tangent") == ("reals.pac", "lemma log_tangent")
    assert await editor.definition("by own", 4) == ("paper.pac", 'lemma own "A title"')
    assert await editor.definition("twice(δ)") == ("paper.pac", "define twice(x) = 2 * x")
    assert await editor.definition("δ by", 0) == ("paper.pac", "given x > 0, δ > 0")
    assert (await editor.definition("by small", 4))[1].startswith("have small")
    assert (await editor.definition("markov"))[0] == "markov.pac"


async def test_completion_on_a_line_that_is_not_finished(editor):
    editor.type(PAPER.replace("by small", "by ") + "lemma later\n  show 1 < 2")
    params = types.CompletionParams(editor.document, editor.at("by \n", 3))
    items = {item.label: item for item in await editor.client.text_document_completion_async(params)}
    assert {"small", "own", "jensen", "sauer"} <= items.keys() and not {"later", "main"} & items.keys()
    assert "shi_change_of_measure_as_printed" not in items and "x > 0" in items["own"].documentation.value


async def test_outline_and_colours(editor):
    editor.type(PAPER)
    client, document = editor.client, editor.document
    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert [(one.name, [inner.name for inner in one.children]) for one in symbols] == [
        ("twice", []),
        ("own", []),
        ("main", ["small"]),
    ]
    data = (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))).data
    line, column, words = 0, 0, set()
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + column * (not down)
        words.add((PAPER.split("\n")[line][column : column + length], TOKEN_TYPES[kind]))
    assert {
        ("theorem", "keyword"),
        ("log_tangent", "method"),
        ("δ", "variable"),
        ("log", "function"),
    } <= words
    assert {("# a comment", "comment"), ('"A title"', "string"), ("2", "number"), ("<=", "operator")} <= words


async def test_the_code_action_cites_what_the_search_found(editor):
    assert "hoeffding_mgf" in (await editor.marks(UNCITED))[3].message
    here = types.Range(editor.at("1/8"), editor.at("1/8"))
    params = types.CodeActionParams(editor.document, here, types.CodeActionContext([]))
    (action,) = await editor.client.text_document_code_action_async(params)
    (edit,) = action.edit.changes[editor.uri]
    assert (edit.range.start, edit.new_text) == (editor.at("1/8", 3), "  by hoeffding_mgf")
    assert (await editor.marks(UNCITED.replace("1/8", "1/8" + edit.new_text)))[3].message == "proved"
    assert not await editor.client.text_document_code_action_async(params)


async def test_a_paper_is_marked_at_each_relation(client, tmp_path):
    editor = Editor(client, tmp_path / "paper.tex")
    text = (
        "\\begin{proof}\n%pac given x > 0\n\\[ 2x \\le x^2 + 1 < 3 \\]\n%pac by \n\\[ y = x \\]\n\\end{proof}"
    )
    await editor.marks(text.replace("%pac by \n", ""))
    marks = [(editor.under(mark.range), mark.code) for mark in client.diagnostics[editor.uri]]
    assert marks == [("\\begin", "refuted"), ("\\le", "proved"), ("<", "refuted"), ("=", "unchecked")]
    assert "read as 2 * x <= x^2 + 1" in await editor.hover("2x")
    editor.type(text)
    for part, shift, is_offered in [("%pac by ", 8, True), ("y = x", 1, False)]:
        params = types.CompletionParams(editor.document, editor.at(part, shift))
        items = await client.text_document_completion_async(params)
        assert ("markov" in {item.label for item in items or ()}) == is_offered
    editor.close()
